"""A data folder that cannot be used stops the command, which says how to go on."""

import gzip
import shlex
import shutil
import socket
from pathlib import Path

import pytest

from tests.support.processes.host_command import (
    campaign_names_in,
    command_after,
    execute,
    run,
    serving,
)
from tests.support.processes.migrated import migrated

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "format_1" / "bloodink.db.gz"
DEMO = ["The Drowned Provost"]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    data = migrated(tmp_path_factory.mktemp("original"))
    assert run(data, "demo").returncode == 0
    (data / "backups").mkdir()
    assert run(data, "backup", data / "backups/automatic-2026-01-01.db").returncode == 0
    (data / "last-backup").unlink()
    return data


@pytest.fixture
def data(original, tmp_path):
    return shutil.copytree(original, tmp_path / "Zoë #1? 100%")


def refusal(data, **options):
    done = run(data, "--port", 0, **options)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    return done.stderr


def advised(message, verb):
    [line] = [each for each in message.splitlines() if each.startswith(f"    bloodink {verb}")]
    return shlex.split(line)[1:]


def overwrite_the_middle(file):
    whole = file.read_bytes()
    middle = len(whole) // 8192 * 4096
    file.write_bytes(whole[:middle] + b"\xff" * 40960 + whole[middle + 40960 :])


def replace_with_another_programs(file):
    file.unlink()
    execute(file, "CREATE TABLE recipes (name)")


def migrate_further(file):
    execute(file, "INSERT INTO django_migrations VALUES (NULL, 'rules', '9999_later', '')")


@pytest.mark.parametrize(
    ("ruin", "cause"),
    [
        (lambda file: file.write_text("ruined" * 100), "is damaged (file is not a database)"),
        (overwrite_the_middle, "is damaged"),
        (lambda file: file.write_bytes(b""), "is empty (0 bytes)"),
        (Path.unlink, "is missing, though"),
        (replace_with_another_programs, "belongs to another program"),
        (migrate_further, "is from a newer version"),
    ],
)
def test_a_lost_database_is_named_with_the_command_that_mends_it(data, ruin, cause):
    database = data / "bloodink.db"
    ruin(database)
    message = refusal(data)
    assert f"{database} {cause}" in message
    assert f"The newest sound backup is {data}/backups/automatic-2026-01-01.db" in message
    assert run(data, *advised(message, "restore")).returncode == 0
    assert campaign_names_in(database) == DEMO


def test_the_backup_that_is_named_is_the_newest_sound_one_wherever_it_was_put(data, tmp_path):
    run(data, "backup", tmp_path / "mine.db")
    (data / "backups/automatic-2026-01-02.db").write_text("ruined" * 100)
    (data / "bloodink.db").write_bytes(b"")
    assert advised(refusal(data), "restore") == ["restore", str(tmp_path / "mine.db")]


def test_with_no_backup_a_reset_keeps_the_ruins_and_starts_again(data):
    assert "is sound. Nothing was changed" in run(data, "reset", "database").stderr
    shutil.rmtree(data / "backups")
    (data / "bloodink.db").write_bytes(b"")
    (data / "bloodink.db-wal").write_text("all that is left")
    message = refusal(data)
    assert "There is no sound backup" in message
    assert run(data, *advised(message, "reset")).returncode == 0
    assert [each.read_text() for each in data.glob("backups/*/*-wal")] == ["all that is left"]
    assert run(data, "invite", "Dee").returncode == 0


def test_backups_alone_show_that_there_was_a_database(data):
    (data / "bloodink.db").unlink()
    (data / "secret-key").unlink()
    assert "automatic-2026-01-01.db shows that there was one" in run(data, "demo").stderr
    assert not (data / "bloodink.db").exists()


def test_a_first_start_that_fails_leaves_no_sign_of_a_database(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try --port" in run(tmp_path, "--port", taken.getsockname()[1]).stderr
    assert "no database yet" in run(tmp_path, "backup", tmp_path / "copy.db").stderr
    assert not (tmp_path / "secret-key").exists()


@pytest.mark.parametrize("content", [None, b"", b"\0" * 50, b"\xff\xfe"])
def test_a_lost_key_comes_back_from_a_backup_and_no_play_is_lost(data, original, content):
    key = data / "secret-key"
    key.unlink() if content is None else key.write_bytes(content)
    execute(data / "bloodink.db", "UPDATE campaigns_campaign SET name = 'Since the backup'")
    message = refusal(data)
    assert f"the secret key {key} is {'missing' if content is None else 'empty'}" in message
    assert run(data, *advised(message, "restore")).returncode == 0
    assert key.read_text() == (original / "secret-key").read_text()
    assert campaign_names_in(data / "bloodink.db") == ["Since the backup"]


def test_only_a_lost_key_can_be_reset(data):
    assert "is not lost" in run(data, "reset", "key").stderr
    (data / "secret-key").unlink()
    assert run(data, *advised(run(data, "invite", "Dee").stderr, "reset")).returncode == 0
    assert run(data, "invite", "Dee").returncode == 0


def test_a_read_only_database_is_named_and_can_still_be_backed_up(data, tmp_path):
    # Root may write to anything, so this judges by the mode as for any other user.
    as_a_user = command_after(
        "import os; os.access = lambda path, _: bool(os.stat(path).st_mode & 0o200)"
    )
    database = data / "bloodink.db"
    database.chmod(0o400)
    message = refusal(data, command=as_a_user)
    assert f"{database} is read-only" in message
    assert f"chmod u+rwX '{database}'" in message
    assert run(data, "backup", tmp_path / "copy.db", command=as_a_user).returncode == 0


def test_a_second_server_is_told_of_the_first_until_that_dies(data):
    with serving(data) as first:
        message = refusal(data)
        assert f"{data}/bloodink.db is in use by the server" in message
        assert f"localhost:{first.port}/ (process {first.process.pid} on " in message
        for safe in (["demo"], ["invite", "Dee"], ["backup", data / "copy.db"]):
            assert run(data, *safe).returncode == 0
        assert "is in use by" in run(data, "migrate", "axes", "zero", command=["manage.py"]).stderr
        first.kill()
        first.start()


@pytest.mark.parametrize(
    ("renamed", "is_restored"), [("draft.db", False), ("secret-key.draft", True)]
)
def test_a_restore_that_is_killed_has_happened_whole_or_not_at_all(
    data, original, renamed, is_restored
):
    execute(data / "bloodink.db", "UPDATE campaigns_campaign SET name = 'Since the backup'")
    (data / "secret-key").write_text("a later key")
    is_the_moment = f"event == 'os.rename' and str(values[0]).endswith({renamed!r})"
    dying = (
        f"import os, sys; sys.addaudithook(lambda event, values: {is_the_moment} and os._exit(9))"
    )
    backup = data / "backups/automatic-2026-01-01.db"
    assert run(data, "restore", backup, command=command_after(dying)).returncode == 9
    assert run(data, "invite", "Dee").returncode == 0
    before = ["Since the backup"], "a later key"
    restored = DEMO, (original / "secret-key").read_text()
    now = campaign_names_in(data / "bloodink.db"), (data / "secret-key").read_text()
    assert now == (restored if is_restored else before)


def test_a_backup_from_the_first_release_restores(tmp_path):
    backup, data = tmp_path / "old.db", tmp_path / "data"
    backup.write_bytes(gzip.decompress(RELEASED.read_bytes()))
    execute(backup, "CREATE TABLE backup_secret_key AS SELECT 'the key of format 1' AS key")
    assert run(data, "restore", backup).returncode == 0
    assert run(data, "invite", "Dee").returncode == 0
    assert (data / "secret-key").read_text() == "the key of format 1"
    assert campaign_names_in(data / "bloodink.db") == campaign_names_in(backup)

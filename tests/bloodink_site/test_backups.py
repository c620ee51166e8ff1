"""The commands as a host runs them, on SQLite files of their own."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.processes.host_command import campaign_names_in, run, serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A data folder, and a backup taken in the middle of someone's write."""
    data = tmp_path_factory.mktemp("home")
    (data / "secret-key").touch(0o600)
    run(data, "demo", "--game", "salt")
    with closing(sqlite3.connect(data / "bloodink.db")) as writer:
        with writer:
            writer.execute("UPDATE campaigns_campaign SET name = 'Committed'")
        writer.execute("UPDATE campaigns_campaign SET name = 'Half done'")
        assert run(data, "backup", data / "copy.db").returncode == 0
    return data


def test_an_empty_key_is_replaced_and_the_database_is_private(home):
    assert len((home / "secret-key").read_text()) == 50
    assert (home / "bloodink.db").stat().st_mode & 0o077 == 0


def test_a_backup_holds_what_was_committed_and_overwrites_nothing(home):
    assert (campaign_names_in(home / "copy.db"), (home / "backups").exists()) == (
        ["Committed"],
        False,
    )
    assert (home / "copy.db").stat().st_mode & 0o077 == 0
    assert "already exists" in run(home, "backup", home / "copy.db").stderr


def test_restore_brings_the_key_and_keeps_even_a_ruined_database(home, tmp_path):
    (tmp_path / "bloodink.db").write_text("ruined" * 100)
    (tmp_path / "secret-key").write_text("another key")
    assert run(tmp_path, "restore", home / "copy.db").returncode == 0
    [kept] = (tmp_path / "backups").iterdir()
    keys = [(folder / "secret-key").read_text() for folder in (home, tmp_path, kept)]
    assert keys[0] == keys[1] != keys[2]
    assert (kept / "bloodink.db").read_text() == "ruined" * 100
    assert campaign_names_in(tmp_path / "bloodink.db") == ["Committed"]


def test_going_back_from_a_restore_finds_the_key_and_the_last_writes(home, tmp_path):
    crashed, data = tmp_path / "crashed", tmp_path / "data"
    shutil.copytree(home, tmp_path / "live")
    with closing(sqlite3.connect(tmp_path / "live/bloodink.db")) as writer:
        with writer:
            writer.execute("UPDATE campaigns_campaign SET name = 'Only in the WAL'")
        shutil.copytree(tmp_path / "live", crashed)
    assert "Sign-ins may end" not in run(data, "restore", crashed / "bloodink.db").stdout
    assert campaign_names_in(data / "bloodink.db") == ["Only in the WAL"]
    assert (data / "secret-key").read_text() == (home / "secret-key").read_text()


def test_restore_refuses_a_cut_or_newer_file_and_a_running_server(home, tmp_path):
    whole = (home / "copy.db").read_bytes()
    (tmp_path / "cut.db").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "newer.db").write_bytes(whole)
    with closing(sqlite3.connect(tmp_path / "newer.db")) as newer, newer:
        newer.execute("INSERT INTO django_migrations VALUES (NULL, 'rules', '9999_later', '')")
    assert "cut off, damaged or not a backup" in run(home, "restore", tmp_path / "cut.db").stderr
    assert "newer version" in run(home, "restore", tmp_path / "newer.db").stderr
    with serving(home):
        assert "Stop the server first" in run(home, "restore", home / "copy.db").stderr
    # A server of the first release takes no lock, but it keeps the database open.
    with closing(sqlite3.connect(home / "bloodink.db")) as reader:
        reader.execute("SELECT * FROM rules_table").fetchall()
        assert "Stop the server first" in run(home, "restore", home / "copy.db").stderr
    assert not list(home.glob("backups/before-*"))


def test_a_backup_is_taken_before_any_migration(home, tmp_path):
    for name in ("bloodink.db", "secret-key"):
        shutil.copy(home / name, tmp_path)
    assert run(tmp_path, "migrate", "campaigns", "zero", command=["manage.py"]).returncode == 0
    [backup] = tmp_path.glob("backups/before-migration-*/bloodink.db")
    assert campaign_names_in(backup) == ["Committed"]

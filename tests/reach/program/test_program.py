"""The packaged program has every command, and every part that they load."""

import io
import json
import re
import shlex
import subprocess
import tomllib

import pillow_heif
import pytest
from PIL import Image
from services import throwaway_postgres

from rules.picture_decoding import FORMATS
from tests.browser.harness.server import ROOT
from tests.support.cast import picture
from tests.support.processes.host_command import campaign_names_in
from tests.support.processes.live_client import CSRF, Screen, client
from tests.support.processes.servers import async_test

pytestmark = pytest.mark.slow

ANY_PORT = ("serve", "--port", "0")


async def sit(http, site, link):
    headers = {"Cookie": f"bloodink_csrf={CSRF}", "X-CSRFToken": CSRF}
    seated = await http.post(site + link, headers=headers, allow_redirects=False)
    session = seated.cookies["bloodink_session"].value
    home = await http.get(
        site + seated.headers["Location"], headers={"Cookie": f"bloodink_session={session}"}
    )
    table, scholar = re.match(r"/c/(\w+)/(?:scholars/(\w+))?", home.url.path).groups("")
    return await Screen(http, site, table, session, scholar).open()


async def demo(program, http, site, **variables):
    links = json.loads(program.run("demo", "--json", **variables))
    return await sit(http, site, links["dean"]), await sit(http, site, links["players"][0])


async def roll_and_see_it_pushed(dean, player):
    before = set(player.rows)
    status, reply = await player.tap(f"{player.own}roll/")
    assert status == 200, reply
    (card,) = set(player.rows) - before
    await dean.until(lambda: card in dean.rows)


def test_it_knows_its_version(program):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert program.run("--version") == f"{project['version']}\n"


@async_test
async def test_a_roll_reaches_the_dean_and_the_pages_have_their_files(program):
    with program.serving(*ANY_PORT) as site:
        async with client() as http:
            dean, player = await demo(program, http, site)
            await roll_and_see_it_pushed(dean, player)
            files = re.findall(r'"(/static/[^"#]+)', await player.load())
            assert {file.rpartition(".")[2] for file in files} >= {"css", "js"}
            for file in files:
                assert (await http.get(site + file)).status == 200, file
            salt = json.loads(program.run("demo", "--json", "--game", "salt"))
            sailing = await sit(http, site, salt["dean"])
            for screen in (dean, sailing):
                for path in ("rules/", "print/rules/", "improvise/?kind=someone", "seats/"):
                    assert (await screen.get(path))[0] == 200, path


@async_test
async def test_it_reads_each_kind_of_picture_and_refuses_what_is_none(program):
    pillow_heif.register_heif_opener()
    with program.serving(*ANY_PORT) as site:
        async with client() as http:
            _, player = await demo(program, http, site)
            for kind in FORMATS:
                status, reply = await player.tap(
                    f"{player.own}portrait/", picture=picture(kind=kind)
                )
                assert status == 200, (kind, reply)
            address = re.search(rf"{player.home}portraits/\w+/", await player.load())[0]
            stored = await (await http.get(site + address, headers=player.headers)).read()
            _, reply = await player.tap(f"{player.own}portrait/", picture=io.BytesIO(b"words"))
    assert Image.open(io.BytesIO(stored)).size == (320, 380)
    assert "not a whole JPEG" in reply


@async_test
async def test_notes_and_campaigns_go_in_and_out(program):
    vault = program.home / "vault"
    vault.mkdir()
    (vault / "Café.md").write_bytes("The café’s cellar. ![[map.png]]".encode("windows-1252"))
    (vault / "map.png").write_bytes(picture(kind="PNG").read())
    with program.serving(*ANY_PORT) as site:
        async with client() as http:
            dean, _ = await demo(program, http, site)
            campaign = ("--campaign", dean.home.split("/")[2])
            report = json.loads(program.run("notes", "import", vault, "--json", *campaign))
            whole = await http.get(dean.address("export/whole/"), headers=dean.headers)
            (program.home / "campaign").write_bytes(await whole.read())
    assert (report["notes"], report["pictures"]) == (1, 1)
    program.run("notes", "export", "out", *campaign)
    assert "café’s cellar" in next(program.home.glob("out/**/Café.md")).read_text()
    assert "is imported" in program.run("import", "campaign")


def test_a_lost_database_is_restored_by_the_command_that_it_names(program):
    program.run("demo")
    program.run("backup", "kept.db")
    (database,) = program.home.rglob("bloodink.db")
    database.write_bytes(b"")
    advice = re.search(r"run:\n(.*)", program.run("demo", code=1))[1]
    file, *arguments = shlex.split(advice)
    assert file == str(program.file)
    program.run(*arguments)
    assert len(campaign_names_in(database)) == 1


def test_it_checks_a_pack(program):
    assert "is a sound pack" in program.run("pack", "check", ROOT / "rules/packs/ink/starter.yaml")


@async_test
async def test_two_workers_serve_from_postgresql(program):
    with throwaway_postgres() as postgres:
        database = {"DATABASE_URL": postgres.url}
        with program.serving(*ANY_PORT, "--workers", "2", **database) as site:
            async with client() as http:
                dean, player = await demo(program, http, site, **database)
                await roll_and_see_it_pushed(dean, player)
                status, reply = await player.tap(f"{player.own}portrait/", picture=picture())
                assert status == 200, reply


@async_test
async def test_it_makes_the_key_for_notifications(program):
    async with client() as http:
        with program.serving(*ANY_PORT) as site:
            _, player = await demo(program, http, site)
        with program.serving(*ANY_PORT, BLOODINK_HTTPS="true") as player.site:
            player.headers["X-Forwarded-Proto"] = "https"
            assert re.search(
                r'data-key-of-server="[\w-]{87}"', (await player.get("notifications/"))[1]
            )


def test_it_holds_what_only_a_message_to_another_host_loads(folder):
    listing = [ROOT / ".venv-package/bin/pyi-archive_viewer", "--recursive", "--brief"]
    modules = subprocess.check_output([*listing, folder / "bloodink"], text=True).split()
    assert {"httpx", "httpcore", "h11", "http_ece", "py_vapid"} <= set(modules)
    assert (folder / "_internal/certifi/cacert.pem").exists()


def test_it_ships_its_licences_and_no_library_under_the_gpl(folder):
    libraries = " ".join(file.name for file in folder.rglob("*.so*"))
    assert "libde265" in libraries
    assert not re.findall("x265|readline|gdbm", libraries)
    licensed = {each.name.lower().split("-")[0] for each in folder.glob("licences/packages/*")}
    assert licensed >= {"django", "pillow", "pi_heif", "psycopg", "cryptography", "pyinstaller"}
    assert (folder / "licences/python/LICENSE.txt").exists()
    assert len(list(folder.glob("licences/web/*/*"))) >= 5

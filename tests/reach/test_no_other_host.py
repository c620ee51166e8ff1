"""With nothing turned on, a real server contacts no other host."""

import asyncio

import pytest

from tests.browser.harness.server import Server
from tests.support.processes.audited_server import CONTACTS_FILE
from tests.support.processes.live_client import Screen, client
from tests.support.processes.migrated import migrated
from tests.support.processes.servers import async_test
from tests.support.stand_ins.push_service import running_push_service

pytestmark = pytest.mark.slow
# ifaddr has ctypes look for the C library, which it does with this program.
FINDING_LIBC = {"subprocess.Popen /sbin/ldconfig"}


@pytest.fixture
def server(tmp_path):
    command = ("-m", "tests.support.processes.audited_server", "--port")
    # On SQLite, since a database on another host is one that the host has chosen.
    running = Server(migrated(tmp_path), command, DATABASE_URL="", BLOODINK_SECRET_KEY="")
    yield running
    running.stop()
    assert running.errors.read_text() == ""


async def open_demos(screen):
    for game in ("ink", "salt"):
        status, page = await screen.tap("/demo/", game=game)
        assert (status, "data-revision" in page) == (200, True)


async def play(dean, margot, keys):
    for screen, path, fields in (
        (dean, "say/", {"text": "Margot, see https://example.test/ ![](https://example.test/a)"}),
        (margot, "say/", {"text": "/roll 2d6"}),
        (margot, "say/", {"text": "Corvin lies.", "whisper": "on"}),
        (margot, f"{margot.own}earn/", {"amount": 1, "reason": "An errand"}),
    ):
        status, reply = await screen.tap(path, **fields)
        assert status == 200, reply
    await dean.until(lambda: dean.revision == margot.revision)
    for path in ("/", keys["tv"], "menu/", "notifications/", "/service-worker.js"):
        assert (await margot.get(path))[0] == 200, path


@async_test
async def test_it_contacts_nothing_until_a_player_turns_notifications_on(server, tmp_path):
    def stage(name, *arguments):
        return server.call(f"browser.setups.push.{name}", *arguments)

    def contacts():
        return set((tmp_path / CONTACTS_FILE).read_text().splitlines()) - FINDING_LIBC

    keys, site = server.call("new_table"), f"http://127.0.0.1:{server.port}"
    uid, sessions = keys["uid"], keys["sessions"]
    async with client() as http:
        dean = await Screen(http, site, uid, sessions["dean"]).open()
        margot = await Screen(http, site, uid, sessions["player"], keys["margot"]).open()
        await open_demos(Screen(http, site, uid, sessions["stranger"]))
        await play(dean, margot, keys)
        assert contacts() == set()
        assert stage("imported", "httpx", "cryptography") == []

        # The same check does see a message to a stand-in.
        with running_push_service() as service:
            device = service.new_device(stage("use_stand_in", service.origin))
            await margot.tap("notifications/push/", reasons="whisper", **device.fields)
            stage("whisper", uid, "While she is looking")
            while stage("queued"):
                pass
            assert (service.requests, contacts()) == (0, set())

            await margot.socket.close()
            while stage("is_player_here", uid):
                pass
            card = stage("whisper", uid, "Once she has gone")
            sent = await asyncio.to_thread(service.deliveries.get, timeout=60)
        assert card in sent.message["address"]
        assert contacts() == {
            "socket.getaddrinfo 127.0.0.1",
            f"socket.connect ('127.0.0.1', {service.server_port})",
        }

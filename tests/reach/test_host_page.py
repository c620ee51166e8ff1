"""The host's page on a real server: its secret, the room, and backups."""

import re
import shlex
import socket
import sys

import pytest

from tests.browser.harness.server import COMMAND
from tests.support.processes.host_command import campaign_names_in, command_after, run
from tests.support.processes.hosts import (
    CABLE,
    SET_UP,
    WIFI,
    WITHOUT_STATIC_FILES,
    Visitor,
    eventually,
    host_of,
    hosting,
    page_address,
)
from tests.support.routes import routes

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="The LAN is played by 127.0.0.2."),
]
PATHS = [f"/{pattern}" for *_, pattern in routes() if pattern.startswith("host/")]
# The harness adds a port to each command, and a double-click has no arguments.
AS_PACKAGED = """
import sys, webbrowser
from bloodink_site import listeners
sys.frozen, port, sys.argv[1:] = True, int(sys.argv[-1]), []
listen = listeners.listen
listeners.listen = lambda host, asked: listen(host, port if asked == 8000 else asked)
webbrowser.open = lambda address: print("Opened", address, flush=True)
"""


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("host")) as server:
        yield server
    assert server.errors.read_text() == ""


@pytest.fixture
def host(running):
    host = host_of(running)
    yield host
    host.submit("/host/reach/", reach="computer")


def statuses(visitor, query=""):
    methods = ("GET", "POST")
    return {visitor.request(each, path + query).status_code for path in PATHS for each in methods}


def test_the_secret_becomes_a_cookie_and_leaves_the_address(running):
    address = page_address(running.printed)
    reply = Visitor("").get(address)
    assert reply.headers["Location"] == "/host/"
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert address.partition("=")[2] not in reply.headers["Set-Cookie"]
    assert (running.data / "host-page").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("query", ["", "?key=", "?key=wrong", "?key=%C3%A9"])
def test_this_computer_needs_the_secret(running, query):
    assert statuses(Visitor(f"http://localhost:{running.port}"), query) == {404}


@pytest.mark.parametrize(
    ("address", "headers"),
    [
        (WIFI, {}),
        (WIFI, {"Host": "localhost"}),
        ("127.0.0.1", {"Host": WIFI}),
        ("127.0.0.1", {"X-Forwarded-For": "127.0.0.1"}),
        ("127.0.0.1", {"Forwarded": "for=127.0.0.1"}),
    ],
)
def test_nobody_else_gets_the_page_even_with_the_secret(running, host, address, headers):
    host.submit("/host/reach/", reach="room")
    cookies = "; ".join(f"{name}={value}" for name, value in host.cookies.items())
    visitor = Visitor(f"http://{address}:{running.port}", Cookie=cookies, **headers)
    assert visitor.get("/").status_code == 200
    assert statuses(visitor) == {404}
    assert statuses(visitor, "?" + page_address(running.printed).partition("?")[2]) == {404}


def test_another_site_cannot_post_with_the_hosts_cookie(host):
    assert host.post("/host/reach/", data={"reach": "room"}).status_code == 403


def test_the_room_opens_and_closes_with_its_connections(running, host):
    phone = Visitor(f"http://{WIFI}:{running.port}")
    assert not phone.is_answered()
    assert f"http://{WIFI}:{running.port}/" in host.submit("/host/reach/", reach="room").text
    assert phone.get("/").status_code == 200
    with socket.create_connection((WIFI, running.port), timeout=3) as held:
        held.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        assert "Only you, for now" in host.submit("/host/reach/", reach="computer").text
        assert held.recv(1) == b""
    assert not phone.is_answered()


def test_a_port_that_the_room_cannot_have_leaves_this_computer_served(running, host):
    with socket.create_server((WIFI, running.port)):
        page = host.submit("/host/reach/", reach="room").text
    assert "cannot be opened to the room" in page
    assert "Only you, for now" in page
    assert Visitor(f"http://localhost:{running.port}").is_answered()


def test_the_invite_leads_only_the_host_to_the_page_and_follows_the_network(running, host):
    seats = f"{host.start_campaign('Invited')}seats/"
    assert 'href="/host/"' in host.get(seats).text
    co_dean = Visitor(host.base_url, Cookie=f"bloodink_session={host.cookies['bloodink_session']}")
    told = co_dean.get(seats).text
    assert "Whoever started" in told
    assert "/host/" not in told
    host.submit("/host/reach/", reach="room")
    host.submit("/host/network/", address=CABLE)
    assert "no longer on that network" in host.submit("/host/network/", address="junk").text
    assert f"http://{CABLE}:{running.port}/join/" in host.get(seats).text
    host.submit("/host/network/", address=WIFI)


def test_a_host_who_lost_their_cookie_sits_as_dean_again(running, host):
    table = host.start_campaign("Lost <b>cookie</b>")
    returning = host_of(running)
    page = returning.get("/host/").text
    seat = re.search(r'Lost &lt;b&gt;cookie.*?name="seat" value="(\w+)"', page, re.DOTALL)[1]
    link = returning.submit("/host/dean/", seat=seat).url.path
    assert returning.submit(link).url.path.startswith(table)


def test_bad_input_is_explained(host):
    assert "Pick this computer" in host.submit("/host/reach/", reach="moon").text
    assert "no longer there" in host.submit("/host/dean/", seat="nobody").text
    assert "Pick a backup" in host.submit("/host/backups/upload/").text
    for name in ("../bloodink.db", "../secret-key", ""):
        reply = host.get("/host/backups/download/", params={"name": name}, follow_redirects=True)
        assert "no longer there" in reply.text
    for junk in (b"", b"Not a database. " * 100_000):
        page = host.submit("/host/backups/upload/", files={"file": ("a.db", junk)}).text
        assert "That file is" in page
        assert "From a file" not in page


def test_a_downloaded_backup_is_restored_and_the_server_goes_on(tmp_path):
    with hosting(tmp_path, BLOODINK_LAN="true") as server:
        host = host_of(server)
        table = host.start_campaign("Kept")
        made = host.submit("/host/backups/make/").text
        saved = host.get(re.search(r'/host/backups/download/\?name=saved[^"]+', made)[0]).content
        host.start_campaign("Later")
        question = host.submit("/host/backups/upload/", files={"file": ("mine.db", saved)})
        assert "<b>Kept</b>." in question.text
        run_id = host.get("/host/status/").json()["run"]
        host.submit(question.url, run=run_id)
        eventually(lambda: "Ctrl-C" in server.process.stdout.readline())

        assert "The backup is restored" in host.get("/host/").text
        assert host.get(table, follow_redirects=True).status_code == 200
        assert Visitor(f"http://{WIFI}:{server.port}").get("/").status_code == 200
        assert campaign_names_in(server.data / "bloodink.db") == ["Kept"]
        (kept,) = server.data.glob("backups/before-restore-*/bloodink.db")
        assert sorted(campaign_names_in(kept)) == ["Kept", "Later"]
        assert "nothing was restored" in host.submit(question.url, run=run_id).text
        host.submit("/host/quit/")
        assert server.process.wait(30) == 0
    assert server.errors.read_text() == ""
    assert not (server.data / "host-page").exists()


def test_a_double_click_opens_the_page_and_remembers_only_the_room(tmp_path):
    # As in the packaged program, `sys.executable` is the command itself.
    program = tmp_path / "bloodink"
    program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, *COMMAND])} "$@"\n')
    program.chmod(0o700)
    set_up = f"{WITHOUT_STATIC_FILES}{AS_PACKAGED}sys.executable = {str(program)!r}"
    with hosting(tmp_path, set_up=set_up, install=["tailscale"]) as server:
        first = page_address(server.printed)
        assert server.process.stdout.readline() == f"Opened {first}\n"
        command = command_after(SET_UP + set_up)
        again = run(server.data, 0, command=command, **server.stand_ins.variables)
        assert (again.returncode, again.stdout.splitlines()[-1]) == (0, f"Opened {first}")
        host = host_of(server)
        host.submit("/host/reach/", reach="room")
        host.submit("/host/reach/", reach="internet")
        host.waits_for("Open to the internet")
        server.kill()
        server.start()
        assert host.get(first).status_code == 404
        assert "Open to this room" in host_of(server).get("/host/").text
        assert len(server.stand_ins.runs()) == 1


def test_a_server_for_others_has_no_page_and_trusts_its_proxy_as_before(tmp_path):
    with hosting(tmp_path, BLOODINK_HOSTS="club.example") as server:
        visitor = Visitor(f"http://localhost:{server.port}", **{"X-Forwarded-For": "203.0.113.9"})
        assert "/host/" not in server.printed
        assert statuses(visitor) == {404}
        assert visitor.get("/start/").status_code == 200

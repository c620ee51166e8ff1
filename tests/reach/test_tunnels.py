"""Remote play on a real server, with stand-ins for the tunnel programs."""

import os
import re
import signal
import sys
from pathlib import Path

import pytest
from django.urls import reverse

from tests.support.processes.hosts import FUNNEL_HOST, WIFI, Visitor, eventually, host_of, hosting

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc, and uses 127.0.0.2."),
]
FORWARDED = {"Host": FUNNEL_HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.9"}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("tunnels")) as server:
        yield server
    assert server.errors.read_text() == ""


@pytest.fixture
def host(running):
    host = host_of(running)
    yield host
    host.submit("/host/reach/", reach="computer")
    running.stand_ins.clear()


def share(running, host, *programs, until="Open to the internet"):
    for program in programs:
        running.stand_ins.install(program)
    host.submit("/host/reach/", reach="internet")
    return host.waits_for(until)


def remote(running, **headers):
    return Visitor(f"http://127.0.0.1:{running.stand_ins.runs()[-1][1]}", **headers)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


def test_with_neither_installed_the_page_says_how_to_get_one(host):
    page = host.submit("/host/reach/", reach="internet").text
    assert all(each in page for each in ("Get Tailscale", "Get cloudflared", "Only you, for now"))


def test_a_remote_player_joins_by_https_while_the_room_plays_on(running, host):
    seats = f"{host.start_campaign('Remote')}seats/"
    host.submit("/host/reach/", reach="room")
    share(running, host, "tailscale", "cloudflared")
    invite = re.search(rf'"https://{FUNNEL_HOST}(/join/[^"]+)', host.get(seats).text)[1]

    player = remote(running, **FORWARDED)
    token = player.get(invite).cookies["bloodink_csrf"]
    form, cookie = {"name": "Wren", "csrfmiddlewaretoken": token}, f"bloodink_csrf={token}"

    def join(origin):
        return player.post(invite, data=form, headers={"Origin": origin, "Cookie": cookie})

    assert join(f"http://{FUNNEL_HOST}").status_code == 403
    joined = join(f"https://{FUNNEL_HOST}")
    assert joined.status_code == 302
    assert {"Secure" in each for each in joined.headers.get_list("Set-Cookie")} == {True}
    for address in (WIFI, "localhost"):
        local = Visitor(f"http://{address}:{running.port}").get("/start/")
        assert (local.status_code, "Secure" in local.headers["Set-Cookie"]) == (200, False)
    plain = remote(running, **FORWARDED | {"X-Forwarded-Proto": "http"}).get(invite)
    assert plain.headers["Location"] == f"https://{FUNNEL_HOST}{invite}"


def test_through_the_tunnel_nobody_begins_anything_or_gets_the_hosts_page(running, host):
    share(running, host, "tailscale")
    cookies = "; ".join(f"{name}={value}" for name, value in host.cookies.items())
    token = {"X-CSRFToken": host.cookies["bloodink_csrf"], "Cookie": cookies}
    for visitor in (
        remote(running, Origin=f"https://{FUNNEL_HOST}", **FORWARDED | token),
        remote(running, Host=f"localhost:{running.port}", **token),
        Visitor(host.base_url, Host=FUNNEL_HOST, **token),
    ):
        for path in map(reverse, ("start", "demo", "import", "alone")):
            reply = visitor.post(path, data={"name": "Eve", "campaign": "Mine"})
            assert (reply.status_code, "Not from the internet" in reply.text) == (403, True)
        front = visitor.get("/").text
        assert "open the invite" in front
        assert "/start/" not in front
        assert visitor.get("/host/").status_code == 404
    assert remote(running, Host="other.example").get("/").status_code == 400


def test_leaving_the_internet_ends_the_tunnel_and_its_port(running, host):
    share(running, host, "cloudflared")
    host.submit("/host/reach/", reach="internet")
    ((pid, _),) = running.stand_ins.runs()
    player = remote(running)
    assert player.is_answered()
    host.submit("/host/reach/", reach="room")
    assert has_ended(pid)
    assert not player.is_answered()


def test_a_tunnel_that_dies_comes_back_and_its_new_address_is_shown(running, host):
    seats = f"{host.start_campaign('Moved')}seats/"
    share(running, host, "cloudflared")
    ((first, _),) = running.stand_ins.runs()
    os.kill(first, signal.SIGKILL)
    second = eventually(lambda: running.stand_ins.runs()[1:])[0][0]
    assert "The address has changed" in host.waits_for(f"https://run-{second}.trycloudflare.com/")
    assert f"https://run-{second}.trycloudflare.com/join/" in host.get(seats).text
    assert remote(running, Host=f"run-{first}.trycloudflare.com").get("/").status_code == 400


@pytest.mark.parametrize(
    ("program", "file", "content", "says"),
    [
        ("tailscale", "logged-out", "", "not signed in"),
        ("tailscale", "needs-consent", "", 'href="https://login.tailscale.com/f/funnel?node=n123"'),
        ("tailscale", "fails", "Access denied: serve config denied", "--operator"),
        ("cloudflared", ".cloudflared/config.yaml", "", "Rename that file"),
        ("cloudflared", "fails", "failed to request quick Tunnel", "Is this computer online?"),
        ("cloudflared", "fails", "<b>ERR</b> /join/zqxsecret/", "&lt;b&gt;ERR&lt;/b&gt; /join/…"),
    ],
)
def test_a_problem_is_explained_until_it_is_put_right(running, host, program, file, content, says):
    cause = running.stand_ins.folder / file
    cause.parent.mkdir(exist_ok=True)
    cause.write_text(content)
    assert "Not on the internet yet" in share(running, host, program, until=says)
    cause.unlink()
    host.waits_for("Open to the internet")


def test_cloudflared_is_used_if_tailscale_is_not_signed_in(running, host):
    (running.stand_ins.folder / "logged-out").touch()
    assert "trycloudflare.com" in share(running, host, "tailscale", "cloudflared")


def test_share_prints_the_address_and_a_killed_server_takes_its_tunnel_along(tmp_path):
    with hosting(tmp_path, "--share", install=["tailscale"]) as server:
        assert f"https://{FUNNEL_HOST}/" in server.process.stdout.readline()
        assert not Visitor(f"http://{WIFI}:{server.port}").is_answered()
        ((pid, _),) = server.stand_ins.runs()
        assert not has_ended(pid)
        server.process.kill()
        eventually(lambda: has_ended(pid), seconds=10)

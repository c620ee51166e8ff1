"""The server as a host starts it."""

import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.browser.harness.person import Person
from tests.browser.harness.server import ROOT, Server
from tests.support.processes.migrated import migrated


def test_an_oversized_body_is_refused(server):
    connection = HTTPConnection("127.0.0.1", server.port)
    # The server hangs up as it refuses, which would break the pipe under a body still being sent.
    connection.request("POST", "/start/", headers={"Content-Length": 1024 * 1024 + 1})
    assert connection.getresponse().status == 413


def test_stalled_uploads_hold_no_worker(server):
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(12)]
    for each in stalled:
        each.sendall(b"POST /start/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nname=")
    connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request("GET", "/healthz")
    assert connection.getresponse().status == 200
    for each in stalled:
        each.close()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, unpacked far from the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    subprocess.run(
        [sys.executable, "-m", "zipfile", "-e", *folder.glob("*.whl"), folder], check=True
    )
    return folder


def test_the_wheel_serves_its_templates_and_fonts_outside_the_checkout(
    installed, browser, tmp_path
):
    start = "import bloodink_site.command as c, os; assert os.getcwd() in c.__file__; c.main()"
    server = Server(
        tmp_path, ["-c", start, "--port"], cwd=installed, settings="bloodink_site.settings"
    )
    try:
        guest = Person(browser, server, (390, 844)).open("/")
        guest.tap("A player’s chair")
        guest.is_live().sees("Forbidden Lore")
        assert guest.page.evaluate(
            "document.fonts.load('1em \"IM Fell English\"').then(f => f.length)"
        )
        guest.tap("Open the map")
        expect(guest.at("#map-picture")).to_have_js_property("naturalWidth", 1400)
        guest.leave()
    finally:
        server.stop()


def test_runserver_has_the_socket(browser, tmp_path):
    server = Server(migrated(tmp_path), ["manage.py", "runserver", "--noreload"])
    try:
        guest = Person(browser, server, (390, 844)).open("/")
        guest.tap("The Dean’s chair")
        guest.is_live().sees("Ysolde")
        guest.leave()
    finally:
        server.stop()


@pytest.mark.parametrize("route", ["portrait", "picture/set"])
def test_a_picture_may_be_larger_than_any_other_request(server, route):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", f"/c/nowhere/{route}/", body=bytes(2**21))
    assert connection.getresponse().status == 404

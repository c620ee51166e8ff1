"""A Dean opens the table from the host's page, and a player joins through a tunnel."""

import os
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.harness.accessibility import check
from tests.browser.harness.person import LAPTOP, PHONE, Person
from tests.support.processes.hosts import FUNNEL_HOST, WIFI, hosting, page_address
from tests.support.stand_ins.tls_front import tls_front


@pytest.fixture
def home(tmp_path, browser):
    people = []
    with hosting(tmp_path, set_up="", install=["tailscale"]) as server:

        def arrive(size):
            people.append(Person(browser, server, size, ignore_https_errors=True))
            return people[-1]

        server.arrive = arrive
        yield server
        for person in people:
            person.leave()
    assert [fault for person in people for fault in person.faults] == []
    assert server.errors.read_text() == ""


def test_an_evening_from_the_hosts_page_to_quitting(home, tmp_path):
    dean = home.arrive(LAPTOP).open(page_address(home.printed))
    assert dean.page.url == f"http://localhost:{home.port}/host/"
    dean.tap("Start a campaign", role="link")
    dean.field("What is the campaign called?").fill("The Drowned Provost")
    dean.field("What shall we call you?").fill("Ada")
    dean.tap("Start the campaign")
    table = dean.is_live().page.url
    dean.tap("Invite players")
    dean.tap("Open the table to other devices", role="link")
    dean.tap("This room")
    expect(dean.at("#address")).to_have_value(f"http://{WIFI}:{home.port}/")
    dean.tap("Back up now")
    dean.sees("The backup is made")
    dean.tap("The internet")
    expect(dean.at("#address")).to_have_value(f"https://{FUNNEL_HOST}/")
    dean.tap("Invite players to", role="summary")
    invite = dean.field("The invite to The Drowned Provost").input_value()
    check(dean)

    dean.open(table).is_live().tap("Invite players")
    expect(dean.at("#address")).to_have_value(invite)
    with tls_front(tmp_path, home.stand_ins.runs()[0][1]) as port:
        player = home.arrive(PHONE).open(invite.replace(FUNNEL_HOST, f"{FUNNEL_HOST}:{port}"))
        player.at("[name=name]").fill("Wren")
        player.at("[name=name]").press("Enter")
        player.is_live()
        dean.sees("Wren", "#tray")
        assert {each["secure"] for each in player.context.cookies()} == {True}
        player.page.goto("about:blank")

    host = home.arrive(PHONE).open(page_address(home.printed))
    check(host)
    host.tap("Restore", ".row:has-text('Made by you')", role="link")
    host.sees("It holds The Drowned Provost")
    check(host)
    with dean.page.expect_event("load"):
        host.tap("Restore it")
    host.sees("Before a restore")
    expect(dean.is_live().at("body")).not_to_contain_text("Wren")
    host.sees("Open to the internet")
    host.tap("Quit", role="summary")
    host.tap("Stop Blood & Ink")
    expect(host.at("#stopped")).to_be_visible()
    assert home.process.wait(30) == 0


def test_the_dean_hears_at_the_table_that_the_address_has_changed(home):
    home.stand_ins.clear()
    home.stand_ins.install("cloudflared")
    dean = home.arrive(LAPTOP).open(page_address(home.printed))
    dean.tap("The internet")
    dean.sees("Open to the internet")
    dean.tap("Start a campaign", role="link")
    dean.field("What is the campaign called?").fill("The Drowned Provost")
    dean.field("What shall we call you?").fill("Ada")
    dean.tap("Start the campaign")
    dean.is_live().tap("Invite players")
    invite = dean.at("#address").input_value()
    ((first, _),) = home.stand_ins.runs()
    os.kill(first, signal.SIGKILL)
    dean.sees("The table’s address has changed")
    second = home.stand_ins.runs()[1][0]
    expect(dean.at("#address")).to_have_value(invite.replace(f"run-{first}", f"run-{second}"))

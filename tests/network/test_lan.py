"""A laptop serves with `--lan`, and a phone on its network scans the code and plays."""

import shlex
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from services import chromium_on_path

from tests.browser.harness.person import LAPTOP, PHONE, Person
from tests.browser.harness.server import Server
from tests.network import namespaces
from tests.network.scanning import scan, scan_terminal
from tests.support.processes.migrated import migrated

LAPTOP_ADDRESS, PHONE_ADDRESS = "10.77.0.2", "10.77.0.3"
# By its number alone, this would look the likelier address of a home network.
CONTAINER_ADDRESS = "192.168.16.1"
# A Person's requests have a very long time limit, but this one must run out of time.
SHORT_TIME_LIMIT = """() => {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = () => timeout(8000);
}"""


@pytest.fixture
def laptop():
    with namespaces.namespace() as name:
        namespaces.add_container_network(name, CONTAINER_ADDRESS)
        yield name


@pytest.fixture
def phone(laptop):
    with namespaces.namespace() as name:
        namespaces.connect({laptop: LAPTOP_ADDRESS, name: PHONE_ADDRESS})
        yield name


@pytest.fixture
def server(laptop, phone, tmp_path_factory):
    command = ("-m", "tests.browser.harness.server_process", "--lan", "--port")
    running = Server(
        migrated(tmp_path_factory.mktemp("data")),
        command,
        prefix=namespaces.inside(laptop),
        BLOODINK_HOSTS="",
    )
    yield running
    running.stop()
    assert running.errors.read_text() == ""


@pytest.fixture
def person_at(server, tmp_path):
    people = []

    def start(namespace, size):
        found = chromium_on_path()
        command = [*namespaces.inside(namespace), found or playwright.chromium.executable_path]
        script = tmp_path / namespace
        script.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        script.chmod(0o700)
        browser = playwright.chromium.launch(executable_path=script, args=["--no-proxy-server"])
        people.append(Person(browser, server, size))
        return people[-1]

    with sync_playwright() as playwright:
        yield start
    assert [fault for person in people for fault in person.faults] == []


def test_a_phone_joins_by_the_qr_code_and_outlasts_a_dropped_link(server, person_at, laptop, phone):
    front_page = scan_terminal(server.printed)
    assert front_page == f"http://{LAPTOP_ADDRESS}:{server.port}/"
    player = person_at(phone, PHONE).open(front_page)
    player.sees("Start a campaign")

    dean = person_at(laptop, LAPTOP).open(f"http://localhost:{server.port}/")
    dean.tap("Start a campaign", role="link")
    dean.field("What is the campaign called?").fill("The Drowned Provost")
    dean.field("What shall we call you?").fill("Dee")
    dean.tap("Start the campaign")
    dean.is_live().tap("Invite players")
    invite = scan(dean.at("#tray .qr").screenshot())
    assert invite.startswith(f"{front_page}join/")
    dean.close_tray()
    uid = urlsplit(dean.page.url).path.split("/")[2]

    player.open(invite).field("What shall we call you?").fill("Yan")
    player.tap("Take my seat")
    player.is_live().field("Your Scholar’s name").fill("Ysolde")
    player.tap("Make my Scholar")
    player.tap("Play now")
    player.tap("Play", ".tabs")
    player.roll("No Skill", 7)
    dean.sees("Ysolde tests", "#spotlight")
    player.close_tray()

    player.tap("No Skill", ".desk")
    player.page.evaluate(SHORT_TIME_LIMIT)
    before = server.call("revision", uid)
    server.call("network.namespaces.drop_link_at_next_post", phone)
    server.call("load_dice", 3, 9)
    player.tap("Roll", "#tray .go")
    player.sees("Not sent yet", "#notices")
    expect(dean.at("#spotlight .total")).to_have_text("3")
    dean.field("A post").fill("The candle gutters.")
    dean.tap("Post", ".composer")
    dean.sees("The candle gutters.", "#log")
    expect(player.at("#log")).not_to_contain_text("The candle gutters.")

    namespaces.set_link(phone, "up")
    expect(player.at("#tray .total")).to_have_text("3")
    player.is_live().tap("Story", ".tabs")
    player.sees("The candle gutters.", "#log")
    assert server.call("revision", uid) == before + 2

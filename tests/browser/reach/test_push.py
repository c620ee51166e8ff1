"""Turning notifications on, showing one, and the card that it opens. No browser subscribes."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import Table
from tests.browser.harness.person import PHONE, Person
from tests.browser.harness.server import LocalServer
from tests.support.processes.hosts import eventually
from tests.support.processes.migrated import migrated
from tests.support.routes import SECRET
from tests.support.stand_ins.push_service import running_push_service

FAKE_PUSH_MANAGER = (Path(__file__).parents[1] / "harness/fake_push_manager.js").read_text()
# Asking Chromium for a notification while it is being shown can delete it, so this listens instead.
WATCH = """() => {
  const show = registration.showNotification.bind(registration);
  self.shown = new Promise((resolve, reject) => {
    setTimeout(reject, 60_000, new Error("Nothing was shown"));
    registration.showNotification = (title, options) =>
      show(title, options).then(() => resolve({ title, ...options }), reject);
  });
}"""
# No test can tap a real notification, so the worker is sent the event that a tap makes.
TAP = """async () => {
  let isClosed = false;
  const notification = { ...(await shown), close: () => (isClosed = true) };
  await new Promise((waitUntil) => {
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil }));
  });
  return isClosed;
}"""


def stage(server, name, *arguments):
    return server.call(f"browser.setups.push.{name}", *arguments)


@pytest.fixture(scope="module")
def service():
    with running_push_service() as running:
        yield running


@pytest.fixture(scope="module")
def site(tmp_path_factory, service):
    running = LocalServer(migrated(tmp_path_factory.mktemp("push")))
    running.public_key = stage(running, "use_stand_in", service.origin)
    yield running
    running.stop()
    assert running.errors.read_text() == ""


@pytest.fixture
def table(site, local_browser):
    people = []

    def arrive(size=PHONE, session=None):
        people.append(Person(local_browser, site, size, session))
        people[-1].page.add_init_script(f"({FAKE_PUSH_MANAGER})({{}})")
        return people[-1]

    yield Table(site, arrive)
    for person in people:
        person.leave()
    assert [fault for person in people for fault in person.faults] == []


def fake_subscriptions(person, device, held=None):
    options = {"device": device.fields, "held": held and held.fields}
    person.page.evaluate(f"({FAKE_PUSH_MANAGER})({json.dumps(options)})")


def open_tray(person):
    person.close_tray()
    person.tap("More", "#tabs")
    person.tap("Notifications", "#tray")


def test_a_player_turns_them_on_is_notified_and_taps_to_read_a_whisper(table, site, service):
    margot, uid, device = table.margot, table.keys["uid"], service.new_device(site.public_key)
    margot.context.grant_permissions(["notifications"])
    open_tray(margot)
    margot.tap("Turn on")
    margot.sees("could not reach its push service")

    fake_subscriptions(margot, device)
    margot.tick("My turn")
    margot.tap("Turn on")
    margot.sees("Notifications are on")
    margot.tick("My Scholar’s name")
    assert margot.page.evaluate("pushCalls") == [site.public_key]
    assert stage(site, "subscriptions", uid) == [[device.fields["endpoint"], ["answer", "whisper"]]]

    margot.set_asleep(True)
    eventually(lambda: not stage(site, "is_player_here", uid))
    stage(site, "whisper", uid, SECRET)
    [worker] = margot.context.service_workers
    worker.evaluate(WATCH)
    deliver(margot, service.deliveries.get(timeout=60).message)
    shown = worker.evaluate("shown.then(({ title, body }) => [title, body])")
    assert shown == ["The Drowned Provost", "Something waits for you at the table."]

    assert worker.evaluate(TAP)
    margot.sees(SECRET, "#tray")
    assert (stage(site, "open_offers", uid), len(margot.context.pages)) == (0, 1)


def deliver(person, message):
    devtools, registrations = person.context.new_cdp_session(person.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    eventually(lambda: devtools.send("ServiceWorker.enable") or registrations)
    devtools.send(
        "ServiceWorker.deliverPushMessage",
        {
            "origin": person.server.url,
            "registrationId": registrations[0]["registrationId"],
            "data": json.dumps(message),
        },
    )


def test_a_browser_that_holds_another_key_subscribes_again(table, site, service):
    margot, uid = table.margot, table.keys["uid"]
    old, new = (service.new_device(site.public_key) for _ in range(2))
    margot.context.grant_permissions(["notifications"])
    fake_subscriptions(margot, old)
    open_tray(margot)
    margot.tap("Turn on")
    margot.sees("Notifications are on")

    fake_subscriptions(margot, new, held=old)
    open_tray(margot)
    expect(margot.at("#push")).to_have_attribute("data-subscribed", new.fields["p256dh"])
    assert margot.page.evaluate("pushCalls") == ["unsubscribe", site.public_key]

    margot.tap("Turn off")
    margot.sees("Notifications are off")
    assert stage(site, "subscriptions", uid) == []


def test_the_tray_says_what_stands_in_the_way(table):
    for change, words in (
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", "blocks"),
        ("delete window.PushManager", "cannot show notifications"),
        (
            "navigator.standalone = false;"
            "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })",
            "Add to Home Screen",
        ),
    ):
        table.margot.page.evaluate(f"() => {{ {change} }}")
        open_tray(table.margot)
        table.margot.sees(words, "#tray")
        expect(table.margot.at("#push-on")).to_be_hidden()


def test_an_address_opens_a_card_but_never_peeks_for_the_dean(table, site):
    uid = table.keys["uid"]
    asked = stage(site, "ask", uid, table.keys["margot"])
    margot = table.browser_of("player").open(f"{table.home}cards/{asked}/open/")
    expect(margot.at(f"#tray-card-{asked}")).to_be_visible()
    margot.page.go_back()
    expect(margot.at("#tray > *")).to_have_count(0)
    expect(margot.page).to_have_url(re.compile("#play$"))

    whisper = stage(site, "whisper_to_dean", uid, SECRET)
    dean = table.browser_of("dean").open(f"{table.home}cards/{whisper}/open/")
    expect(dean.at(f"#tray-card-{whisper}")).to_be_visible()
    assert SECRET not in dean.page.content()

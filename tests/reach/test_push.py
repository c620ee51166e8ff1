"""Web Push, against a stand-in on loopback: what is sent, when, and when it ends."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from campaigns.access import actions as access
from campaigns.home.actions import delete_campaign
from campaigns.live import presence
from campaigns.live.hub import hub
from campaigns.models import OutboxMessage, PushSubscription
from campaigns.notify import sender
from campaigns.notify.alerts import Reason
from campaigns.notify.push import keys
from campaigns.notify.push.actions import MAX_SUBSCRIPTIONS
from campaigns.notify.push.client import is_push_service
from campaigns.notify.push.service import BURST_SECONDS, QUIET_SECONDS, WORDS
from campaigns.story.posts import actions as posts
from rules.models import Card, Seat
from sheets.ink.requests.actions import ask_for_test
from sheets.salt.rolling.calls import call_for_roll
from tests.reach.sending import send_due
from tests.support.cast import UserFactory, client_for
from tests.support.routes import SECRET
from tests.support.stand_ins.push_service import SLOW, running_push_service


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setattr(presence, "_reports", {})
    with running_push_service() as running:
        settings.HTTPS, settings.PUSH_STAND_IN = True, running.origin
        yield running


@pytest.fixture
def after(monkeypatch, service):
    """Moves the clock on, sends what is due, and returns what the stand-in delivered."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def wait(seconds=QUIET_SECONDS):
        now[0] += timedelta(seconds=seconds)
        send_due()
        return service.delivered()

    return wait


class Phone:
    def __init__(self, cast, service, seat=None):
        self.cast, self.client = cast, client_for(seat or cast.player)
        self.device = service.new_device(keys.public_key())

    def post(self, secure=True, **fields):
        return self.client.post(self.cast.url("push"), fields, secure=secure)

    def subscribe(self, **changes):
        return self.post(**self.device.fields | {"reasons": list(Reason)} | changes)

    def turn_on(self, **changes):
        assert "Notifications are on" in self.subscribe(**changes).text
        return self

    def tray(self, secure=True):
        return self.client.get(self.cast.url("notifications"), secure=secure).text


def whisper(cast):
    return posts.whisper(cast.dean, SECRET, cast.player.uid)


def test_a_whisper_is_notified_without_its_words_and_opens_as_read(either, service, after):
    phone = Phone(either, service).turn_on()
    Phone(either, service, either.other_player).turn_on()
    card = whisper(either)
    assert service.requests == 0

    [sent] = after(BURST_SECONDS)
    address = either.url("open_card", card.uid)
    uid, name = either.table.uid, either.table.campaign.name
    assert sent.device is phone.device
    assert sent.message == {"title": name, "body": WORDS, "tag": uid, "address": address}
    assert (sent.headers["TTL"], sent.headers["Urgency"]) == ("14400", "high")
    assert sent.claims["sub"] == "https://testserver"
    assert sent.headers["Topic"]
    assert uid not in f"{sent.headers}{sent.body}"
    assert phone.client.get(address).url == f"{either.url('door')}#card/{card.uid}/read"
    assert client_for(either.other_player).get(address).status_code == 404


def test_a_call_to_roll_is_notified_in_blood_and_salt(ship, service, after):
    phone = Phone(ship, service).turn_on()
    card = call_for_roll(ship.dean, [ship.maren])
    [sent] = after()
    assert phone.client.get(sent.message["address"]).url.endswith(f"#card/{card.uid}")
    assert "My turn" not in phone.tray()


def test_a_turn_opens_the_page_itself(cast, service, after):
    assert "My turn" in Phone(cast, service).turn_on().tray()
    cast.foe()
    assert [each.message["address"] for each in after()] == [cast.url("door")]


def test_only_the_ticked_reasons_are_notified(cast, service, after):
    phone = Phone(cast, service).turn_on(reasons=["name"])
    whisper(cast)
    assert not OutboxMessage.objects.exists()
    posts.say(cast.dean, "Margot wakes.")
    assert len(after()) == 1

    posts.say(cast.dean, "Margot rises.")
    phone.post(reasons=["whisper"])
    assert after() == []
    whisper(cast)
    assert len(after()) == 1

    assert "Notifications are off" in phone.post().text
    whisper(cast)
    assert after() == []


def test_a_burst_is_one_notification_of_what_presses_most(cast, service, after):
    Phone(cast, service).turn_on()
    posts.say(cast.dean, "Margot wakes.")
    asked = ask_for_test(cast.dean, [cast.margot])
    assert after(BURST_SECONDS - 1) == []
    whisper(cast)
    assert [each.message["address"] for each in after(1)] == [cast.url("open_card", asked.uid)]
    assert not OutboxMessage.objects.exists()

    whisper(cast)
    assert after(QUIET_SECONDS - 1) == []
    assert len(after(1)) == 1


def test_none_is_sent_once_it_is_answered(cast, service, after):
    Phone(cast, service).turn_on()
    posts.mark_whisper_read(cast.player, whisper(cast).uid)
    assert OutboxMessage.objects.exists()
    assert (after(), OutboxMessage.objects.exists()) == ([], False)


def test_whether_they_are_looking_is_asked_when_it_is_sent(cast, service, after):
    def other_process_has(*seats):
        presence.record_report("another", 25, [(cast.table.pk, [each.uid for each in seats])])

    Phone(cast, service).turn_on()
    whisper(cast)
    other_process_has(cast.player)
    assert (after(), OutboxMessage.objects.exists()) == ([], False)

    whisper(cast)
    other_process_has(cast.dean, cast.other_player)
    assert len(after()) == 1


def test_a_process_that_cannot_hear_the_others_waits(cast, service, after, monkeypatch):
    Phone(cast, service).turn_on()
    whisper(cast)
    monkeypatch.setattr(hub, "is_listening", False)
    assert after() == []
    monkeypatch.setattr(hub, "is_listening", True)
    assert len(after()) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_the_service_has_dropped_ends(cast, service, after, status):
    phone = Phone(cast, service).turn_on()
    service.answers.append((status, {}))
    whisper(cast)
    after()
    assert "Notifications are off" in phone.tray()
    assert not OutboxMessage.objects.exists()


def test_a_limiting_service_is_obeyed(cast, service, after):
    phone = Phone(cast, service).turn_on()
    service.answers.append((429, {"Retry-After": "120"}))
    whisper(cast)
    assert (after(), after(119), service.requests) == ([], [], 1)
    assert "The push service is busy" in phone.tray()
    assert len(after(1)) == 1
    assert "did not go" not in phone.tray()


@pytest.mark.parametrize("answer", [SLOW, (503, {}), (429, {"Retry-After": "soon"})])
def test_a_slow_or_failing_service_is_tried_again(cast, service, after, monkeypatch, answer):
    Phone(cast, service).turn_on()
    service.answers.append(answer)
    whisper(cast)
    with monkeypatch.context() as patch:
        patch.setattr(sender, "TIMEOUT_SECONDS", 0.3 if answer == SLOW else 10)
        assert after() == []
    assert len(after()) == 1


@pytest.mark.parametrize("status", [400, 403, 413, 301, 307])
def test_a_refusal_is_reported_and_a_redirect_is_not_followed(cast, service, after, status):
    phone = Phone(cast, service).turn_on()
    service.answers.append((status, {"Location": phone.device.fields["endpoint"]}))
    whisper(cast)
    assert (after(), after(), service.requests) == ([], [], 1)
    assert f"with status {status}" in phone.tray()


def test_the_stand_in_refuses_another_servers_signature(cast, service, after):
    phone = Phone(cast, service).turn_on()
    phone.device.server_key = phone.device.fields["p256dh"]
    whisper(cast)
    assert after() == []
    assert "with status 403" in phone.tray()


def test_the_signing_key_follows_from_the_secret_key(settings):
    first = keys.public_key()
    assert keys.public_key() == first
    settings.SECRET_KEY = "another " * 8
    assert keys.public_key() != first


# These are only ever matched as text.
@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://android.googleapis.com:443/a", True),
        ("https://jmt17.google.com/fcm/send/a", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("https://web.push.apple.com/a", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.test/a", False),
        ("https://fcm.googleapis.com@example.test/a", False),
        ("https://example.test#.push.apple.com/a", False),
        ("https://example.test\\.push.apple.com/a", False),
        ("https://example.test/.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://web.push.apple.com/a\nb", False),
        ("/a", False),
    ],
)
def test_only_the_known_push_services_are_allowed(endpoint, is_allowed):
    assert is_push_service(endpoint) == is_allowed


def test_the_host_is_checked_on_subscribing_and_again_on_sending(cast, service, after, settings):
    phone = Phone(cast, service).turn_on()
    settings.PUSH_STAND_IN = ""
    whisper(cast)
    assert (after(), service.requests, PushSubscription.objects.count()) == ([], 0, 0)
    assert "does not post to" in phone.subscribe().text


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"p256dh": "B" + "A" * 86}, "keys that cannot be used"),
        ({"p256dh": "é"}, "keys that cannot be used"),
        ({"auth": "AAAA"}, "keys that cannot be used"),
        ({"reasons": []}, "Tick at least one"),
        ({"reasons": ["all"]}, "not one of the available choices"),
        ({"secure": False}, "need an HTTPS address"),
    ],
)
def test_a_bad_subscription_is_refused(cast, service, changes, reason):
    response = Phone(cast, service).subscribe(**changes)
    assert (response.status_code, PushSubscription.objects.count()) == (422, 0)
    assert reason in response.text


def test_a_dean_cannot_subscribe(cast, service):
    assert "for players" in Phone(cast, service, cast.dean).subscribe().text
    assert not PushSubscription.objects.exists()


def test_the_tray_says_why_an_address_will_not_do(cast, service, settings):
    phone = Phone(cast, service)
    # Until its script has come, a tap on it would do nothing.
    assert re.search("<button[^>]* disabled>.* Turn on", phone.tray())
    settings.HTTPS = False
    assert "begins with https" in phone.tray(secure=False)
    assert "address changes each time" in phone.tray()
    assert "Turn on" not in phone.tray()


def test_a_seat_keeps_only_its_newest_subscriptions(cast, service, after):
    phones = [Phone(cast, service).turn_on().turn_on() for _ in range(MAX_SUBSCRIPTIONS + 1)]
    whisper(cast)
    assert {each.device for each in after()} == {each.device for each in phones[1:]}


def newest_card(cast):
    return Card.objects.filter(table=cast.table).latest("position")


def move_seat(cast, seat):
    request = access.request_rejoin(seat, UserFactory())
    access.answer_rejoin_requests(cast.dean, request.uid, approve=True)


def sign_out_elsewhere(phone):
    phone.client.post(reverse("accounts:sign_out_elsewhere"))


ENDINGS = {
    "removed": lambda cast, phone: access.remove_member(cast.dean, cast.player.uid),
    "left": lambda cast, phone: access.leave_table(cast.player),
    "moved": lambda cast, phone: move_seat(cast, cast.player),
    "promoted": lambda cast, phone: access.set_role(cast.dean, cast.player.uid, co_dean=True),
    "signed out": lambda cast, phone: phone.client.post(reverse("accounts:sign_out")),
    "deleted": lambda cast, phone: delete_campaign(cast.dean, cast.campaign.name),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_subscription_ends_with_its_seat(cast, service, after, ending):
    phone = Phone(cast, service).turn_on()
    whisper(cast)
    ENDINGS[ending](cast, phone)
    assert not PushSubscription.objects.exists()
    assert (after(), service.requests, OutboxMessage.objects.count()) == ([], 0, 0)


def test_undoing_a_removal_does_not_bring_it_back(cast, service, after):
    Phone(cast, service).turn_on()
    access.remove_member(cast.dean, cast.player.uid)
    cast.undo(newest_card(cast))
    whisper(cast)
    assert after() == []


def test_an_undo_that_changes_the_seat_ends_it(cast, service):
    for co_dean in (True, False):
        access.set_role(cast.dean, cast.player.uid, co_dean=co_dean)
    Phone(cast, service).turn_on()
    cast.undo(newest_card(cast))
    assert Seat.objects.get(pk=cast.player.pk).is_dean
    assert not PushSubscription.objects.exists()


def test_signing_out_elsewhere_keeps_only_this_browsers(cast, service, after):
    Phone(cast, service).turn_on()
    kept = Phone(cast, service).turn_on()
    sign_out_elsewhere(kept)
    assert PushSubscription.objects.count() == 1
    whisper(cast)
    assert [each.device for each in after()] == [kept.device]


def test_it_ends_when_its_session_has_expired(cast, service, after):
    Phone(cast, service).turn_on()
    Session.objects.update(expire_date=timezone.now())
    whisper(cast)
    assert (after(), PushSubscription.objects.count()) == ([], 0)

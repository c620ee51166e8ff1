"""The X-card gets through any limit, and shows on pages that are not live."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from axes.models import AccessAttempt
from django.db.models import F

from campaigns.access import actions as access
from campaigns.home import actions as home
from campaigns.x_card.actions import raise_x_card
from rules import rate_limits
from rules.models import RateLimitCounter, Table, TapReceipt
from tests.support.cast import client_for

PAUSED = "The scene is paused"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100_000, time=lambda: clock.now)
    monkeypatch.setattr(rate_limits, "time", clock)
    return clock


def is_paused(cast):
    return Table.objects.get(pk=cast.table.pk).paused


def say(cast, browser):
    return browser.post(cast.url("say"), {"text": "Hi"}).status_code


@pytest.mark.parametrize("who", ["dean", "player"])
def test_z8_a_seat_over_its_rate_limit_can_raise_the_x_card(cast, clock, who):
    browser = client_for(getattr(cast, who))
    say(cast, browser)
    RateLimitCounter.objects.update(times=rate_limits.ACTION_LIMIT.max_count)
    assert say(cast, browser) == 429
    assert browser.post(cast.url("x_card")).status_code == 200
    assert is_paused(cast)


def test_z8_the_x_card_is_not_counted_against_a_seat_and_only_the_first_tap_writes(cast):
    pat, revision = client_for(cast.player), cast.revision
    for key in "abc":
        assert pat.post(cast.url("x_card"), headers={"Idempotency-Key": key}).status_code == 200
    assert (cast.revision, TapReceipt.objects.count(), RateLimitCounter.objects.count()) == (
        revision + 1,
        1,
        0,
    )


def test_an_x_card_that_is_resent_after_the_lift_does_not_pause_again(cast):
    pat, key = client_for(cast.player), {"Idempotency-Key": "a"}
    pat.post(cast.url("x_card"), headers=key)
    client_for(cast.dean).post(cast.url("lift_x_card"))
    pat.post(cast.url("x_card"), headers=key)
    assert not is_paused(cast)


def test_z8_a_lift_that_is_sent_late_does_not_end_a_later_pause(cast):
    def lift(seen):
        headers = {"Seen-Revision": str(seen)}
        return client_for(cast.dean).post(cast.url("lift_x_card"), headers=headers).status_code

    raise_x_card(cast.player)
    first = cast.revision
    assert lift(first) == 200
    raise_x_card(cast.player)
    assert (lift(first), is_paused(cast)) == (422, True)
    assert (lift(cast.revision), is_paused(cast)) == (200, False)


@pytest.mark.parametrize("seconds", [1, 60, 3600, 86_400])
def test_a_clock_set_back_starts_a_limit_afresh(cast, clock, seconds):
    pat = client_for(cast.player)
    say(cast, pat)
    RateLimitCounter.objects.update(times=rate_limits.ACTION_LIMIT.max_count)
    clock.now -= seconds
    assert say(cast, pat) == 200
    assert RateLimitCounter.objects.values_list("times", "until").get() == (1, clock.now + 60)


def test_a_clock_set_back_does_not_shut_an_address_out(db, client, clock):
    client.post("/recover/")
    RateLimitCounter.objects.update(times=300)
    clock.now -= 3600
    assert client.post("/recover/").status_code == 200


def test_a_clock_set_back_does_not_prolong_a_lock_on_signing_in(cast, client):
    password = {"username": "dee", "password": "drowned provost"}
    client_for(cast.dean).post("/account/", password)
    for _ in range(10):
        client.post("/sign-in/", password | {"password": "wrong"})
    AccessAttempt.objects.update(attempt_time=F("attempt_time") + timedelta(hours=1))
    assert client.post("/sign-in/", password).status_code == 302


def pages_of(cast):
    names = ["keeping", "print_blank", "print_rules"]
    return [*map(cast.url, names), "/", "/account/", "/start/"]


@pytest.mark.parametrize("game", ["cast", "ship"])
def test_z8_every_plain_page_shows_the_pause_and_only_a_dean_may_lift_it(request, db, game):
    cast = request.getfixturevalue(game)
    dean, player = client_for(cast.dean), client_for(cast.player)
    paths = [*pages_of(cast), cast.url("pause"), "/pauses/"]
    assert not any(PAUSED in dean.get(path).text for path in paths)
    player.post(cast.url("x_card"))
    for path in paths:
        assert PAUSED in dean.get(path).text
        assert cast.url("lift_x_card") in dean.get(path).text
        assert PAUSED in player.get(path).text
        assert cast.url("lift_x_card") not in player.get(path).text


def test_z8_a_campaigns_plain_pages_have_the_button(cast):
    dean = client_for(cast.dean)
    has_button = [f'"{cast.url("x_card")}"' in dean.get(path).text for path in pages_of(cast)]
    assert has_button == [True] * 3 + [False] * 3


def test_a_pause_is_told_only_to_those_who_sit_there(cast, client):
    raise_x_card(cast.player)
    access.remove_member(cast.dean, cast.player.uid)
    for outsider in (client, client_for(cast.stranger), client_for(cast.player)):
        assert PAUSED not in outsider.get("/pauses/").text


def test_an_archived_campaigns_pause_shows_only_on_its_own_pages(cast):
    raise_x_card(cast.player)
    home.set_archived(cast.dean, archived=True)
    pat = client_for(cast.player)
    assert [PAUSED in pat.get(path).text for path in ("/", cast.url("keeping"))] == [False, True]

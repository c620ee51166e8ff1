"""Throttles, a closed door and a discreet log."""

import asyncio
import logging
import re
import sqlite3
from types import SimpleNamespace

import pytest
from django.db import ProgrammingError, connection
from django.test import Client

from bloodink_site.command import main
from bloodink_site.hosting.log_format import RedactingFormatter
from bloodink_site.web import request_bodies
from campaigns.access import invite_views
from campaigns.models import Campaign
from campaigns.sessions import actions as sessions
from rules import rate_limits
from rules.db.transactions import is_disk_full
from rules.models import RateLimitCounter
from rules.terms import TERMS
from tests.support.cast import client_for
from tests.support.processes.servers import async_test


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000, time=lambda: clock.now)
    monkeypatch.setattr(rate_limits, "time", clock)
    return clock


def test_a_seat_past_its_pace_waits_out_the_minute_and_nobody_else_does(cast, clock):
    pat, oli = client_for(cast.player), client_for(cast.other_player)

    def say(browser, key):
        return browser.post(cast.url("say"), {"text": "Hi"}, headers={"Idempotency-Key": key})

    say(pat, "first")
    RateLimitCounter.objects.update(times=599)
    clock.now += 20
    assert say(pat, "last").status_code == 200
    revision, refused = cast.revision, say(pat, "too many")
    assert (refused.status_code, refused["Retry-After"], cast.revision) == (429, "40", revision)
    assert [say(pat, "last").status_code, say(oli, "mine").status_code] == [200, 200]
    clock.now += 40
    assert (say(pat, "too many").status_code, cast.revision) == (200, revision + 2)


ENTERING = ["/sign-in/", "/recover/", "/join/k/", "/join/k/back/", "/seat/k/", "/device/k/"]
FOUNDING = ["/start/", "/scholar/", "/demo/", "/import/"]


@pytest.mark.parametrize(
    ("path", "most"), [*((each, 300) for each in ENTERING), *((each, 100) for each in FOUNDING)]
)
def test_every_way_in_is_throttled_by_address(db, clock, path, most):
    def post(address):
        return Client(REMOTE_ADDR=address).post(path, {"game": "none"}).status_code

    post("2001:db8::1")
    RateLimitCounter.objects.update(times=most - 1)
    tries = [post(each) == 429 for each in ("2001:db8::2", "2001:db8::3", "2001:db8:1::1")]
    assert tries == [False, True, False]
    clock.now += 3600
    assert (post("192.0.2.1") == 429, RateLimitCounter.objects.count()) == (False, 1)


def test_a_forwarded_address_that_is_a_word_is_counted_too(db):
    assert Client(REMOTE_ADDR="unknown").post("/sign-in/").status_code == 200
    assert RateLimitCounter.objects.get().times == 1


def test_a_demo_holds_no_transaction_from_one_action_to_the_next(db, client, monkeypatch):
    depths, start = [], sessions.start_session

    def note_and_start(seat):
        depths.append(len(connection.atomic_blocks))
        return start(seat)

    monkeypatch.setattr(sessions, "start_session", note_and_start)
    for game in TERMS:
        client.logout()
        client.post("/demo/", {"game": game})
    assert depths == [len(connection.atomic_blocks)] * 4


def test_a_database_error_with_no_code_is_not_a_full_disk():
    error = ProgrammingError()
    error.__cause__ = sqlite3.ProgrammingError()
    assert not is_disk_full(error)


def test_a_closed_server_lets_in_only_the_invited(cast, settings, capsys):
    settings.INVITED_ONLY = True
    stranger, guest, dean = Client(), Client(), Client()
    form = {"name": "Ada", "campaign": "Another"}
    assert {stranger.post(path, form).status_code for path in FOUNDING} == {403}
    assert "Start a campaign" not in stranger.get("/").text
    guest.post(f"/join/{cast.campaign.invite_key}/", form)
    main(["invite", "Ada"])
    dean.post(re.search(r"/device/[\w-]+/", capsys.readouterr().out)[0])
    for invited in (guest, dean):
        invited.post("/start/", form)
    assert Campaign.objects.filter(name="Another").count() == 2


def test_an_error_is_logged_with_its_place_but_no_key_or_value(db, monkeypatch, caplog):
    def fail(key):
        try:
            {}[key]
        except KeyError as error:
            raise ValueError(key) from error

    monkeypatch.setattr(invite_views.SeatLink, "find", fail)
    page = Client(raise_request_exception=False).get("/seat/" + "hush" * 2 + "/")
    assert (page.status_code, "The ink has run" in page.text) == (500, True)
    [record] = caplog.records
    formatters = [each.formatter for each in logging.getLogger().handlers]
    logged = next(each for each in formatters if isinstance(each, RedactingFormatter)).format(
        record
    )
    assert all(each in logged for each in ("/seat/…/", "invite_views.py", "KeyError", "ValueError"))
    assert "hushhush" not in logged


def test_workers_need_postgresql(monkeypatch):
    monkeypatch.setattr("bloodink_site.serving.connection", SimpleNamespace(vendor="sqlite"))
    with pytest.raises(SystemExit, match="needs PostgreSQL"):
        main(["--workers", "2"])


def test_refused_actions_count_too(cast):
    pat = client_for(cast.player)
    statuses = [pat.post(cast.url("roll", cast.corvin)).status_code for _ in range(2)]
    assert (statuses, RateLimitCounter.objects.get().times) == ([422, 422], 2)


@async_test
async def test_large_uploads_share_one_budget_which_a_finished_one_gives_back(monkeypatch):
    monkeypatch.setattr(request_bodies, "MAX_BYTES_ON_DISK", 3 * 2**20)
    sent = []

    async def send(message):
        sent.append(message.get("status"))

    async def receive():
        return {"type": "http.request", "body": bytes(2 * 2**20)}

    async def serve_while_another_comes(scope, receive_again, send):
        await whole(scope, receive, send)
        await send({"status": 200})

    whole = request_bodies.BodyBufferingMiddleware(serve_while_another_comes)
    for _ in range(2):
        await whole({"path": "/import/", "headers": []}, receive, send)
    assert sent == [429, None, 200] * 2


@async_test
async def test_an_upload_that_starts_fast_may_not_fall_silent(monkeypatch):
    monkeypatch.setattr(request_bodies, "BODY_TIMEOUT_SECONDS", 0)
    monkeypatch.setattr(request_bodies, "MIN_BYTES_PER_SECOND", 1)
    parts, sent = asyncio.Queue(), asyncio.Queue()
    parts.put_nowait({"type": "http.request", "body": bytes(9999), "more_body": True})
    await request_bodies.BodyBufferingMiddleware(None)(
        {"path": "/import/", "headers": []}, parts.get, sent.put
    )
    assert sent.get_nowait()["status"] == 408


@async_test
async def test_a_chunked_body_is_passed_on_with_its_length():
    parts, lengths = asyncio.Queue(), []
    for more in (True, False):
        parts.put_nowait({"type": "http.request", "body": b"name", "more_body": more})

    async def serve(scope, receive, send):
        lengths.append(dict(scope["headers"])[b"content-length"])

    await request_bodies.BodyBufferingMiddleware(serve)(
        {"path": "/start/", "headers": []}, parts.get, None
    )
    assert lengths == [b"8"]

"""Every route: who may use it, and that no junk in a field crashes it."""

import re
from copy import deepcopy
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns.sessions import actions as sessions
from campaigns.table.news import MAX_MISSED
from campaigns.vaults.uploads import store_upload
from campaigns.x_card.actions import lift_x_card, raise_x_card
from rules.models import Card, Seat
from sheets.ink.roster import actions as roster
from tests.packs import INK
from tests.support import dice
from tests.support.cast import Cast, client_for, picture
from tests.support.junk import assert_survives_junk
from tests.support.rollback import rolled_back
from tests.support.routes import (
    OPEN_TO_ANY_PLAYER,
    SECRET,
    campaign_routes,
    requests_about_corvin,
    routes,
)
from tests.support.setups.vaults import zipped

# These write nothing at this Table, so for them the Dean's success is a 200 or a redirect.
READ_ONLY = {"door", "table", "play", "live", "older", "card", "peek", "menu", "manage"}
READ_ONLY |= {"print_blank", "print_sheet", "print_rules", "book", "pause", "wrong_seat"}
READ_ONLY |= {"portrait", "history", "memorial", "slot", "peek_inquiry"}
READ_ONLY |= {"front", "find", "shelf", "deleted", "all_sessions", "all_bonds", "whole_log"}
READ_ONLY |= {"picture", "version_picture", "sealed_half", "prep", "rules", "rule", "odds"}
READ_ONLY |= {"keeping", "charts", "export", "export_log", "export_whole", "character_file"}
READ_ONLY |= {"scene", "scene_picture", "person_portrait", "follow_link", "complete_link", "unread"}
READ_ONLY |= {"dean_notes", "page_image", "page_address"}
READ_ONLY |= {"map", "whole_scene_picture", "whole_portrait"}
READ_ONLY |= {"contents", "all_maps", "pocket", "pocket_copy"}
READ_ONLY |= {"notifications", "open_card"}
READ_ONLY |= {"help"}
REDIRECTS = {"archive", "leave", "delete_campaign"}
READ_ONLY |= {"content", "download_pack"}
REDIRECTS |= {"write_entry", "hide_entry", "remove_entry", "paste_outline"}
REDIRECTS |= {"upload_pack", "restore_pack"}
READ_ONLY |= {"import_notes", "preview_notes", "notes_progress", "export_notes"}
REDIRECTS |= {"upload_notes", "confirm_notes", "take_back_notes"}
NO_REVISION = {"read_page", "lost_phone", "other_chair", "seat_links", "bring_character"}
NO_REVISION |= {"push", "discord_mentions"}
# These need a lesson, and are tried in tests/campaigns/lesson/.
NO_REVISION |= {"lesson_go_on", "lesson_resume", "lesson_leave", "lesson_bring"}


@pytest.fixture(scope="module")
def prepared(django_db_setup, django_db_blocker):
    """Setting up every route is slow, so it is done once, and each test rolls back to it."""
    with django_db_blocker.unblock(), rolled_back():
        dice.load()
        cast = Cast()
        requests = requests_about_corvin(cast)
        browsers = {
            name: client_for(getattr(cast, name)) for name in ("dean", "player", "stranger")
        }
        # The day's first request saves the session, and each rollback would make it do so again.
        browsers["dean"].get(cast.url("menu"))
        browsers["nobody"] = Client()
        yield cast, requests, {name: (each, each.cookies) for name, each in browsers.items()}


@pytest.fixture
def cast(prepared, db):
    return deepcopy(prepared[0])


@pytest.fixture
def requests(prepared):
    return prepared[1]


@pytest.fixture
def browsers(prepared):
    """Each keeps its sign-in and loaded middleware, but no cookie from an earlier test."""
    for browser, cookies in prepared[2].values():
        browser.cookies = deepcopy(cookies)
    return {name: browser for name, (browser, _) in prepared[2].items()}


def make_ready(cast, route, body):
    """Do what must come before the Dean's request can succeed, and return its body."""
    if route == "end_session":
        sessions.start_session(cast.dean)
    if route == "claim":
        roster.set_claimable(cast.dean, cast.corvin, claimable=True)
    if route == "leave":
        Seat.objects.filter(pk=cast.other_player.pk).update(role=Seat.Role.DEAN)
    if route == "jot":
        return body | {"q": "The attic"}
    if route == "attach_picture":
        return body | {"picture": picture()}
    if route == "upload_notes":
        return body | {"files": zipped({"A.md": ""})}
    if route in ("preview_notes", "confirm_notes"):
        upload = SimpleUploadedFile("A.md", b"")
        return body | {"upload": store_upload(cast.table, [upload], None)}
    if route == "upload_pack":
        return body | {"file": BytesIO(INK)}
    return body


def test_only_these_routes_are_outside_the_gate():
    outside = {name for _, name, pattern in routes() if not pattern.startswith(("c/", "tv/"))}
    assert outside == {
        *("host_page", "host_status", "host_reach", "host_network", "host_dean", "host_quit"),
        *("host_backup", "host_download", "host_upload", "host_restore"),
        *("service_worker", "allowed_copies", "app_code", "new_app_code"),
        *("healthz", "welcome", "start", "alone", "demo", "join", "come_back", "knock"),
        *("seat_link", "sign_in", "sign_out", "recover", "device_link", "account"),
        *("recovery_code", "another_device", "sign_out_elsewhere", "import"),
        *("manifest", "favicon", "pauses", "help", "learn"),
    }


def test_no_route_hides_another_at_the_same_address():
    addresses = [re.sub(r"<(\w+):\w+>", r"<\1>", pattern) for *_, pattern in routes()]
    assert [each for each in addresses if addresses.count(each) > 1] == []


@pytest.mark.parametrize("route", campaign_routes())
def test_each_route_serves_the_dean_but_no_stranger_or_other_player(
    cast, requests, browsers, route
):
    path, body = requests[route]
    before = cast.revision

    for stranger in (browsers["nobody"], browsers["stranger"]):
        for response in (stranger.get(path, body), stranger.post(path, body)):
            assert response.status_code == 404
            assert "Corvin" not in response.text

    # A Dean elsewhere cannot reach these things through a campaign of their own, either.
    borrowed = path.replace(cast.table.uid, cast.stranger.table.uid)
    elsewhere = browsers["stranger"]
    for response in (elsewhere.get(borrowed, body), elsewhere.post(borrowed, body)):
        assert not re.search(f"Corvin|{SECRET}".encode(), response.getvalue())
    assert cast.revision == before

    if route == "lift_x_card":
        raise_x_card(cast.dean)
    player, before = browsers["player"], cast.revision
    for response in (player.get(path, body, follow=True), player.post(path, body)):
        secrets = f"{SECRET[:5]}(</mark>)?{SECRET[5:]}|/seat/|{cast.campaign.invite_key}"
        assert not re.search(secrets.encode(), response.getvalue())
    assert (cast.revision > before) == (route in OPEN_TO_ANY_PLAYER)

    # The same request works for the Dean, so it was refused above for the right reason.
    if route == "x_card":
        lift_x_card(cast.dean)
    body = make_ready(cast, route, body)
    dean, before = browsers["dean"], cast.revision
    if route in REDIRECTS:
        assert dean.post(path, body).status_code == 302
    elif route in READ_ONLY:
        assert dean.get(path, body).status_code in (200, 302)
        assert cast.revision == before
    elif route not in NO_REVISION:
        assert dean.post(path, body).status_code == 200
        assert cast.revision > before


@pytest.mark.parametrize("route", campaign_routes())
@pytest.mark.slow
@pytest.mark.postgres
def test_no_junk_in_any_one_field_crashes_a_route(cast, requests, browsers, route):
    path, body = requests[route]
    if route == "lift_x_card":
        raise_x_card(cast.dean)
    assert_survives_junk(browsers["dean"], path, make_ready(cast, route, body))


def test_the_tv_needs_no_cookie_and_has_no_controls_or_secrets(cast):
    path = f"/tv/{cast.campaign.screen_key}/"
    # As far back as a page can be without reloading.
    public = Card.objects.filter(table=cast.table, sealed=False).order_by("-revision")
    since = public[MAX_MISSED].revision
    for viewer in (Client(), client_for(cast.dean)):
        page = viewer.get(path).text
        news = viewer.get(f"{path}live/", {"page": "screen", "since": since, "parts": 1}).text
        for text in (page, news):
            assert "Corvin" in text
            assert not any(word in text for word in (SECRET, "hx-post", "hx-get", "whispers"))
    assert Client().get(f"{path}live/", {"page": "table", "since": 0}).text.startswith("<hx-leave>")


def test_a_post_needs_the_csrf_token(cast):
    player = Client(enforce_csrf_checks=True)
    player.cookies = client_for(cast.player).cookies
    assert player.post(cast.url("x_card")).status_code == 403

"""Server-side set-up for the accessibility tests: a busy table, and the URL of every page."""

import re
from functools import cache
from pathlib import Path
from unittest.mock import patch

from django.contrib.auth.models import AnonymousUser
from django.template import Template
from django.template.loader import render_to_string
from django.test import RequestFactory
from django.utils.http import urlencode

from bloodink_site.accounts.models import DeviceLink
from campaigns.access import actions as access
from campaigns.chronicle import actions as chronicle
from campaigns.models import Page, SeatLink
from rules.models import Seat
from tests.campaigns.games.test_two_games import requests_about_joss
from tests.support.cast import Cast, UserFactory, client_for
from tests.support.routes import requests_about_corvin, routes
from tests.support.salt_cast import Ship

# Pages that no address leads to while all is well, on plain HTTP.
TROUBLES = (
    "400.html",
    "403.html",
    "403_csrf.html",
    "404.html",
    "error_page.html",
    "accounts/locked_out.html",
    "accounts/new_app_code.html",
    "campaigns/access/expired_link.html",
    "campaigns/access/invited_only.html",
    "campaigns/access/not_from_outside.html",
    "campaigns/lesson/refused.html",
    "host_page/locked.html",
)
# This server has no host's page. tests/browser/reach/test_hosting_at_home.py checks these.
HOST_PAGES = {"host_page/layout.html", "host_page/page.html", "host_page/restore.html"}
TEMPLATES = Path(__file__).parents[3] / "templates"
shown = set()


def _note_and_render(template, context):
    shown.add(template.name)
    return template.nodelist.render(context)


watching = patch.object(Template, "_render", _note_and_render)


def begin():
    shown.clear()
    watching.start()


def end():
    """The pages, trays and leaves not drawn since `begin`. Each of them extends a frame."""
    watching.stop()
    framed = (each for each in TEMPLATES.rglob("*.html") if "{% extends" in each.read_text())
    return sorted({each.relative_to(TEMPLATES).as_posix() for each in framed} - shown - HOST_PAGES)


def session_of(seat):
    return client_for(seat).session.session_key


@cache
def busy_table(game):
    """Looking changes nothing, so every test may share it."""
    if game == "ink":
        cast = Cast()
        requests = requests_about_corvin(cast)
    else:
        cast = Ship()
        requests = requests_about_joss(cast)
        chronicle.get_or_create_page(cast.dean, Page.Kind.HANDOUT, "A chart")
    return {
        "dean": session_of(cast.dean),
        "player": session_of(cast.other_player),
        "home": cast.url("door"),
        "tv": f"/tv/{cast.campaign.screen_key}/",
        # Some routes open only with the right fields, and others only with none.
        "addresses": [
            address
            for path, body in requests.values()
            if "<" not in path
            for address in (path, f"{path}?{urlencode(body, doseq=True)}")
        ],
    }


def doors(game):
    """Every route outside a campaign, for someone who is knocking."""
    cast = Cast() if game == "ink" else Ship()
    guest = UserFactory()
    keys = {
        **dict.fromkeys(("join", "come_back"), cast.campaign.invite_key),
        "knock": access.request_rejoin(cast.player, guest).uid,
        "seat_link": SeatLink.issue(seat=cast.player),
        "device_link": DeviceLink.issue(user=guest),
    }
    paths = []
    for _, name, pattern in routes():
        # The host's page is off under a host name, and is checked in tests/browser/reach/.
        if not pattern.startswith(("c/", "tv/", "host/")):
            assert "<" not in pattern or name in keys, f"Teach this file how to fill {pattern}"
            paths.append("/" + re.sub("<[^>]+>", keys.get(name, ""), pattern))
    return {"session": session_of(Seat(user=guest)), "addresses": paths}


def empty_a_seat(uid):
    Seat.objects.filter(table__uid=uid, name="Pat", role="player").update(user=None)


def troubles():
    request = RequestFactory().get("/")
    request.user = AnonymousUser()
    words = {"title": "The ink has run", "says": "Something went wrong.", "table": "a" * 12}
    words |= {"code": "ABC-DEF-GHJ", "minutes": 10}
    return {name: render_to_string(name, words, request) for name in TROUBLES}

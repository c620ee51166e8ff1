"""“Read it” goes once the page has been read, by any route."""

import pytest

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.sessions import actions as sessions
from rules.models import Offer
from tests.support.cast import client_for
from tests.support.setups.chronicle_pages import PLACE, jot


def unread():
    return sorted(Offer.objects.filter(removed=False).values_list("subject", flat=True))


@pytest.mark.parametrize("route", ["page", "read_page", "jot"])
def test_opening_a_revealed_page_reads_it_for_that_player_alone(cast, route):
    page = reveals.reveal_page(cast.dean, jot(cast.dean, PLACE, "The crypt", "Cold").uid)
    pat, tap = client_for(cast.player), {"Idempotency-Key": "a" * 16}
    pat.get(cast.url("find"), {"q": "crypt"})
    assert len(unread()) == 2
    if route == "page":
        reply = pat.get(cast.url(route, page.uid))
    elif route == "read_page":
        reply = pat.post(cast.url(route, page.uid), headers=tap)
    else:
        reply = pat.post(cast.url(route), {"q": "crypt", "kind": "place"}, headers=tap)
    assert ("Cold" in reply.text, unread()) == (True, [cast.other_player.uid])
    revision = cast.revision
    pat.get(cast.url("page", page.uid))
    assert cast.revision == revision


def test_a_recap_is_read_on_the_chronicles_front_page(cast):
    for step in (sessions.start_session, sessions.end_session, sessions.start_session):
        step(cast.dean)
    client_for(cast.player).get(cast.url("front"))
    assert unread() == [cast.other_player.uid]


def test_nobody_is_asked_to_read_a_deleted_page(cast):
    page = reveals.reveal_page(cast.dean, jot(cast.dean, PLACE, "The crypt").uid)
    chronicle.delete_page(cast.dean, page.uid)
    assert unread() == []

"""The contents count what a Seat sees without Peek, and hear of what changes a count."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.models import Page
from sheets.ink.debts import actions as debts
from tests.support.cast import client_for, in_private
from tests.support.setups.chronicle_pages import NOTE, PERSON, PLACE, file_page, jot

SECRET = "zqxsecret"


def counts(seat):
    shown = client_for(seat).get(f"/c/{seat.table.uid}/chronicle/contents/").text
    return {name: int(n) for name, n in re.findall(r">([\w ]+) <small>(\d+)<", shown) if n != "0"}


def test_each_seat_counts_what_it_sees_without_peek(cast):
    file_page(cast, "Hale", "People/Staff", ["faction/choir"], kind=PERSON)
    file_page(cast, "Vane", "Traitors", ["villain"], kind=PERSON, shown=False)
    jot(cast.dean, PERSON, "The stranger")
    reveals.reveal_page(cast.dean, jot(cast.dean, PLACE, "The well").uid, cast.player.uid)
    jot(cast.player, NOTE, "Diary", private=True)
    jot(cast.dean, NOTE, "Diary", private=True)
    chronicle.delete_page(cast.player, jot(cast.player, NOTE, "Gone").uid)
    debts.record_debt(cast.player, cast.margot, cast.corvin, "A loan", owes=True)

    public = {"People": 2, "Debts": 1, "Folders": 2, "Tags": 2}
    assert counts(cast.other_player) == counts(cast.dean) == public
    assert counts(cast.player) == public | {"Places": 1, "Private notes": 1}
    secret = {"People": 3, "Places": 1, "Private notes": 1, "Prep": 2, "Folders": 3, "Tags": 3}
    assert counts(in_private(cast.dean)) == public | secret


def test_hidden_pages_and_unshown_labels_change_no_byte_for_a_player(cast):
    hale = file_page(cast, "Hale", "People", ["staff"], kind=PERSON, text="A lantern")
    bare = file_page(cast, "Ida", kind=PERSON)
    lists = [{"kind": kind} for kind in (*Page.Kind, "private")]
    lists += [{"by": "folder"}, {"by": "tag"}, {"folder": "People"}, {"tag": "staff"}]
    lists += [{"folder": SECRET}, {"tag": SECRET}, {"kind": "person", "tag": SECRET, "skip": 30}]
    searches = ("lantern", "hale", "#staff", "#s", "#zqx", f"#{SECRET}", SECRET)
    asked = [("shelf", each) for each in lists] + [("find", {"q": each}) for each in searches]
    asked += [("contents", {}), ("deleted", {}), ("all_maps", {}), ("add_people", {})]
    asked += [("find", {"q": "lantern", "whole": "pages", "skip": 12})]

    def replies(seat, **fields):
        browser = client_for(seat)
        found = [browser.get(cast.url(route), query | fields) for route, query in asked]
        assert {each.status_code for each in found} == {200}
        return [each.content for each in found]

    before, deans_before = replies(cast.player, peek="on"), replies(cast.dean)
    hale.tags |= {SECRET: False, f"staff/{SECRET}": False}
    hale.aliases = {SECRET: False}
    hale.save()
    bare.folder, bare.folder_shown = f"People/{SECRET}", False
    bare.save()
    for number in range(35):
        labels = (f"People/{SECRET}", ["staff", SECRET])
        fields = {"kind": PERSON, "text": "A lantern", "removed": number == 0}
        file_page(cast, f"{SECRET} {number}", *labels, hidden=True, **fields)

    assert replies(cast.player, peek="on") == before
    # The Dean's public screen differs only in the list of people, whose Peek has a count.
    changed = [now for now in replies(cast.dean) if now not in deans_before]
    assert [b"Peek at 34 hidden" in each for each in changed] == [True, True]
    assert SECRET.encode() not in changed[0]
    assert sum(each.count(SECRET.encode()) for each in replies(cast.dean, peek="on")) > 100


def test_the_contents_follow_a_reveal_and_a_debt_but_not_a_roll(cast):
    browser = client_for(cast.player)
    live = browser.get(cast.url("door"), follow=True).text
    follows = set(re.search(r'aria-label="Contents"[^>]*data-follows="([^"]+)"', live)[1].split())
    hidden = jot(cast.dean, PERSON, "Hale")

    def fetches_again_after(act):
        position = {"page": "play", "scholar": cast.margot, "since": cast.revision}
        act()
        news = browser.get(cast.url("live"), position).text
        return bool(follows & set("".join(re.findall(r'data-touched="([^"]*)"', news)).split()))

    assert not fetches_again_after(lambda: cast.roll(5))
    assert not fetches_again_after(lambda: jot(cast.dean, PERSON, "Vane"))
    assert fetches_again_after(lambda: reveals.reveal_page(cast.dean, hidden.uid))
    assert fetches_again_after(
        lambda: debts.record_debt(cast.player, cast.margot, cast.corvin, "A loan", owes=True)
    )


def test_a_live_page_does_not_read_the_index(cast):
    with CaptureQueriesContext(connection) as queries:
        for seat in (cast.player, cast.dean):
            assert client_for(seat).get(cast.url("door"), follow=True).status_code == 200
    assert not [each for each in queries if "pagesearchentry" in each["sql"]]


def test_blood_and_salt_has_contents_without_beasts(ship):
    shown = client_for(ship.player).get(ship.url("contents")).text
    assert ("Ties" in shown, "Beasts" in shown) == (True, False)

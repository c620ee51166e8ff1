"""A mystery that the Dean did not write asks once before it shows its answers."""

import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.access import actions as access
from campaigns.access.gate import PRIVATE_SCREEN_COOKIE
from campaigns.games.ink import demo
from campaigns.inquiries import actions as inquiries
from campaigns.models import Page, Scene
from campaigns.models.inquiries import Inquiry
from campaigns.plan.actions import prepare_scene
from rules.engine.ink.inquiries import InquiryKind
from rules.packs.ink.loading import starter
from rules.web.trays import CLOSE_TRAY
from tests.support.cast import client_for

MYSTERY = starter().mysteries[0]
CULPRIT = "who failed his finals"
QUESTION = "Will you run"
WAYS = ("peek", "plan", "slot", "editor", "sealed half", "search")


def say_yes(browser, question):
    return browser.get(unescape(re.search(r'"([^"]*will_run=on)"', question)[1])).text


def test_the_ready_made_mystery_asks_and_then_leads_with_its_setup(cast):
    dean, new = client_for(cast.dean), cast.url("new_inquiry")
    assert f"?mystery={MYSTERY.key}" in dean.get(new).text
    assert QUESTION in dean.get(new, {"mystery": MYSTERY.key}).text
    assert not Inquiry.objects.filter(table=cast.table).exists()

    setup = unescape(dean.post(new, {"mystery": MYSTERY.key}).text)
    assert MYSTERY.crux in setup
    secrets = (*MYSTERY.answers, *(each.secret for each in MYSTERY.people), "Only Lark")
    assert not [each for each in secrets if each in setup]

    answers = dean.get(cast.url("peek_inquiry", Inquiry.objects.get(table=cast.table).uid)).text
    assert answers.index("found at dawn") < answers.index("Open at Pell") < answers.index("Guilty")
    assert f'name="mystery" value="{MYSTERY.key}"' in dean.get(new).text
    assert QUESTION not in dean.get(cast.url("content"), {"section": "mysteries"}).text


def way_to_answers(cast, way, reader):
    """The reader's browser, an address that spoils the mystery, and what it gives away."""
    inquiry = inquiries.prepare_mystery(cast.dean, MYSTERY.key)
    inquiries.publish_inquiry(cast.dean, inquiry.uid)
    chapel = Scene.objects.get(table=cast.table, title=MYSTERY.scenes[-1].name)
    lark, browser = Page.objects.get(title="Mr Septimus Lark"), client_for(reader)
    if way.startswith("private"):
        browser.cookies[PRIVATE_SCREEN_COOKIE] = reader.uid
    address, secret = {
        "peek": (cast.url("peek_inquiry", inquiry.uid), CULPRIT),
        "plan": (cast.url("planned", chapel.uid), "Lark confesses"),
        "slot": (cast.url("answer_slot", inquiry.slots.last().uid), CULPRIT),
        "editor": (f"{cast.url('write_entry')}?section=mysteries&entry={MYSTERY.title}", CULPRIT),
        "sealed half": (cast.url("sealed_half", lark.uid), "Guilty"),
        "private page": (cast.url("page", lark.uid), "Guilty"),
        "search": (f"{cast.url('find')}?q=finals&peek=on", "the mark was forged"),
        "private search": (f"{cast.url('find')}?q=finals", "the mark was forged"),
    }[way]
    return browser, address, secret


@pytest.mark.parametrize("way", WAYS)
def test_every_way_to_its_answers_asks_a_co_dean_once(cast, way):
    access.set_role(cast.dean, cast.other_player.uid, co_dean=True)
    co_dean, address, secret = way_to_answers(cast, way, cast.other_player)
    for _ in range(2):
        question = co_dean.get(address).text
        assert (QUESTION in question, secret in question) == (True, False)
    assert secret in say_yes(co_dean, question)
    assert secret in co_dean.get(address).text


@pytest.mark.parametrize("way", [*WAYS, "private page", "private search"])
def test_whoever_prepared_it_is_not_asked_on_another_device(cast, way):
    dean, address, secret = way_to_answers(cast, way, cast.dean)
    assert secret in dean.get(address).text


def test_a_private_screen_covers_its_people_until_a_co_dean_says_yes(cast):
    access.set_role(cast.dean, cast.other_player.uid, co_dean=True)
    co_dean, address, secret = way_to_answers(cast, "private page", cast.other_player)
    page = co_dean.get(address).text
    assert ("The Precentor" in page, secret in page) == (True, False)
    say_yes(co_dean, co_dean.get(cast.url("content"), {"section": "mysteries"}).text)
    assert secret in co_dean.get(address).text


def test_a_private_screen_searches_what_is_sealed_only_once_a_co_dean_says_yes(cast):
    access.set_role(cast.dean, cast.other_player.uid, co_dean=True)
    co_dean, address, secret = way_to_answers(cast, "private search", cast.other_player)
    results = co_dean.get(address).text
    assert ("Peek: search what is sealed" in results, secret in results) == (True, False)
    assert say_yes(co_dean, co_dean.get(f"{address}&peek=on").text).startswith(CLOSE_TRAY)
    assert secret in co_dean.get(address).text


def test_the_packs_download_warns_until_the_dean_says_yes(cast, ship):
    dean, warning = client_for(cast.dean), "The file says who did it"
    assert warning in dean.get(cast.url("content")).text
    say_yes(dean, dean.get(cast.url("content"), {"section": "mysteries"}).text)
    assert warning not in dean.get(cast.url("content")).text
    assert warning not in client_for(ship.dean).get(ship.url("content")).text


def test_what_the_dean_wrote_never_asks(cast):
    access.set_role(cast.dean, cast.other_player.uid, co_dean=True)
    cast.other_player.refresh_from_db()
    inquiries.prepare_mystery(cast.other_player, MYSTERY.key)
    own = inquiries.open_inquiry(cast.dean, InquiryKind.MYSTERY, "Who?", "")
    scene, dean = prepare_scene(cast.dean, "The belfry"), client_for(cast.dean)
    assert "Under the seal" in dean.get(cast.url("peek_inquiry", own.uid)).text
    assert "The belfry" in dean.get(cast.url("planned", scene.uid)).text


def test_a_player_cannot_say_yes(cast):
    inquiry = inquiries.prepare_mystery(cast.dean, MYSTERY.key)
    reply = client_for(cast.player).get(cast.url("peek_inquiry", inquiry.uid), {"will_run": "on"})
    assert reply.status_code == 404


def test_the_demo_asks_and_offers_a_players_chair(db):
    visitor = Client()
    visitor.post("/demo/", {"dean": ""})
    inquiry = Inquiry.objects.get(title=demo.MYSTERY)
    home, crypt = f"/c/{inquiry.table.uid}", Scene.objects.get(title=demo.LAST_SCENE)
    assert (
        QUESTION
        in visitor.get(reverse("campaigns:planned", args=[inquiry.table.uid, crypt.uid])).text
    )
    assert QUESTION in visitor.get(f"{home}/chronicle/find/?q=keys&peek=on").text
    Inquiry.objects.filter(pk=inquiry.pk).update(title="A title of the Dean’s own")
    question = visitor.get(f"{home}/inquiries/{inquiry.uid}/peek/").text
    assert f"{home}/other-chair/" in question
    assert "The Bursar, with" not in question
    assert "The Bursar, with" in say_yes(visitor, question)
    # Knowing the demo's culprit says nothing of the ready-made mystery.
    assert QUESTION in visitor.get(f"{home}/content/?section=mysteries").text

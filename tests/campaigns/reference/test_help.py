import re

import pytest
from django.test import Client

from campaigns.models import Page
from campaigns.reference.own_rules import get_or_create_page
from rules.glossary import glossary_of
from sheets.ink.house_rules.actions import set_switch
from tests.support.cast import client_for

INK = glossary_of("ink")


def get(cast, route, *args, **query):
    return client_for(cast.player).get(cast.url(route, *args), query).text


def title_of(tray):
    return re.search(r'id="tray-title">(.*?)</h2>', tray)[1]


def answers(page):
    return re.findall(r"<span><b>(.*?)</b>", page)


def test_a_tapped_word_gives_its_sentence_and_then_its_rule(cast):
    assert "?id=S2&amp;word=Stress" in get(cast, "play", cast.margot)
    tray = get(cast, "rule", id="S2", word="Stress")
    assert title_of(tray) == "Stress"
    parts = (INK.named("Stress").meaning, "How it works", "There are no wounds", "?word=Aegis")
    places = [tray.index(each) for each in parts]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ({"id": "S2", "word": "Maxed"}, "Maxed"),
        ({"id": "P4", "word": "Flaws"}, "Flaw"),
        ({"id": "F5"}, "Depravity"),
        ({"id": "Xenoth"}, "Xenoth"),
        ({"word": "dean"}, "Dean"),
        # A player may call a Skill anything.
        ({"id": "T1", "word": "Rest"}, "Test"),
        ({"id": "T1", "word": "<b>Juggling"}, "Test"),
    ],
)
def test_a_rule_is_headed_by_a_word(cast, query, title):
    assert title_of(get(cast, "rule", **query)) == title


def test_help_opens_on_the_world_and_the_first_words(cast):
    tray = get(cast, "help")
    assert "a dark fantasy about scholars" in tray
    assert answers(tray)[:2] == ["Scholar", "Dean"]
    assert {"The Unseen", "Glam", "Gore", "Gift", "Folk"} <= set(answers(tray))


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("mule", "Mule test"),
        ("ARMOUR", "Armor"),
        ("seren", "Serendipity"),
        ("money", "Iron Roaches"),
    ],
)
def test_help_finds_a_word_by_its_names_or_its_meaning(cast, query, first):
    assert answers(get(cast, "help", q=query))[0] == first


def test_help_finds_rules_and_says_when_it_finds_too_many_or_none(cast):
    assert answers(get(cast, "help", q="k4"))[0] == "Tokens · K4"
    assert len(answers(broad := get(cast, "help", q="e"))) == 24
    assert "Type more" in broad
    assert "Nothing has “&lt;zqx&gt;”" in get(cast, "help", q="<zqx>")


def test_only_the_table_sees_its_own_rules(cast):
    set_switch(cast.dean, "helpers", "any")
    Page.objects.filter(pk=get_or_create_page(cast.dean).pk).update(text="Help costs a quince.")
    at_table = get(cast, "help", q="help")
    public = client_for(cast.player).get("/help/", {"q": "help"}).text
    for own in ("quince", "<b>Any number</b>"):
        assert (own in at_table, own in public) == (True, False)


def test_salt_has_its_own_words(ship):
    for page in (get(ship, "help"), Client().get("/help/?game=salt").text):
        assert "BLOODSALT" in answers(page)
        assert "Scholar" not in page


@pytest.mark.parametrize("query", [{"game": "chess"}, {"q": "x" * 201}, {"q": "\0"}])
def test_the_public_page_refuses_junk(db, query):
    assert Client().get("/help/", query).status_code == 400


def test_every_page_but_the_tv_and_paper_has_one_help_button(cast):
    dean, nobody = client_for(cast.dean), Client()
    pages = [nobody.get(path) for path in ("/", "/sign-in/", "/nowhere/")]
    pages += [dean.get(cast.url(route)) for route in ("table", "keeping", "content")]
    pages += [dean.get(cast.url("play", cast.margot))]
    pages += [nobody.get(f"/tv/{cast.campaign.screen_key}/"), dean.get(cast.url("print_rules"))]
    buttons = [each.text.count('aria-label="Words and rules"') for each in pages]
    assert buttons == [1] * 7 + [0, 0]

"""Each game's table has its own routes and words, and none of the other's."""

import io
import re
import zipfile
from unittest.mock import patch

import pytest
from django.test import Client
from django.utils.html import strip_tags

from campaigns.access import actions as access
from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.games.interface import all_games
from campaigns.log import actions as log
from campaigns.models import Page
from campaigns.sessions import actions as sessions
from campaigns.story.posts import actions as posts
from campaigns.x_card import actions as x_card
from rules.engine.dice import ScriptedDice, TypedDice
from rules.engine.salt import SaltPool
from rules.models import Card
from sheets.salt.rolling import actions as rolling
from sheets.salt.rolling import bloodsalt, calls
from sheets.salt.sailors import actions as sailors
from sheets.salt.sailors import making, ties
from tests.support.cast import UserFactory, client_for
from tests.support.junk import assert_survives_junk
from tests.support.routes import SECRET, Plan, Story, campaign_routes
from tests.support.salt_cast import SALT

INK_WORDS = re.compile(
    r"\b(ink|deans?|scholars?|debts?|stress|xp|inquir\w+|tokens?|foes?|spells?|tests?|triumph)\b",
    re.IGNORECASE,
)
INK_ART = re.compile(r"art/(home/|icon|window|seal)")
SALT_ROUTES = campaign_routes(["salt"])
READ_ONLY = {"sail", "shipmate", "remember", "salt_odds"}


def words_of(html):
    html = re.sub(r"<style.*?</style>", "", html, flags=re.DOTALL)
    labels = re.findall(r'(?:aria-label|placeholder|title|alt)="([^"]*)"', html)
    return " ".join((strip_tags(html.replace("<", " <")), *labels))


def requests_about_joss(ship):
    """For each route, a path and a body that would work for the GM."""
    gm, oli = ship.dean, ship.other_player
    story, plan = Story(ship), Plan(ship, ship.joss)
    autosave.save_text(oli, ship.joss, "notes", SECRET, seen="")
    asked, lucky = (rolling.roll(oli, ship.joss, SaltPool(SALT), TypedDice(2)) for _ in range(2))
    bloodsalt.ask(oli, asked.uid, "Who knocks?")
    cards = {
        "give_answer": asked,
        "withdraw_call": calls.call_for_roll(gm, [ship.joss]),
        "weigh_cost": calls.offer_cost(gm, ship.joss, "A finger"),
        **story.cards,
    }
    values = {
        "<uid:table>": ship.table.uid,
        "<uid:scholar>": ship.joss,
        "<uid:uid>": ties.make_tie(oli, ship.joss, ship.maren).uid,
        "<uid:page>": chronicle.get_or_create_page(oli, Page.Kind.PERSON, "Mr Quill").uid,
        "<int:before>": "999",
        **story.values,
        **plan.values,
    }
    body = {
        **{"name": "Tam", "approach": "BLOOD", "typed": "on", "faces": [3, 4, 5, 6], "place": 0},
        **{"face": 2, "number": 5, "who": ship.joss, "fate": "lost", "question": "Why?"},
        **{"answer": "Because", "sailors": ship.joss, "cost": "A hand"},
    }
    extra = {"hand_over": {"who": ""}, "new_tie": {"who": making.make_sailor(gm, "Annick").uid}}
    extra |= story.extra | plan.extra
    requests = {}
    for name, pattern in campaign_routes(["", "salt"]).items():
        for placeholder, value in (values | {"<uid:card>": cards.get(name, lucky).uid}).items():
            pattern = pattern.replace(placeholder, value)
        requests[name] = (f"/{pattern}", body | extra.get(name, {}))
    return requests


def test_each_games_routes_are_closed_at_the_others_table(cast, ship):
    for here, game in ((cast, "salt"), (ship, "ink")):
        dean = client_for(here.dean)
        for pattern in campaign_routes([game]).values():
            path = "/" + re.sub("<[^>]+>", here.table.uid, pattern)
            assert (dean.get(path).status_code, dean.post(path).status_code) == (404, 404), path


@pytest.mark.parametrize("route", SALT_ROUTES)
@pytest.mark.slow
@pytest.mark.postgres
def test_each_route_serves_the_gm_but_no_other_player_and_takes_junk(ship, route):
    path, body = requests_about_joss(ship)[route]
    player, gm, before = client_for(ship.player), client_for(ship.dean), ship.revision
    for response in (player.get(path, body, follow=True), player.post(path, body)):
        assert SECRET not in response.text
    assert (ship.revision > before) == (route == "sign_on")

    if route == "take_sailor":
        sailors.hand_over(ship.dean, ship.joss, "")
    assert_survives_junk(gm, path, body, statuses=(200, 422))
    before = ship.revision
    assert (gm.get if route in READ_ONLY else gm.post)(path, body).status_code == 200
    assert (ship.revision > before) == (route not in READ_ONLY)


@pytest.mark.slow
def test_nothing_of_blood_and_ink_shows_at_a_table_of_blood_and_salt(ship):
    gm = ship.dean
    requests = requests_about_joss(ship)
    sessions.start_session(gm)
    posts.whisper(ship.player, "Psst")
    log.roll_dice(gm, "d6", ScriptedDice(3), secret=True)
    reveals.reveal_page(
        gm, chronicle.get_or_create_page(gm, Page.Kind.HANDOUT, "A letter").uid, ship.player.uid
    )
    access.set_role(gm, ship.seat("Cy").uid, co_dean=True)
    sessions.end_session(gm)
    x_card.raise_x_card(gm)
    knocker = UserFactory()
    knock, key = access.request_rejoin(ship.player, knocker), ship.campaign.invite_key
    stranger = Client()
    stranger.force_login(knocker, "django.contrib.auth.backends.ModelBackend")
    _, link = access.issue_seat_link(gm, ship.player.uid)
    outside = (f"join/{key}", f"join/{key}/back", f"knock/{knock.uid}", f"seat/{link}")
    pages = {p: stranger.get(f"/{p}/") for p in (*outside, f"tv/{ship.campaign.screen_key}")}
    assert {each.status_code for each in pages.values()} == {200}

    paths = [path for path, _ in requests.values()]
    paths += [ship.url("card", card.uid) for card in Card.objects.filter(table=ship.table)]
    query = {"q": "e", "id": "Z2", "kind": "private", "secret": "on"}
    for seat in (gm, ship.player, ship.other_player):
        browser = client_for(seat)
        for path in paths:
            pages[f"{seat.name} {path}"] = browser.get(path, query, follow=True)
        for route in ("content", "write_entry", "paste_outline"):
            for section in ("list-1", "about-1", "ties"):
                asked = browser.get(ship.url(route), {"section": section})
                pages[f"{seat.name} {route} {section}"] = asked
        pages[f"{seat.name} rules"] = browser.get(ship.url("rules"))
    shown = {path: page for path, page in pages.items() if page.status_code in (200, 422)}
    shown = {path: page for path, page in shown.items() if "text/" in page["Content-Type"]}
    assert len(shown) > 120
    # The watchword is four random letters, which could spell TEST or DEAN.
    texts = {
        path: p.getvalue().decode().replace(knock.confirmation_code, "")
        for path, p in shown.items()
    }
    found = {path: INK_WORDS.findall(words_of(text)) for path, text in texts.items()}
    assert {path: words for path, words in found.items() if words} == {}
    assert [path for path, text in texts.items() if INK_ART.search(text)] == []


def test_account_pages_errors_and_the_manifest_keep_the_name_of_the_last_table(cast, ship):
    browser = client_for(ship.player)
    browser.raise_request_exception = False
    play = browser.get(ship.url("door"), follow=True)
    paths = ["/account/", "/sign-in/", "/recover/", "/nowhere/", "/join/gone/", "/seat/gone/"]
    paths += ["/", "/import/"]
    # A GM's page, a button's address, and a table of Blood & Ink that is not theirs.
    paths += [ship.url("table"), ship.url("say"), cast.url("door")]
    pages = {path: browser.get(path, follow=True) for path in paths}
    with patch("campaigns.table.views.game_of", side_effect=RuntimeError):
        pages["an error"] = browser.get(ship.url("door"))
    assert {each.status_code for each in pages.values()} == {200, 404, 405, 500}
    for path, page in pages.items():
        assert "Blood &amp; Salt</title>" in page.text, path
        assert INK_WORDS.findall(words_of(page.text)) == [], path
        assert not INK_ART.search(page.text), path
    manifest = re.search(r'rel="manifest" href="([^"]+)"', play.text)[1]
    assert browser.get(manifest).json()["name"] == "Blood & Salt"

    access.take_seat(cast.table, ship.player.user, "Cy")
    browser.get(cast.url("door"), follow=True)
    assert "Blood &amp; Ink</title>" in browser.get("/account/").text


def test_no_download_from_a_table_of_blood_and_salt_names_the_other_game(ship):
    gm, texts = client_for(ship.dean), {}
    for path, _ in requests_about_joss(ship).values():
        if "<" in path or "Content-Disposition" not in (reply := gm.get(path)):
            continue
        file = io.BytesIO(reply.getvalue())
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                texts |= {f"{path} {name}": archive.read(name) for name in archive.namelist()}
        else:
            texts[path] = file.getvalue()
    assert len(texts) > 3
    names = re.compile(rb"Blood (?:&|&amp;|and) Ink|\bDeans?\b|\bScholars?\b")
    assert {path: found for path, text in texts.items() if (found := names.findall(text))} == {}


def test_both_authors_are_credited_on_the_page_and_in_the_rules(ship):
    player = client_for(ship.player)
    for path in (ship.url("sail", ship.maren), ship.url("rules")):
        assert all(name in player.get(path).text for name in ("Antonios Liapis", "John Harper"))


@pytest.mark.parametrize("game", all_games())
def test_a_campaign_or_a_demo_of_either_game_starts_from_the_front_page(db, game):
    visitor = Client()
    for path, body in (("/start/", {"name": "Gil", "campaign": "Ours"}), ("/demo/", {})):
        page = visitor.post(path, body | {"game": game}, follow=True)
        assert f'<html lang="en" class="{game}">' in page.text
    assert visitor.get("/").text.count('class="place"') == 2
    assert visitor.post("/demo/", {"game": "chess"}).status_code == 400

"""Free dice from the remark box, the whisper tray and their own tray, and the card they make."""

import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from campaigns.files import markdown_export
from campaigns.live.pages import LivePage, Viewer
from campaigns.live.snapshot import TableSnapshot
from campaigns.log import actions as log
from campaigns.story.posts import actions as posts
from campaigns.story.posts.cards import Post
from campaigns.story.rows import StoryRows
from rules.engine.refusal import Refusal
from rules.log import search_index
from rules.log.cards import CardState, FreeDice, card_for
from rules.models import Card, Offer
from tests.support import dice
from tests.support.cast import client_for
from tests.support.setups.campaign_files import (
    assert_survives_export,
    exported,
    file_of,
    imported,
    records_in,
)

FIRST_RELEASE_STATE = {
    "roller": "Pat",
    "roll": {
        "terms": [
            {"sign": 1, "count": 2, "sides": 6, "faces": [6, 4]},
            {"sign": -1, "count": 1, "sides": 0, "faces": []},
        ]
    },
    "purpose": "Luck",
}


@pytest.fixture(params=["cast", "ship"])
def either(request):
    return request.getfixturevalue(request.param)


def post(cast, seat, route, *faces, **fields):
    dice.load(*faces)
    return client_for(seat).post(cast.url(route), fields)


def newest(cast):
    return Card.objects.filter(table=cast.table).latest("position")


def page(cast, seat):
    if seat.is_screen:
        return Client().get(f"/tv/{cast.campaign.screen_key}/").text
    return client_for(seat).get(f"/c/{cast.table.uid}/", follow=True).text


def opened(cast, card):
    return client_for(cast.player).get(cast.url("card", card.uid)).text


def log_row(seat, card):
    viewer = Viewer(TableSnapshot(seat.table_id), seat, LivePage("play"))
    return StoryRows(viewer, [card_for(seat, card)]).draw()[0]


def words_in(html):
    return " ".join(strip_tags(html.replace("<", " <")).split())


def dice_in(html):
    return re.findall(r'aria-label="(d\d+ showing [^"]*)"', html)


@pytest.mark.parametrize("command", ["/roll ", "/r ", "  /ROLL  ", "/R\xa0", "/r"])
def test_a_remark_that_starts_with_the_command_rolls(cast, command):
    post(cast, cast.player, "say", 11, text=f"{command}1D20+4 perception")
    assert FreeDice.of(newest(cast)).headline == "Pat rolls d20 + 4 (perception): 15"


@pytest.mark.parametrize("text", ["/rest", "/random thought", "/rolled over", "I /roll over", "d6"])
def test_anything_else_is_an_ordinary_remark(cast, text):
    post(cast, cast.player, "say", text=text)
    assert Post.of(newest(cast)).text == text


def test_the_tray_makes_the_same_card(cast):
    post(cast, cast.player, "say", 11, 3, 4, text="/r d20+4 to hit 2d6 damage")
    from_remark = newest(cast)
    post(cast, cast.player, "free_dice", 11, 3, 4, expression="d20+4 to hit 2d6 damage")
    assert newest(cast) != from_remark
    assert newest(cast).state == from_remark.state


@pytest.mark.parametrize("whisper", ["", "on"])
@pytest.mark.parametrize(
    ("text", "reason"),
    [("/roll", "Type dice after /roll"), ("/r d1!", "A d1 would"), ("/r cake", "“cake” is not")],
)
def test_a_refusal_points_at_the_remark_box(cast, text, reason, whisper):
    before = cast.revision
    reply = post(cast, cast.player, "say", text=text, whisper=whisper)
    assert (reply.status_code, cast.revision) == (422, before)
    assert f'<hx-problem data-field="text">{reason}' in reply.text


def test_only_the_dean_undoes_it(cast):
    card = posts.say(cast.player, "/r d6")
    with pytest.raises(Refusal, match="Only the Dean"):
        cast.undo(card, cast.player)
    cast.undo(card)


def test_several_rolls_are_one_card_with_a_total_each(cast):
    post(cast, cast.player, "say", 11, 3, 4, text="/r d20+4 to hit 2d6 damage")
    card, line = newest(cast), "Pat rolls d20 + 4 (to hit): 15; 2d6 (damage): 7"
    assert re.findall(r'class="total">(\d+)', opened(cast, card)) == ["15", "7"]
    row = log_row(cast.player, card)
    assert words_in(row) == "Pat rolls 15, 7 d20 + 4 to hit, 2d6 damage"
    assert f'data-says="{line}"' in page(cast, cast.other_player)
    assert line in "".join(markdown_export.log_for(cast.player)).replace("\\", "")
    assert [row.pk for row in search_index.search_log(cast.table, "2d6 damage")] == [card.pk]


def test_dropped_and_exploded_dice_are_drawn_so_everywhere(either):
    post(either, either.player, "say", 2, 5, 10, 3, text="/r (2d6kh + d10!)*2")
    card = newest(either)
    drawn = ["d6 showing 2, dropped", "d6 showing 5", "d10 showing 10, exploded", "d10 showing 3"]
    assert dice_in(log_row(either.player, card)) == drawn
    assert dice_in(opened(either, card)) == drawn
    assert "( 2 5 + 10 3 ) × 2" in words_in(opened(either, card))
    assert dice_in(page(either, either.screen)) == drawn * 2


@pytest.mark.parametrize("by_dean", [False, True])
def test_a_whispered_roll_is_seen_only_by_its_two_ends(either, by_dean):
    dean, player, text = either.dean, either.player, "/r d1000 zqxsecret"
    if by_dean:
        post(either, dean, "whisper", 777, text=text, to=player.uid)
    else:
        post(either, player, "say", 777, text=text, whisper="on")
    card = newest(either)
    assert (card.sealed, card.confidants, card.spotlit) == (True, player.uid, None)
    assert "zqxsecret" in page(either, player)
    for seat in (dean, either.other_player, either.screen):
        assert not re.search("zqxsecret|d1000", page(either, seat))
    assert not search_index.search_log(either.table, "zqxsecret")
    assert "zqxsecret" not in "".join(markdown_export.log_for(dean))

    hearer = player if by_dean else dean
    assert either.url("hear", card.uid) in page(either, hearer)
    read = client_for(hearer).post(either.url("hear", card.uid)).text
    assert "d1000 showing 777" in read
    assert either.url("reveal", card.uid) not in read
    assert not Offer.objects.filter(card=card, removed=False)
    with pytest.raises(Refusal, match="cannot be revealed"):
        log.reveal_roll(dean, card.uid)


@pytest.mark.parametrize("route", ["say", "whisper"])
def test_a_deans_whisper_to_nobody_rolls_nothing(cast, route):
    before = cast.revision
    assert "Pick a player" in post(cast, cast.dean, route, text="/r d6", whisper="on").text
    assert cast.revision == before


def test_a_card_from_the_first_release_draws_as_it_did(cast):
    card = posts.say(cast.player, "/r d6")
    Card.objects.filter(pk=card.pk).update(state=FIRST_RELEASE_STATE)
    card.refresh_from_db()
    assert CardState.of(card).export_text == "Luck · Pat rolls 2d6 − 1: 9"
    row = log_row(cast.player, card)
    assert words_in(row) == "9 Pat rolls 2d6 − 1 Luck"
    assert "9 Pat rolls 2d6 − 1 Luck 6 4 − 1" in words_in(opened(cast, card))
    assert dice_in(opened(cast, card)) == ["d6 showing 6", "d6 showing 4"]


def test_every_notation_survives_an_export(cast):
    dice.load(6, 1)
    posts.say(cast.player, "/r 4d6!kh3 Might, 2*(d%-1)/3 # +1")
    posts.whisper(cast.player, "/r d6")
    assert_survives_export(cast.dean)


@pytest.mark.parametrize(
    "absurd",
    [
        {"factors": [{"number": 0, "divides": True}]},
        {"factors": [{"number": 10_000}] * 2000},
        {"count": 10**30},
        {"sign": 10**30},
        {"faces": [1] * 5000},
        {"selection": "kh", "selected": -1},
        {"explodes": True, "faces": [6]},
    ],
)
def test_an_import_refuses_dice_that_nobody_could_have_rolled(cast, absurd):
    card = posts.say(cast.player, "/r d6")
    records = records_in(exported(cast.dean))
    (record,) = (each for each in records if each.get("uid") == card.uid)
    record["state"]["roll"]["terms"][0] |= absurd
    with pytest.raises(Refusal, match="no play could have made that card"):
        imported(file_of(records))

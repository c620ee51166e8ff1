"""H2: Advantage prompts both players for a flashback, which becomes a post."""

import pytest

from campaigns.games.ink.flashbacks import answer_flashback
from campaigns.story.scenes.cutting import begin_scene
from rules.engine.refusal import Refusal
from rules.models import Offer
from sheets.ink.log.queries import FLASHBACK
from sheets.ink.requests import actions as requests
from sheets.ink.roster import actions as roster
from tests.support.rollback import rolled_back
from tests.support.setups.campaign_files import assert_survives_export
from tests.support.setups.story import newest_card, news, page, state_now, tap, undo_last


@pytest.fixture(autouse=True)
def _characters(cast):
    cast.hero, cast.friend = cast.margot, cast.corvin


def prompted():
    return set(
        Offer.objects.filter(removed=False, kind=FLASHBACK).values_list("subject", flat=True)
    )


def given(cast):
    return requests.give_advantage(cast.other_player, cast.corvin, cast.margot)


def granted(cast):
    asked = requests.ask_for_advantage(cast.player, cast.margot, cast.corvin)
    assert prompted() == set()
    return requests.grant_request(cast.other_player, asked.uid, cast.corvin)


def in_the_tray(cast):
    return cast.roll(5, 5, seat=cast.dean, ally=cast.corvin)


@pytest.mark.parametrize("advantage", [given, granted, in_the_tray])
def test_h2_both_players_are_prompted_until_the_advantage_is_undone(cast, advantage):
    card = advantage(cast)
    prompts = [cast.url("flashback", card.uid, uid) for uid in (cast.margot, cast.corvin)]
    for seat, own in (
        (cast.player, prompts[:1]),
        (cast.other_player, prompts[1:]),
        (cast.dean, []),
    ):
        assert [each for each in prompts if each in page(cast, seat)] == own
    assert "To answer" not in page(cast, cast.dean)
    with rolled_back():
        assert_survives_export(cast.dean)
    undo_last(cast)
    assert prompted() == set()


def test_h2_a_flashback_is_posted_in_the_scholars_voice(cast):
    card = given(cast)
    tap(cast, cast.player, "flashback", card.uid, cast.margot, text="The boathouse.\nHe laughed.")
    post = state_now(newest_card(cast))
    assert (post.text, post.spoken_as.name) == (
        "*Flashback.* The boathouse.\nHe laughed.",
        "Margot",
    )
    assert prompted() == {cast.corvin}
    with pytest.raises(Refusal, match="do not play"):
        answer_flashback(cast.player, card.uid, cast.corvin, "Mine")


def test_h2_one_told_aloud_posts_nothing_and_leaves_the_page(cast):
    card, since = given(cast), cast.revision
    for _ in range(2):
        tap(cast, cast.player, "flashback", card.uid, cast.margot, aloud="on")
    assert (newest_card(cast), prompted()) == (card, {cast.corvin})
    sent = news(cast, cast.player, since)
    assert ('id="waiting"' in sent, "a flashback" in sent) == (True, False)


def test_h2_the_prompt_outlasts_the_roll_but_not_the_scene(cast):
    card = granted(cast)
    cast.roll(5, 5)
    assert prompted() == {cast.margot, cast.corvin}
    begin_scene(cast.dean)
    assert prompted() == set()
    answer_flashback(cast.player, card.uid, cast.margot, "Typed slowly.")
    assert "Typed slowly." in state_now(newest_card(cast)).text


def test_h2_a_scholar_with_no_player_is_not_prompted(cast):
    extra = roster.make_scholar(cast.dean, "Ysolde", own=False).uid
    requests.give_advantage(cast.dean, extra, cast.margot)
    assert prompted() == {cast.margot}

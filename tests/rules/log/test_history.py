import pytest

from campaigns.log import actions as log
from campaigns.log.actions import reveal_roll
from campaigns.story.posts import actions as posts
from campaigns.x_card import actions as x_card
from rules.engine.dice import ScriptedDice
from rules.engine.refusal import Refusal
from rules.log.cards import card_for
from rules.log.history import log_page, visible_cards
from rules.log.recording import AlreadyDone
from rules.models import Entry, Table
from sheets.ink.deal import actions as deal
from sheets.ink.sheet import tracks
from tests.support.cast import client_for


def test_pages_have_no_gaps_or_repeats_while_the_log_grows(cast):
    for number in range(70):
        posts.say(cast.player, f"Remark {number}")
        posts.whisper(cast.other_player, "Not for Pat")
    expected = list(visible_cards(cast.player).order_by("-position").values_list("uid", flat=True))
    seen, page = [], log_page(cast.player)
    while True:
        seen += [card.uid for card in page.cards]
        posts.say(cast.dean, "Meanwhile")
        if page.before is None:
            break
        page = log_page(cast.player, page.before)
    assert seen == expected
    assert len(seen) > 70


def test_a_whisper_is_for_its_player_and_is_covered_on_the_deans_screen(cast):
    for card in (
        posts.whisper(cast.player, "The key"),
        posts.whisper(cast.dean, "The key", cast.player.uid),
    ):
        assert card_for(cast.player, card).state.text == "The key"
        assert card_for(cast.other_player, card, peek=True) is None
        assert card_for(cast.screen, card, peek=True) is None
        assert "The key" not in repr(card_for(cast.dean, card))
        assert card_for(cast.dean, card, peek=True).state.text == "The key"


def test_a_whisper_cannot_be_revealed(cast):
    with pytest.raises(Refusal, match="Only a roll"):
        reveal_roll(cast.dean, posts.whisper(cast.player, "The key").uid)


def test_a_revealed_roll_joins_the_top_of_the_log(cast):
    secret = log.roll_dice(cast.dean, "d100", ScriptedDice(62), secret=True)
    posts.say(cast.player, "Well?")
    assert secret.uid not in [card.uid for card in log_page(cast.player).cards]
    reveal_roll(cast.dean, secret.uid)
    assert log_page(cast.player).cards[0].state.headline == "The Dean rolls d100: 62"


def test_undoing_a_secret_roll_tells_the_players_nothing(cast):
    before = log_page(cast.player)
    cast.undo(log.roll_dice(cast.dean, "d100", ScriptedDice(62), secret=True))
    assert log_page(cast.player) == before


def test_z8_x_card_pauses_until_the_dean_lifts_it_and_records_no_author(cast):
    x_card.raise_x_card(cast.player)
    assert Entry.objects.latest("pk").seat is None
    with pytest.raises(Refusal, match="Only the Dean"):
        x_card.lift_x_card(cast.player)
    assert Table.objects.get(pk=cast.table.pk).paused
    x_card.lift_x_card(cast.dean)
    assert not Table.objects.get(pk=cast.table.pk).paused


def test_a_repeated_tap_acts_once_and_two_taps_act_twice(cast):
    cast.player.idempotency_key = "first"
    card = cast.roll(5)
    with pytest.raises(AlreadyDone) as repeat:
        cast.roll(9)
    assert repeat.value.card == card
    cast.player.idempotency_key = "second"
    assert cast.roll(9) != card


def test_a_tap_that_changed_nothing_is_not_acted_on_later(cast):
    cast.player.idempotency_key = "first"
    tracks.set_track(cast.player, cast.margot, "stress", 0)
    deal.deal_stress(cast.dean, cast.margot, 3)
    with pytest.raises(AlreadyDone):
        tracks.set_track(cast.player, cast.margot, "stress", 0)


def test_an_undone_remark_is_not_repeated_anywhere(cast):
    card = posts.say(cast.player, "Meant as a whisper")
    cast.undo(card, cast.player)
    other = client_for(cast.other_player)
    for url in (cast.url("play", cast.corvin), cast.url("card", card.uid)):
        page = other.get(url).text
        assert ("Undone" in page, "Meant as" in page) == (True, False)

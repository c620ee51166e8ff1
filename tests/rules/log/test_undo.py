import pytest

from campaigns.access import actions as access
from campaigns.log import actions as log
from rules.engine.dice import ScriptedDice
from rules.engine.ink.rolls.spec import AdditionalEffect
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Card, Entry, Offer, Seat, Table
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.house_rules import actions as house_rules
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import actions as sheet
from sheets.ink.sheet import tracks
from sheets.ink.table import switches_at
from sheets.models import Scholar
from tests.support.cast import character_state, client_for, state_of


def last_card(cast):
    return Card.objects.filter(table=cast.table).latest("position")


def test_undo_appends_and_reaches_past_unrelated_entries(cast):
    wrong = deal.deal_stress(cast.dean, cast.margot, 2)
    log.roll_dice(cast.other_player, "d6", ScriptedDice(3))
    tracks.set_track(cast.player, cast.margot, "rest", 4)
    entries = list(Entry.objects.order_by("pk").values())
    cast.undo(wrong)
    assert (character_state(cast.margot).stress, character_state(cast.margot).rest) == (0, 4)
    assert list(Entry.objects.order_by("pk").values())[:-1] == entries


def test_undo_names_a_later_entry_that_wrote_the_same_field(cast):
    first = deal.deal_stress(cast.dean, cast.margot, 2)
    second = tracks.set_track(cast.player, cast.margot, "stress", 3)
    with pytest.raises(Refusal, match="First undo: Margot marks 1 Stress"):
        cast.undo(first)
    cast.undo(second, cast.player)
    cast.undo(first)
    assert character_state(cast.margot).stress == 0


def test_undo_names_a_later_entry_that_used_what_it_made(cast):
    skill = sheet.add_skill(cast.dean, cast.margot, "Pistols")
    added = last_card(cast)
    cast.roll(5, 2, skill=skill.uid)
    with pytest.raises(Refusal, match="First undo: Margot tests Pistols"):
        cast.undo(added)


def test_only_the_dean_undoes_a_roll_and_its_dice_stay_in_the_log(cast):
    before = character_state(cast.margot)
    card = cast.roll(1, 3, push=True)
    cast.corvin_rolls(2, helps=card.uid)
    amending.spend_serendipity(cast.player, card.uid)
    with pytest.raises(Refusal, match="Only the Dean"):
        cast.undo(card, cast.player)
    cast.undo(card)
    assert (character_state(cast.margot), character_state(cast.corvin).stress) == (before, 0)
    assert not Offer.objects.filter(removed=False)
    page = client_for(cast.player).get(cast.url("play", cast.margot)).text
    assert page.count('class="entry undone"') == 2
    assert "d4 showing 3" in page


def test_only_the_dean_undoes_an_effect_which_is_then_owed_again(cast):
    card = cast.roll(10, 1)
    amending.choose_effect(cast.player, card.uid, AdditionalEffect.MOMENTUM)
    with pytest.raises(Refusal, match="Only the Dean"):
        cast.undo(card, cast.player, revision=cast.revision)
    cast.undo(card, revision=cast.revision)
    assert (character_state(cast.margot).bank, state_of(card).roll.owes_effect) == ((), True)
    assert Offer.objects.filter(removed=False).count() == 1


def test_undoing_a_test_returns_the_help_that_it_used(cast):
    cast.corvin_rolls(7, helps=cast.margot)
    cast.undo(cast.roll(5))
    assert state_of(cast.roll(6)).verdict == "7, Success"


def test_a_player_cannot_undo_the_deans_deal(cast):
    with pytest.raises(Refusal, match="Only the Dean"):
        cast.undo(deal.deal_stress(cast.dean, cast.margot, 2), cast.player)


def test_an_entry_is_undone_once(cast):
    card = deal.deal_stress(cast.dean, cast.margot, 2)
    cast.undo(card)
    with pytest.raises(AlreadyDone):
        cast.undo(card)
    with pytest.raises(Refusal, match="cannot be undone"):
        cast.undo(last_card(cast))


def test_undo_leaves_no_track_out_of_bounds(cast):
    cast.set(cast.margot, stress=9)
    cleared = cast.set(cast.margot, stress=2)
    cast.set(cast.margot, max_stress=5)
    with pytest.raises(Refusal, match="more Stress than slots"):
        cast.undo(cleared)


def test_switches_loans_and_removals_can_be_undone(cast):
    for act in (
        lambda: house_rules.set_switch(cast.dean, "helpers", "any"),
        lambda: roster.hand_over_scholar(cast.dean, cast.margot, cast.other_player.uid),
        lambda: roster.remove_scholar(cast.dean, cast.margot),
        lambda: access.remove_member(cast.dean, cast.player.uid),
    ):
        act()
        cast.undo(last_card(cast))
    margot = Scholar.objects.get(uid=cast.margot)
    assert switches_at(Table.objects.get(pk=cast.table.pk)).helpers == "one"
    assert (margot.player, margot.removed) == (cast.player, False)
    assert not Seat.objects.get(pk=cast.player.pk).removed


def test_undo_cannot_leave_the_table_with_no_dean(cast):
    access.set_role(cast.dean, cast.player.uid, co_dean=True)
    promoted = last_card(cast)
    access.set_role(cast.dean, cast.dean.uid, co_dean=False)
    with pytest.raises(Refusal, match="no Dean"):
        cast.undo(promoted, Seat.objects.get(pk=cast.player.pk))


def test_h4_undo_does_not_take_stress_below_the_curse(cast):
    cast.set(cast.margot, serendipity=1)
    marked = tracks.set_track(cast.player, cast.margot, "stress", 10)
    amending.spend_serendipity(cast.player, cast.roll(2).uid)
    with pytest.raises(Refusal, match="since been Cursed"):
        cast.undo(marked, cast.player)

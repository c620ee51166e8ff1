import pytest

from campaigns.actions import seating
from rules.actions import table, talk
from rules.engine.claims import Effect
from rules.engine.dice import ScriptedDice
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Offer, Seat, Table
from rules.recording import AlreadyDone
from sheets.actions import amending, dealing, editing, numbers, scholars
from sheets.models import Scholar
from tests.cast import browser_of, standing, state_of


def last_card(cast):
    return Card.objects.filter(table=cast.table).latest("position")


def test_undo_appends_and_reaches_past_unrelated_entries(cast):
    wrong = dealing.deal_stress(cast.dean, cast.margot, 2)
    talk.roll_dice(cast.other_player, "d6", ScriptedDice(3))
    numbers.set_number(cast.player, cast.margot, "rest", 4)
    entries = list(Entry.objects.order_by("pk").values())
    cast.undo(wrong)
    assert (standing(cast.margot).stress, standing(cast.margot).rest) == (0, 4)
    assert list(Entry.objects.order_by("pk").values())[:-1] == entries


def test_undo_names_a_later_entry_that_wrote_the_same_field(cast):
    first = dealing.deal_stress(cast.dean, cast.margot, 2)
    second = numbers.set_number(cast.player, cast.margot, "stress", 3)
    with pytest.raises(Refusal, match="First undo: Margot marks 1 Stress"):
        cast.undo(first)
    cast.undo(second, cast.player)
    cast.undo(first)
    assert standing(cast.margot).stress == 0


def test_undo_names_a_later_entry_that_used_what_it_made(cast):
    skill = editing.add_skill(cast.dean, cast.margot, "Pistols")
    added = last_card(cast)
    cast.roll(5, 2, skill=skill.uid)
    with pytest.raises(Refusal, match="First undo: Margot tests Pistols"):
        cast.undo(added)


def test_only_the_dean_undoes_a_roll_and_its_dice_stay_in_the_log(cast):
    before = standing(cast.margot)
    card = cast.roll(1, 3, push=True)
    cast.corvin_rolls(2, helps=card.uid)
    amending.spend_serendipity(cast.player, card.uid)
    with pytest.raises(Refusal, match="Only the Dean"):
        cast.undo(card, cast.player)
    cast.undo(card)
    assert (standing(cast.margot), standing(cast.corvin).stress) == (before, 0)
    assert not Offer.objects.filter(removed=False)
    page = browser_of(cast.player).get(cast.url("play", cast.margot)).text
    assert page.count('class="entry undone"') == 2
    assert "d4 showing 3" in page


def test_only_the_dean_undoes_an_effect_which_is_then_owed_again(cast):
    card = cast.roll(10, 1)
    amending.choose_effect(cast.player, card.uid, Effect.MOMENTUM)
    with pytest.raises(Refusal, match="Only the Dean"):
        cast.undo(card, cast.player, revision=cast.revision)
    cast.undo(card, revision=cast.revision)
    assert (standing(cast.margot).bank, state_of(card).roll.owes_effect) == ((), True)
    assert Offer.objects.filter(removed=False).count() == 1


def test_undoing_a_test_returns_the_help_that_it_used(cast):
    cast.corvin_rolls(7, helps=cast.margot)
    cast.undo(cast.roll(5))
    assert state_of(cast.roll(6)).verdict == "7, Success"


def test_a_player_cannot_undo_the_deans_deal(cast):
    with pytest.raises(Refusal, match="Only the Dean"):
        cast.undo(dealing.deal_stress(cast.dean, cast.margot, 2), cast.player)


def test_an_entry_is_undone_once(cast):
    card = dealing.deal_stress(cast.dean, cast.margot, 2)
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
        lambda: table.set_switch(cast.dean, "helpers", "any"),
        lambda: scholars.hand_over_scholar(cast.dean, cast.margot, cast.other_player.uid),
        lambda: scholars.remove_scholar(cast.dean, cast.margot),
        lambda: seating.remove_member(cast.dean, cast.player.uid),
    ):
        act()
        cast.undo(last_card(cast))
    margot = Scholar.objects.get(uid=cast.margot)
    assert Table.objects.get(pk=cast.table.pk).switches.helpers == "one"
    assert (margot.player, margot.removed) == (cast.player, False)
    assert not Seat.objects.get(pk=cast.player.pk).removed


def test_undo_cannot_leave_the_table_with_no_dean(cast):
    seating.set_role(cast.dean, cast.player.uid, co_dean=True)
    promoted = last_card(cast)
    seating.set_role(cast.dean, cast.dean.uid, co_dean=False)
    with pytest.raises(Refusal, match="no Dean"):
        cast.undo(promoted, Seat.objects.get(pk=cast.player.pk))


def test_h4_undo_does_not_take_stress_below_the_curse(cast):
    cast.set(cast.margot, serendipity=1)
    marked = numbers.set_number(cast.player, cast.margot, "stress", 10)
    amending.spend_serendipity(cast.player, cast.roll(2).uid)
    with pytest.raises(Refusal, match="since been Cursed"):
        cast.undo(marked, cast.player)

import pytest

from campaigns.actions import writing
from rules.engine.refusal import Refusal
from rules.models import Entry
from sheets.actions import dealing, numbers, scholars
from sheets.cards import Dealt, Tested
from sheets.models import Scholar
from tests.cast import browser_of, standing, terms


def notes(cast):
    return Scholar.objects.get(uid=cast.margot).notes


def test_prose_saves_with_no_log_entry(cast):
    entries, revision = Entry.objects.count(), cast.revision
    writing.rewrite(cast.player, cast.margot, "notes", "A key\r\nA candle", seen="")
    assert (notes(cast), Entry.objects.count()) == ("A key\nA candle", entries)
    assert cast.revision == revision + 1


def test_a_pasted_name_becomes_one_line(cast):
    name = writing.rewrite(cast.player, cast.margot, "name", " Margot\r\n\tVane ", seen="Margot")
    assert name == "Margot Vane"


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [
        ("name", "  ", "cannot be empty"),
        ("name", "x" * 61, "room for 60"),
        ("notes", "a\0b", "Null characters"),
        ("serendipity", "4", "cannot be rewritten"),
    ],
)
def test_bad_prose_is_refused(cast, field, text, reason):
    with pytest.raises(Refusal, match=reason):
        writing.rewrite(cast.player, cast.margot, field, text, seen="")


def test_h2_the_ally_can_write_the_flashback_and_nobody_else(cast):
    with pytest.raises(Refusal, match="no longer yours"):
        writing.rewrite(cast.other_player, cast.roll(3).uid, "words", "Not mine", seen="")
    card = cast.roll(3, 8, seat=cast.dean, ally=cast.corvin)
    assert card.kind == Tested.kind
    assert writing.rewrite(cast.other_player, card.uid, "words", "Tuesday", seen="") == "Tuesday"


def test_the_dean_sets_any_number_with_a_logged_reason(cast):
    card = numbers.set_number(cast.dean, cast.margot, "serendipity", 2, "From the paper sheet")
    assert card.state["details"] == ["Serendipity 4 → 2", "From the paper sheet"]


def test_dealt_stress_goes_through_aegis_and_notes_what_did_not_fit(cast):
    cast.set(cast.margot, stress=8)
    numbers.give_aegis(cast.dean, cast.margot)
    card = dealing.deal_stress(cast.dean, cast.margot, 5, "A ward")
    assert terms(card) == [("A ward", 5), ("Aegis", -1), ("Does not fit", -2)]
    assert "Stress 8 → 10, Maxed" in Dealt.of(card).headline


def test_a_loan_lets_both_act_until_it_ends(cast):
    scholars.lend_scholar(cast.dean, cast.margot, cast.other_player.uid)
    numbers.set_number(cast.other_player, cast.margot, "stress", 1)
    numbers.set_number(cast.player, cast.margot, "rest", 9)
    scholars.lend_scholar(cast.dean, cast.margot, "")
    with pytest.raises(Refusal, match="do not play Margot"):
        numbers.set_number(cast.other_player, cast.margot, "stress", 2)
    assert (standing(cast.margot).stress, standing(cast.margot).rest) == (1, 9)


def test_handing_over_ends_the_first_players_say(cast):
    tap = numbers.set_number(cast.player, cast.margot, "stress", 1)
    scholars.hand_over_scholar(cast.dean, cast.margot, cast.other_player.uid)
    with pytest.raises(Refusal, match="do not play Margot"):
        cast.roll(5)
    with pytest.raises(Refusal, match="Only the Dean"):
        cast.undo(tap, cast.player)


def test_a_borrower_neither_reads_nor_writes_the_notes(cast):
    writing.rewrite(cast.player, cast.margot, "notes", "I did it", seen="")
    scholars.lend_scholar(cast.dean, cast.margot, cast.other_player.uid)
    page = browser_of(cast.other_player).get(cast.url("play", cast.margot)).text
    assert ("Rhetoric" in page, "I did it" in page) == (True, False)
    with pytest.raises(Refusal, match="no longer yours"):
        writing.rewrite(cast.other_player, cast.margot, "notes", "", seen="")


def test_quick_taps_on_ones_own_track_all_count(cast):
    for value in (3, 4):
        numbers.set_number(cast.player, cast.margot, "stress", value, seen=0)
    assert standing(cast.margot).stress == 4

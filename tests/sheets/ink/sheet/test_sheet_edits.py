import pytest

from campaigns.autosave import actions as autosave
from rules.engine.refusal import Refusal
from rules.models import EditConflict, Entry
from sheets.ink.deal import actions as deal
from sheets.ink.log.cards import DealCard, RollCard
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import actions as sheet
from sheets.ink.sheet import tracks
from sheets.models import Scholar
from tests.support.cast import character_state, client_for, harm_terms

pytestmark = pytest.mark.postgres


def notes(cast):
    return Scholar.objects.get(uid=cast.margot).notes


def test_prose_saves_with_no_log_entry(cast):
    entries, revision = Entry.objects.count(), cast.revision
    autosave.save_text(cast.player, cast.margot, "notes", "A key\r\nA candle", seen="")
    assert (notes(cast), Entry.objects.count()) == ("A key\nA candle", entries)
    assert cast.revision == revision + 1


def test_a_pasted_name_becomes_one_line(cast):
    name = autosave.save_text(
        cast.player, cast.margot, "name", " Margot\r\n\tVane ", seen="Margot"
    ).row.name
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
        autosave.save_text(cast.player, cast.margot, field, text, seen="")


def test_h2_the_ally_can_write_the_flashback_and_nobody_else(cast):
    with pytest.raises(Refusal, match="no longer yours"):
        autosave.save_text(cast.other_player, cast.roll(3).uid, "words", "Not mine", seen="")
    card = cast.roll(3, 8, seat=cast.dean, ally=cast.corvin)
    assert card.kind == RollCard.kind
    saved = autosave.save_text(cast.other_player, card.uid, "words", "Tuesday", seen="")
    assert saved.row.words == "Tuesday"


def test_the_dean_sets_any_number_with_a_logged_reason(cast):
    card = tracks.set_track(cast.dean, cast.margot, "serendipity", 2, "From the paper sheet")
    assert card.state["details"] == ["Serendipity 4 → 2", "From the paper sheet"]


def test_dealt_stress_goes_through_aegis_and_notes_what_did_not_fit(cast):
    cast.set(cast.margot, stress=8)
    tracks.give_aegis(cast.dean, cast.margot)
    card = deal.deal_stress(cast.dean, cast.margot, 5, "A ward")
    assert harm_terms(card) == [("A ward", 5), ("Aegis", -1), ("Does not fit", -2)]
    assert "Stress 8 → 10, Maxed" in DealCard.of(card).headline


def test_a_loan_lets_both_act_until_it_ends(cast):
    roster.lend_scholar(cast.dean, cast.margot, cast.other_player.uid)
    tracks.set_track(cast.other_player, cast.margot, "stress", 1)
    tracks.set_track(cast.player, cast.margot, "rest", 9)
    roster.lend_scholar(cast.dean, cast.margot, "")
    with pytest.raises(Refusal, match="do not play Margot"):
        tracks.set_track(cast.other_player, cast.margot, "stress", 2)
    assert (character_state(cast.margot).stress, character_state(cast.margot).rest) == (1, 9)


def test_handing_over_ends_the_first_players_say(cast):
    tap = tracks.set_track(cast.player, cast.margot, "stress", 1)
    roster.hand_over_scholar(cast.dean, cast.margot, cast.other_player.uid)
    with pytest.raises(Refusal, match="do not play Margot"):
        cast.roll(5)
    with pytest.raises(Refusal, match="Only the Dean"):
        cast.undo(tap, cast.player)


def test_a_borrower_neither_reads_nor_writes_the_notes(cast):
    autosave.save_text(cast.player, cast.margot, "notes", "I did it", seen="")
    roster.lend_scholar(cast.dean, cast.margot, cast.other_player.uid)
    page = client_for(cast.other_player).get(cast.url("play", cast.margot)).text
    assert ("Rhetoric" in page, "I did it" in page) == (True, False)
    with pytest.raises(Refusal, match="no longer yours"):
        autosave.save_text(cast.other_player, cast.margot, "notes", "", seen="")


def test_an_empty_item_note_is_shown_only_while_it_has_an_edit_conflict(cast):
    def page():
        return client_for(cast.player).get(cast.url("play", cast.margot)).text

    item = sheet.add_item(cast.player, cast.margot, "A lantern").uid
    assert f'id="{item}-note"' not in page()
    for seat, note in ((cast.dean, "Cracked glass"), (cast.player, "Borrowed")):
        autosave.save_text(seat, item, "note", note, seen="")
    assert autosave.save_text(cast.player, item, "note", "", seen="Borrowed").row.note == ""
    assert f'id="rival-{EditConflict.objects.get().uid}"' in page()
    assert "<mark>Cracked glass</mark>" in page()


def test_quick_taps_on_ones_own_track_all_count(cast):
    for value in (3, 4):
        tracks.set_track(cast.player, cast.margot, "stress", value, seen=0)
    assert character_state(cast.margot).stress == 4


def test_every_step_on_a_track_counts_whatever_the_page_showed(cast):
    player, stale = client_for(cast.player), {"Seen-Revision": str(cast.revision)}
    cast.set(cast.margot, stress=2)
    for by in (1, 1, -1):
        step = {"track": "stress", "value": by, "is_step": "on"}
        assert player.post(cast.url("number", cast.margot), step, headers=stale).status_code == 200
    assert character_state(cast.margot).stress == 3

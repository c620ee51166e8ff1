"""Recaps, past sessions and session zero."""

import random
import re

import pytest
from django.test import Client

from campaigns.autosave import actions as autosave
from campaigns.chronicle.people.bond_graph import bond_graph_of
from campaigns.games.interface import game_of
from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import slot_answers
from campaigns.models import Boundary, SessionEnd
from campaigns.sessions import actions as sessions
from rules.engine.ink.inquiries import InquiryKind
from rules.engine.ink.rolls.spec import RollAnswer
from rules.engine.refusal import Refusal
from rules.models import Entry, Table
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.debts import actions as debts
from sheets.ink.making import actions as making
from sheets.ink.roster import actions as roster
from sheets.models import Scholar
from tests.support.cast import client_for
from tests.support.setups.chronicle_pages import reload_table


def test_a_recap_is_drafted_from_what_really_happened(cast):
    making.choose(cast.player, cast.margot, "flaw", "cannot-lie")
    sessions.start_session(cast.dean)
    making.choose(cast.other_player, cast.corvin, "flaw", "cannot-lie")
    kept = cast.roll(8, 1, skill=cast.rhetoric)
    sessions.set_kept_for_recap(cast.other_player, kept.uid, kept=True)
    autosave.save_text(cast.player, kept.uid, "words", "She *talks* her way in", seen="")
    cast.undo(deal.deal_stain(cast.dean, cast.corvin, "blood_stain", 5))
    deal.deal_stain(cast.dean, cast.margot, "blood_stain", 5)
    debts.call_in_debt(
        cast.dean,
        debts.record_debt(cast.player, cast.margot, "The Bursar", "Battels", owes=True).uid,
    )
    resist = cast.roll(2, ask=cast.hit(cast.foe(competence=5), cast.margot, 3).uid)
    amending.answer(cast.player, resist.uid, RollAnswer.TAKE, "Hounds")
    mystery = inquiries.open_inquiry(cast.dean, InquiryKind.MYSTERY, "Who?")
    slot_answers.answer_slot(cast.dean, mystery.slots.get(number=2).uid, "A ledger")
    roster.set_scholar_fate(cast.dean, cast.corvin, Scholar.Fate.DEAD)

    recap = sessions.end_session(cast.dean, award=1)
    assert recap.text.splitlines() == [
        r"Margot: She \*talks\* her way in",
        "",
        "- The Scholars fought [[Ink Hound]].",
        "- **Who?** The Motive: A ledger",
        "- Margot came to owe [[The Bursar]]: Battels.",
        "- [[The Bursar]] called in Margot’s Debt.",
        "- Margot gained the Flaw Hounds.",
        "- Margot took a Blood Mark, and now bears 1.",
        "- Corvin died.",
    ]
    assert SessionEnd.objects.get().tracks == {cast.margot: [6, 5, 0]}
    assert [end.what for end in game_of(cast.table).loose_ends(reload_table(cast))] == [
        "The fight is unfinished",
        "Margot owes The Bursar",
        "Who?",
    ]
    assert sessions.start_session(cast.dean) == recap
    assert "Previously…" in Client().get(f"/tv/{cast.campaign.screen_key}/").text


def test_a_scholar_made_by_chance_is_no_part_of_the_recap(cast):
    sessions.start_session(cast.dean)
    making.make_random_scholar(cast.player, random.Random(1))
    assert sessions.end_session(cast.dean).text.startswith("Nothing was kept")


def test_the_log_filters_by_session_scholar_kind_and_result(cast):
    cast.roll(3)
    sessions.start_session(cast.dean)
    cast.roll(8)
    cast.corvin_rolls(2)
    sessions.set_kept_for_recap(
        cast.player, cast.foe_attacks(cast.foe(), cast.margot, 4).uid, kept=True
    )

    def totals(**chosen):
        page = client_for(cast.player).get(cast.url("whole_log"), chosen).text
        return [int(total) for total in re.findall(r'class="mark"><b>(\d+)', page)]

    assert (totals(), totals(session=0), totals(session=1)) == ([4, 2, 8, 3], [3], [4, 2, 8])
    assert (totals(scholar=cast.margot), totals(kind="note"), totals(kept="on")) == (
        [4, 8, 3],
        [],
        [4],
    )
    assert (totals(result="Success"), totals(q="corvin", result="Failure")) == ([8], [2])


def test_z8_a_boundary_has_no_author_and_no_entry(cast):
    entries = Entry.objects.count()
    for seat, text in ((cast.player, "Spiders"), (cast.other_player, "Drowning")):
        sessions.add_boundary(seat, Boundary.Kind.LINE, text)
    assert Entry.objects.count() == entries
    assert {field.name for field in Boundary._meta.fields} == {
        "id",
        "table",
        "uid",
        "removed",
        "revision",
        "kind",
        "text",
    }
    page = client_for(cast.dean).get(cast.url("session_zero")).text
    assert page.index("Drowning") < page.index("Spiders")
    assert "Margot is still a draft" in page
    assert "Spiders" not in Client().get(f"/join/{cast.campaign.invite_key}/").text


def test_the_web_has_an_arrow_for_each_debt_even_both_ways(cast):
    for owes in (True, False):
        debts.record_debt(cast.player, cast.margot, cast.corvin, "", owes=owes)
    debts.record_debt(cast.player, cast.margot, "The Bursar", "", owes=True)
    web = bond_graph_of(cast.table)
    assert [(n.name, n.is_scholar) for n in web.nodes] == [
        ("Margot", True),
        ("The Bursar", False),
        ("Corvin", True),
    ]
    assert len({arrow.path.split("Q")[1][:7] for arrow in web.arrows}) == 3


def test_no_session_begins_that_a_file_could_not_hold(cast):
    Table.objects.update(session=sessions.MAX_SESSIONS)
    with pytest.raises(Refusal, match="at most 5,000 sessions"):
        sessions.start_session(cast.dean)

"""What a sheet, its log entries and its paper copy say."""

import pytest

from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.refusal import Refusal
from rules.models import Entry
from rules.packs.ink.loading import starter
from sheets.ink.belongings import actions as belongings
from sheets.ink.making import actions as making
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import actions as sheet
from sheets.models import Scholar
from tests.support.cast import client_for

ORATOR = starter().scholar_class("orator")


def last_words(cast):
    return Entry.objects.filter(table=cast.table).latest("pk").summary


def test_a_class_change_says_what_it_took_and_gave_back(cast):
    first, second = ORATOR.skills[-2:]
    cast.choose("class", "orator")
    cast.choose("class_skill", first.key)
    cast.choose("kit", "0-0")
    making.spend_xp(cast.player, cast.margot, PurchaseKind.CLASS_SKILL, second.key)
    form = {"choice": "class", "key": "scribe"}
    reply = client_for(cast.player).post(cast.url("make", cast.margot), form)

    lost = f"Gives up {first.name}, {second.name}, {ORATOR.equipment[0][0].name} · XP 2 → 3"
    assert last_words(cast) == f"Class: Scribe · {lost}"
    assert f"<hx-notice>{lost}</hx-notice>" in reply.text


def test_a_choice_that_takes_only_itself_says_so_once(cast):
    cast.choose("class", "orator")
    cast.choose("class_skill", ORATOR.skills[-1].key, ORATOR.skills[-1].key)
    assert last_words(cast) == f"Drops {ORATOR.skills[-1].name}"


def test_a_lost_skill_is_named_even_if_the_new_name_ends_with_it(cast):
    making.invent_skill(cast.player, cast.margot, "Knots")
    making.invent_skill(cast.player, cast.margot, "Rope Knots")
    assert last_words(cast) == "Custom Skill: Rope Knots · Gives up Knots"
    making.invent_skill(cast.player, cast.margot, "Rope Knots")
    assert last_words(cast) == "Custom Skill: Rope Knots"


def test_m1_invented_flaws_count_among_the_two(cast):
    sheet.add_flaw(cast.player, cast.margot, "Vain")
    with pytest.raises(Refusal, match="starts with two Flaws"):
        sheet.add_flaw(cast.player, cast.margot, "Idle")
    sheet.add_flaw(cast.dean, cast.margot, "Haunted")
    making.set_draft(cast.player, cast.margot, draft=False)
    sheet.add_flaw(cast.player, cast.margot, "Idle")
    assert len(Scholar.objects.get(uid=cast.margot).flaws) == 4


@pytest.mark.parametrize("route", ["play", "print_sheet"])
def test_every_weapon_shows_its_magic_dice(cast, route):
    for name, dice in (("Sabre", (12,)), ("Bodkin", (4, 6))):
        belongings.set_magic(cast.player, sheet.add_item(cast.player, cast.margot, name).uid, dice)
    page = client_for(cast.player).get(cast.url(route, cast.margot)).text
    assert "Magic +d12" in page
    assert "Magic +d4 +d6" in page


def test_a_memorial_tells_the_pigmentations_that_were_taken(cast):
    taken, other = ORATOR.pigmentations[:2]
    cast.choose("class", "orator")
    pigmentations.take_pigmentation(cast.dean, cast.margot, taken.key, ruling=True)
    roster.set_scholar_fate(cast.dean, cast.margot, Scholar.Fate.DEAD)
    page = client_for(cast.player).get(cast.url("memorial", cast.margot)).text
    assert taken.text in page
    assert other.text not in page


def test_a_borrower_is_not_offered_retire(cast):
    roster.lend_scholar(cast.dean, cast.margot, cast.other_player.uid)
    owner, borrower = client_for(cast.player), client_for(cast.other_player)
    assert "Retire…" in owner.get(cast.url("play", cast.margot)).text
    assert "Retire…" not in borrower.get(cast.url("play", cast.margot)).text
    assert "only lent to you" in borrower.get(cast.url("fate", cast.margot)).text

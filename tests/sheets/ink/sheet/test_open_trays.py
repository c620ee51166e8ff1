"""A tray that was left open while someone else acted changes only what its person changed."""

from dataclasses import replace

import pytest

from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import slot_answers
from rules.engine.dice import ScriptedDice
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.inquiries import InquiryKind
from rules.engine.ink.rolls.spec import Bracket, Load, MuleItem, Tag
from rules.engine.salt import SaltPool
from rules.log.stale_taps import SeenRevision, StaleTap
from rules.models import Seat
from sheets.ink.belongings import actions as belongings
from sheets.ink.deal import actions as deal
from sheets.ink.fights import foes
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import actions as sheet
from sheets.models import Item, Price, Skill
from sheets.salt.rolling import actions as rolling
from sheets.salt.rolling import bloodsalt
from sheets.salt.sailors import making
from tests.support.cast import character_state, client_for
from tests.support.salt_cast import BLOOD, SALT, rolled, sailor


def looking(cast, seat):
    """The Seat on a second screen, which hears nothing from now on."""
    stale = Seat.objects.get(pk=seat.pk)
    stale.seen = SeenRevision(cast.revision)
    return stale


def rope(price):
    return MuleItem("Rope", Bracket.Cheap, price)


def test_two_changes_to_a_foe_both_stand_unless_they_clash(cast):
    hound = cast.foe()
    stale = looking(cast, cast.dean)
    foes.change_foe(cast.dean, hound, "Old Hound", Figures(armor=5))
    foes.change_foe(stale, hound, "Ink Hound", Figures(attack_die=8))
    both = ("Old Hound", Figures(armor=5, attack_die=8))
    assert (character_state(hound).name, character_state(hound).figures) == both
    for name, figures in (("Ink Hound", Figures(armor=1)), ("Pup", Figures(competence=9))):
        with pytest.raises(StaleTap):
            foes.change_foe(stale, hound, name, figures)
    assert (character_state(hound).name, character_state(hound).figures) == both


def test_a_tap_on_a_foes_track_does_not_wipe_out_harm(cast):
    hound = cast.foe()
    stale = looking(cast, cast.dean)
    deal.deal_stress(cast.dean, hound, 3, "")
    with pytest.raises(StaleTap, match="Stress had just been moved to 3"):
        foes.set_foe_track(stale, hound, "stress", 1)
    form = {"track": "stress", "value": 1, "seen": 0}
    harmed = cast.foe("Eel", armor=0)
    cast.attack(harmed, 7)
    assert client_for(cast.dean).post(cast.url("foe_number", harmed), form).status_code == 422


def test_a_skills_tags_are_ticked_without_undoing_its_new_die_or_other_tags(cast):
    stale = looking(cast, cast.player)
    sheet.change_skill(cast.dean, cast.rhetoric, 8, (Tag.SOCIAL, Tag.SEARCH))
    sheet.change_skill(stale, cast.rhetoric, 4, (Tag.DEFENSE,))
    skill = Skill.objects.get(uid=cast.rhetoric)
    assert (skill.die, set(skill.tags)) == (8, {Tag.SEARCH, Tag.DEFENSE, Tag.COMBAT})


def test_an_items_tray_leaves_alone_what_it_did_not_change(cast):
    uid = sheet.add_item(cast.player, cast.margot, "Sabre").uid
    stale = looking(cast, cast.player)
    belongings.set_magic(cast.dean, uid, (6,))
    belongings.set_magic(stale, uid, ())
    with pytest.raises(StaleTap):
        belongings.set_magic(stale, uid, (4,))
    assert Item.objects.get().damage_dice == [6]


def test_load_and_loans_are_not_changed_from_what_was_not_seen(cast):
    stale, third = looking(cast, cast.dean), cast.seat("Tam")
    belongings.set_load(cast.player, cast.margot, Load.HEAVY)
    roster.lend_scholar(cast.dean, cast.margot, cast.other_player.uid)
    with pytest.raises(StaleTap):
        belongings.set_load(stale, cast.margot, Load.LIGHT)
    with pytest.raises(StaleTap):
        roster.lend_scholar(stale, cast.margot, third.uid)


def test_nobody_pays_or_replaces_a_price_that_they_have_not_seen(cast):
    belongings.set_price(cast.dean, rope(3))
    player, dean = looking(cast, cast.player), looking(cast, cast.dean)
    belongings.set_price(cast.dean, rope(5))
    with pytest.raises(StaleTap, match="The price of Rope had just been moved to 5"):
        belongings.buy_item(player, cast.margot, rope(3))
    with pytest.raises(StaleTap):
        belongings.set_price(dean, rope(4))
    assert (Price.objects.get().amount, character_state(cast.margot).roaches) == (5, 100)


def test_a_slots_answer_is_not_replaced_unseen(cast):
    slot = inquiries.open_inquiry(cast.dean, InquiryKind.MYSTERY, "Who?").slots.get(number=2).uid
    slot_answers.answer_slot(cast.dean, slot, "Greed")
    stale = looking(cast, cast.dean)
    slot_answers.answer_slot(cast.dean, slot, "Envy")
    with pytest.raises(StaleTap, match="changed meanwhile"):
        slot_answers.answer_slot(stale, slot, "Greed, mostly", seen="found")


def test_a_sailors_number_is_not_replaced_unseen(ship):
    stale = looking(ship, ship.player)
    making.choose_number(ship.dean, ship.maren, 5)
    with pytest.raises(StaleTap, match="Maren’s number had just been moved to 5"):
        making.choose_number(stale, ship.maren, 3)
    assert sailor(ship.maren).number == 5


def test_two_amendments_of_a_salt_roll_both_stand(ship):
    card, hand = ship.roll(2), SaltPool(BLOOD)
    stale = looking(ship, ship.dean)
    rolling.amend(ship.dean, card.uid, replace(hand, prepared=True), ScriptedDice(3))
    rolling.amend(stale, card.uid, replace(hand, approach=SALT), ScriptedDice())
    assert rolled(card).roll.hand == SaltPool(SALT, prepared=True)


def test_a_bloodsalt_answer_is_not_replaced_unseen(ship):
    card = ship.roll(4)
    bloodsalt.ask(ship.player, card.uid, "Who lied?")
    stale = looking(ship, ship.dean)
    bloodsalt.answer(ship.dean, card.uid, "The cook.")
    with pytest.raises(StaleTap, match="The cook"):
        bloodsalt.answer(stale, card.uid, "The mate.")

"""Renaming a field never changes the key that it has in cards, columns and files."""

import json

from rules.engine.ink.character.status_effects import StatusEffect
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.rolls.spec import BankedBonus, BonusKind, Power, PowerKind, SpecialRoll
from sheets.ink.log.cards import AskCard
from sheets.models import Scholar, Talent
from tests.rules.engine.ink.test_card_upgraders import SAMPLES, load


def keys_in(stored):
    keys = set()
    json.loads(json.dumps(stored), object_hook=keys.update)
    return keys


def test_a_test_and_a_deal_have_the_keys_of_version_1_but_for_known_changes():
    first = keys_in([each["state"] for each in SAMPLES])
    now = keys_in([load(each["kind"], each["state"]).dump() for each in SAMPLES])
    assert first >= {"gift", "boon", "trial", "shifts", "drawn", "begun", "states", "holds", "user"}
    added = {"kind", "rule", "flat_rule", "lifted_by_rule", "gain_note", "version", "conditions"}
    assert now - first == added
    assert first - now == {"recovering"}


def test_an_ask_keeps_its_keys():
    card = AskCard((), False, special_roll=SpecialRoll.RESIST_DEBT)
    keys = "scholars everyone purpose skill penalty tags trial occasion details debt flaws"
    assert list(card.dump()) == keys.split()
    assert load("ask", card.dump()) == card


def test_a_bank_and_a_status_keep_their_keys():
    bank = (BankedBonus("b", "Aegis", kind=BonusKind.AEGIS),)
    statuses = (StatusEffect("s", "Cursed Stress", locked_stress=2),)
    stored = Scholar.fields_of(CharacterStats("m", "Margot", bank=bank, statuses=statuses))
    assert " ".join(stored["bank"][0]) == "key source amount boon condition giver day rule"
    keys = "key name lasts ends cause at_will armor holds out while_maxed ability condition"
    assert " ".join(stored["states"][0]) == keys


def test_a_power_keeps_its_keys():
    power = Power("p", "Marginalia", PowerKind.EXTRA_D10)
    stored = Talent.stored(power)
    assert " ".join(stored) == "key name gift amount tags cost limit automatic also"
    assert Talent(stored_power=stored).power == power

from dataclasses import replace

import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.strikes import Strike, Target, Weapon
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.magic.spells import Casting, Elements
from rules.engine.ink.rolls import banked_bonuses, help_and_advantage, roll
from rules.engine.ink.rolls.spec import (
    AdditionalEffect,
    BankedBonus,
    BonusKind,
    RollSpec,
    SpecialRoll,
)
from rules.engine.refusal import Refusal

DEFAULTS = Switches()
MARGOT, CORVIN = CharacterStats("margot", "Margot"), CharacterStats("corvin", "Corvin")
PARTY = {each.key: each for each in (MARGOT, CORVIN)}
SPELL = Casting("veil", "The Veil", Elements())
HELP = BankedBonus("help", "Help", 1, BonusKind.HELP)
ADVANTAGE = BankedBonus("ahead", "Advantage", kind=BonusKind.ADVANTAGE)


def attack(*targets):
    aimed = tuple(Target(key, key.title()) for key in targets)
    return Strike(MARGOT.named, 2, aimed, Weapon("knife", "Knife"))


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        (RollSpec(strike=attack("margot")), "Nobody attacks themselves"),
        (RollSpec(strike=attack("hound"), special_roll=SpecialRoll.MULE), "a test by itself"),
        (RollSpec(strike=attack("hound"), helps=CORVIN.named), "a test by itself"),
        (RollSpec(casting=SPELL, special_roll=SpecialRoll.RECOVERY), "a test by itself"),
        (RollSpec(casting=SPELL, helps=CORVIN.named), "a test by itself"),
        (RollSpec(strike=attack("hound", "porter")), "A weapon has one target"),
        (RollSpec(special_roll=SpecialRoll.RECOVERY, helps=CORVIN.named), "cannot also be Help"),
        (RollSpec(ally=CORVIN.named, banked=(ADVANTAGE,)), "Advantage only once"),
        (RollSpec(ally=MARGOT.named), "not from oneself"),
        (RollSpec(helps=MARGOT.named), "Nobody helps themselves"),
        (RollSpec(helps=CORVIN.named, banked=(HELP,)), "Nobody helps a Help"),
    ],
)
def test_a_spec_that_contradicts_itself_is_refused(spec, reason):
    with pytest.raises(Refusal, match=reason):
        roll.preview_costs(PARTY, "margot", spec, DEFAULTS)


def test_a_token_is_not_spent_on_what_is_already_a_triumph():
    made = roll.roll(PARTY, "roll", "margot", RollSpec(), ScriptedDice(10, 1), DEFAULTS)
    with pytest.raises(Refusal, match="already a Triumph"):
        roll.spend_token(made.party, made.roll)


def test_t4_only_a_triumph_gives_an_additional_effect():
    made = roll.roll(PARTY, "roll", "margot", RollSpec(), ScriptedDice(9), DEFAULTS)
    with pytest.raises(Refusal, match="Only a Triumph"):
        roll.choose_effect(made.party, made.roll, AdditionalEffect.AEGIS)


def test_advantage_is_not_given_ahead_to_oneself():
    with pytest.raises(Refusal, match="not from oneself"):
        help_and_advantage.give_advantage(MARGOT, MARGOT, "ahead")


def test_a_full_bank_takes_no_more_but_replaces_what_it_holds():
    held = tuple(BankedBonus(str(number), "Luck", 1) for number in range(banked_bonuses.BANK_SIZE))
    full = replace(MARGOT, bank=held)
    assert banked_bonuses.deposit(full, BankedBonus("0", "Luck", 2)).bank[-1].amount == 2
    with pytest.raises(Refusal, match="already has"):
        banked_bonuses.deposit(full, HELP)

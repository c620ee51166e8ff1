from dataclasses import replace

import pytest

from rules.engine import allies, bank, rolls
from rules.engine.claims import Banked, Boon, Claim, Effect, Trial
from rules.engine.dice import ScriptedDice
from rules.engine.refusal import Refusal
from rules.engine.spells import Casting, Elements
from rules.engine.strikes import Strike, Target, Weapon
from rules.engine.switches import Switches
from rules.engine.tracks import Standing

DEFAULTS = Switches()
MARGOT, CORVIN = Standing("margot", "Margot"), Standing("corvin", "Corvin")
PARTY = {each.key: each for each in (MARGOT, CORVIN)}
SPELL = Casting("veil", "The Veil", Elements())
HELP = Banked("help", "Help", 1, Boon.HELP)
ADVANTAGE = Banked("ahead", "Advantage", boon=Boon.ADVANTAGE)


def attack(*targets):
    aimed = tuple(Target(key, key.title()) for key in targets)
    return Strike(MARGOT.named, 2, aimed, Weapon("knife", "Knife"))


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        (Claim(strike=attack("margot")), "Nobody attacks themselves"),
        (Claim(strike=attack("hound"), trial=Trial.MULE), "a test by itself"),
        (Claim(strike=attack("hound"), helps=CORVIN.named), "a test by itself"),
        (Claim(casting=SPELL, trial=Trial.RECOVERY), "a test by itself"),
        (Claim(casting=SPELL, helps=CORVIN.named), "a test by itself"),
        (Claim(strike=attack("hound", "porter")), "A weapon has one target"),
        (Claim(trial=Trial.RECOVERY, helps=CORVIN.named), "cannot also be Help"),
        (Claim(ally=CORVIN.named, banked=(ADVANTAGE,)), "Advantage only once"),
        (Claim(ally=MARGOT.named), "not from oneself"),
        (Claim(helps=MARGOT.named), "Nobody helps themselves"),
        (Claim(helps=CORVIN.named, banked=(HELP,)), "Nobody helps a Help"),
    ],
)
def test_a_claim_that_contradicts_itself_is_refused(claim, reason):
    with pytest.raises(Refusal, match=reason):
        rolls.price(PARTY, "margot", claim, DEFAULTS)


def test_a_token_is_not_spent_on_what_is_already_a_triumph():
    made = rolls.roll(PARTY, "roll", "margot", Claim(), ScriptedDice(10, 1), DEFAULTS)
    with pytest.raises(Refusal, match="already a Triumph"):
        rolls.spend_token(made.party, made.roll)


def test_t4_only_a_triumph_gives_an_additional_effect():
    made = rolls.roll(PARTY, "roll", "margot", Claim(), ScriptedDice(9), DEFAULTS)
    with pytest.raises(Refusal, match="Only a Triumph"):
        rolls.choose_effect(made.party, made.roll, Effect.AEGIS)


def test_advantage_is_not_given_ahead_to_oneself():
    with pytest.raises(Refusal, match="not from oneself"):
        allies.give_advantage(MARGOT, MARGOT, "ahead")


def test_a_full_bank_takes_no_more_but_replaces_what_it_holds():
    held = tuple(Banked(str(number), "Luck", 1) for number in range(bank.BANK_SIZE))
    full = replace(MARGOT, bank=held)
    assert bank.deposit(full, Banked("0", "Luck", 2)).bank[-1].amount == 2
    with pytest.raises(Refusal, match="already has"):
        bank.deposit(full, HELP)

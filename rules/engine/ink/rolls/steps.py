"""The steps of a test: its costs, results and Additional Effect, in the order of rule T7."""

from collections.abc import Iterator
from functools import partial

from rules.engine.dice import ThrownDice
from rules.engine.ink.character import equipment, resting, tokens, tracks
from rules.engine.ink.character.stain_and_blood_marks import add_stain
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat import mark_stress
from rules.engine.ink.combat.mark_stress import StressResult
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls import banked_bonuses, special_rolls
from rules.engine.ink.rolls.breakdown import Band, RollBreakdown
from rules.engine.ink.rolls.consequence_diffs import AllStats, StepKind, require_present
from rules.engine.ink.rolls.consequences import RollStep, as_stress_result
from rules.engine.ink.rolls.dice_pool import PartRole
from rules.engine.ink.rolls.spec import (
    AdditionalEffect,
    BankedBonus,
    BonusKind,
    Cost,
    PowerKind,
    RollAnswer,
    RollSpec,
)

PUSH_STRESS = 1
ADVANTAGE_REST = 2
DEFENSE_REST = 1


def costs(
    scholar: str, spec: RollSpec, switches: Switches, thrown_dice: ThrownDice | None = None
) -> Iterator[RollStep]:
    if spec.is_defense:
        yield cost("defense", "Defending", scholar, Cost(rest=DEFENSE_REST), switches, thrown_dice)
    if spec.casting and (victim := spec.casting.victim):
        offered = Cost(spec.casting.sacrifice)
        key = f"sacrifice-{victim.key}-{offered.stress}"
        yield cost(key, "The sacrifice", victim.key, offered, switches, thrown_dice)
    if spec.push and (stress := _reduced_stress(PUSH_STRESS, spec)):
        yield cost("push", "Push", scholar, Cost(stress), switches, thrown_dice)
    for power in spec.powers:
        if power.cost:
            yield cost(f"power-{power.key}", power.name, scholar, power.cost, switches, thrown_dice)
    if spec.ally:
        spend = partial(tracks.spend_rest, cost=ADVANTAGE_REST)
        yield RollStep(f"advantage-{spec.ally.key}", "Advantage", spec.ally.key, spend)
    if spec.token:
        yield RollStep("token", "A Token", scholar, tokens.spend, late=True)
    for item in spec.banked:
        draw, kind = partial(banked_bonuses.withdraw, key=item.key), StepKind.BONUS_SPENT
        yield RollStep(f"draw-{item.key}", item.source, scholar, draw, late=True, kind=kind)


def cost(
    key: str, cause: str, who: str, price: Cost, switches: Switches, thrown_dice: ThrownDice | None
) -> RollStep:
    pay = partial(mark_stress.pay, cost=price, switches=switches, thrown_dice=thrown_dice)
    return RollStep(key, cause, who, partial(pay, purpose=key))


def after_costs(
    then: CharacterStats, spec: RollSpec, switches: Switches, thrown_dice: ThrownDice | None = None
) -> CharacterStats:
    """The Scholar's stats once costs are paid, which Depravity and a Recovery read (T7)."""
    for step in costs(then.key, spec, switches, thrown_dice):
        if step.scholar == then.key and not step.late:
            then = as_stress_result(step.apply(then)).after
    return then


def results(
    scholar: str,
    at_roll: AllStats,
    spec: RollSpec,
    breakdown: RollBreakdown,
    switches: Switches,
    thrown_dice: ThrownDice,
) -> Iterator[RollStep]:
    blood = partial(add_stain, track="blood_stain", amount=1, switches=switches)
    # S6: a Recovery is judged before any Curse that its Serendipity brings.
    if spec.is_recovery:
        then = require_present(at_roll, scholar)
        yield from _recovery(then, spec, breakdown.total, switches, thrown_dice)
    if spec.serendipity:
        spend, kind = tracks.spend_serendipity, StepKind.SERENDIPITY
        yield RollStep("serendipity", "Serendipity", scholar, spend, late=True, kind=kind)
    if spec.helps and breakdown.band is Band.FAILURE and _reduced_stress(1, spec):
        fail = partial(_fail_help, switches=switches, thrown_dice=thrown_dice)
        yield RollStep("failed-help", "Failed Help", scholar, fail)
    # B3: a first face of 1 on the Background's die gives Blood Stain. On a Flaw's die it does not.
    lines = (line for line in breakdown.lines if line.part.role is PartRole.BACKGROUND)
    if any(line.kept and line.kept.faces[0] == 1 for line in lines):
        yield RollStep("background-one", "The Background’s 1", scholar, blood)
    if spec.is_revel and spec.answer is RollAnswer.TAKE:
        yield RollStep("revel", "Revelling", scholar, blood, late=True)
    if price := special_rolls.price_paid(spec):
        pay = partial(equipment.pay, price=price)
        yield RollStep(f"pay-{price}", "Paid", scholar, pay, anchor="pay", late=True)


def additional_effect(
    key: str, scholar: str, spec: RollSpec, switches: Switches
) -> Iterator[RollStep]:
    if effect := spec.effect:
        take = partial(_take_effect, effect=effect, key=key, switches=switches)
        kind = StepKind.ADDITIONAL_EFFECT
        yield RollStep(f"effect-{effect}", effect.value, scholar, take, late=True, kind=kind)


def _recovery(
    then: CharacterStats, spec: RollSpec, total: int, switches: Switches, thrown_dice: ThrownDice
) -> Iterator[RollStep]:
    result = resting.recovery(after_costs(then, spec, switches, thrown_dice), total, switches)
    recover = partial(resting.recover, result=result, switches=switches)
    yield RollStep(f"recovery-{result.cleared}-{result.spent}", "Recovery", then.key, recover)
    if result.hormetic:
        grow = resting.add_hormetic_slots
        yield RollStep("hormetic", "A hormetic stressor", then.key, grow, kind=StepKind.HORMETIC)
    if result.stains:
        ink = partial(add_stain, track="ink_stain", amount=1, switches=switches)
        yield RollStep("revelry", "The revelry", then.key, ink)


def _reduced_stress(amount: int, spec: RollSpec) -> int:
    reduction = sum(power.amount for power in spec.powers_of_kind(PowerKind.LESS_STRESS))
    return max(amount - reduction, 0)


def _take_effect(
    scholar: CharacterStats, effect: AdditionalEffect, key: str, switches: Switches
) -> CharacterStats:
    match effect:
        case AdditionalEffect.SYCOPHANT:
            return tracks.clear_stress(scholar, 1, switches)
        case AdditionalEffect.MOMENTUM:
            momentum = BankedBonus(f"{key}-momentum", "Momentum", 1, rule="T4")
            return banked_bonuses.deposit(scholar, momentum)
        case AdditionalEffect.AEGIS:
            aegis = BankedBonus(f"{key}-aegis", "Aegis", 1, BonusKind.AEGIS)
            return banked_bonuses.deposit(scholar, aegis)
        case AdditionalEffect.STORY_TELL:
            return scholar


def _fail_help(
    scholar: CharacterStats, switches: Switches, thrown_dice: ThrownDice
) -> CharacterStats | StressResult:
    # H1: the Stress is a cost, dropped if the helper is Maxed.
    if scholar.maxed:
        return scholar
    return mark_stress.pay(scholar, Cost(1), switches, thrown_dice, "help")

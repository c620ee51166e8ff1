"""The steps of a test: its costs, results and Additional Effect, in the order of rule T7."""

from collections.abc import Iterator
from functools import partial

from rules.engine import bank, equipment, marking, resting, tokens, tracks, trials
from rules.engine.blood_and_ink import stain
from rules.engine.claims import Answer, Banked, Boon, Claim, Cost, Effect, Gift, Trial
from rules.engine.consequences import Step, marked
from rules.engine.dice import Cup
from rules.engine.differences import Standings, StepKind, present
from rules.engine.marking import Marked
from rules.engine.pool import Role
from rules.engine.switches import Switches
from rules.engine.tracks import Standing
from rules.engine.working import Band, Working

PUSH_STRESS = 1
ADVANTAGE_REST = 2
DEFENSE_REST = 1


def costs(
    scholar: str, claim: Claim, switches: Switches, thrown_dice: Cup | None = None
) -> Iterator[Step]:
    if claim.trial is Trial.DEFENSE:
        yield cost("defense", "Defending", scholar, Cost(rest=DEFENSE_REST), switches, thrown_dice)
    if claim.casting and (victim := claim.casting.victim):
        offered = Cost(claim.casting.sacrifice)
        key = f"sacrifice-{victim.key}-{offered.stress}"
        yield cost(key, "The sacrifice", victim.key, offered, switches, thrown_dice)
    if claim.push and (stress := _reduced_stress(PUSH_STRESS, claim)):
        yield cost("push", "Push", scholar, Cost(stress), switches, thrown_dice)
    for power in claim.powers:
        if power.cost:
            yield cost(f"power-{power.key}", power.name, scholar, power.cost, switches, thrown_dice)
    if claim.ally:
        spend = partial(tracks.spend_rest, cost=ADVANTAGE_REST)
        yield Step(f"advantage-{claim.ally.key}", "Advantage", claim.ally.key, spend)
    if claim.token:
        yield Step("token", "A Token", scholar, tokens.spend, late=True)
    for item in claim.banked:
        draw = partial(bank.withdraw, key=item.key)
        yield Step(
            f"draw-{item.key}", item.source, scholar, draw, late=True, kind=StepKind.BONUS_SPENT
        )


def cost(
    key: str, cause: str, who: str, price: Cost, switches: Switches, thrown_dice: Cup | None
) -> Step:
    return Step(
        key,
        cause,
        who,
        partial(marking.pay, cost=price, switches=switches, thrown_dice=thrown_dice, purpose=key),
    )


def after_costs(
    then: Standing, claim: Claim, switches: Switches, thrown_dice: Cup | None = None
) -> Standing:
    """The Scholar's state once costs are paid, which Depravity and a Recovery read (T7)."""
    for step in costs(then.key, claim, switches, thrown_dice):
        if step.scholar == then.key and not step.late:
            then = marked(step.apply(then)).after
    return then


def results(
    scholar: str,
    stood: Standings,
    claim: Claim,
    breakdown: Working,
    switches: Switches,
    thrown_dice: Cup,
) -> Iterator[Step]:
    blood = partial(stain, track="blood_stain", amount=1, switches=switches)
    # S6: a Recovery is judged before any Curse that its Serendipity brings.
    if claim.trial is Trial.RECOVERY:
        yield from _recovery(present(stood, scholar), claim, breakdown.total, switches, thrown_dice)
    if claim.serendipity:
        spend, kind = tracks.spend_serendipity, StepKind.SERENDIPITY
        yield Step("serendipity", "Serendipity", scholar, spend, late=True, kind=kind)
    if claim.helps and breakdown.band is Band.FAILURE and _reduced_stress(1, claim):
        yield Step(
            "failed-help",
            "Failed Help",
            scholar,
            partial(_fail_help, switches=switches, thrown_dice=thrown_dice),
        )
    # B3: the first face of the bonus die, and never of a Flaw's.
    lines = (line for line in breakdown.lines if line.part.role is Role.BACKGROUND)
    if any(line.kept and line.kept.faces[0] == 1 for line in lines):
        yield Step("background-one", "The Background’s 1", scholar, blood)
    if claim.trial is Trial.REVEL and claim.answer is Answer.TAKE:
        yield Step("revel", "Revelling", scholar, blood, late=True)
    if price := trials.price_paid(claim):
        pay = partial(equipment.pay, price=price)
        yield Step(f"pay-{price}", "Paid", scholar, pay, anchor="pay", late=True)


def additional_effect(key: str, scholar: str, claim: Claim, switches: Switches) -> Iterator[Step]:
    if effect := claim.effect:
        take = partial(_take_effect, effect=effect, key=key, switches=switches)
        kind = StepKind.ADDITIONAL_EFFECT
        yield Step(f"effect-{effect}", effect.value, scholar, take, late=True, kind=kind)


def _recovery(
    then: Standing, claim: Claim, total: int, switches: Switches, thrown_dice: Cup
) -> Iterator[Step]:
    result = resting.recovery(after_costs(then, claim, switches, thrown_dice), total, switches)
    recover = partial(resting.recover, result=result, switches=switches)
    yield Step(f"recovery-{result.cleared}-{result.spent}", "Recovery", then.key, recover)
    if result.hormetic:
        yield Step(
            "hormetic", "A hormetic stressor", then.key, resting.harden, kind=StepKind.HORMETIC
        )
    if result.stains:
        ink = partial(stain, track="ink_stain", amount=1, switches=switches)
        yield Step("revelry", "The revelry", then.key, ink)


def _reduced_stress(amount: int, claim: Claim) -> int:
    reduction = sum(power.amount for power in claim.powers if power.gift is Gift.LESS_STRESS)
    return max(amount - reduction, 0)


def _take_effect(scholar: Standing, effect: Effect, key: str, switches: Switches) -> Standing:
    match effect:
        case Effect.SYCOPHANT:
            return tracks.clear_stress(scholar, 1, switches)
        case Effect.MOMENTUM:
            return bank.deposit(scholar, Banked(f"{key}-momentum", "Momentum", 1, rule="T4"))
        case Effect.AEGIS:
            return bank.deposit(scholar, Banked(f"{key}-aegis", "Aegis", 1, Boon.AEGIS))
        case Effect.STORY_TELL:
            return scholar


def _fail_help(scholar: Standing, switches: Switches, thrown_dice: Cup) -> Standing | Marked:
    # H1: the Stress is a cost, dropped if the helper is Maxed.
    return (
        scholar if scholar.maxed else marking.pay(scholar, Cost(1), switches, thrown_dice, "help")
    )

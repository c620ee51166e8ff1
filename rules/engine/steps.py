"""What a test costs and gives, in T7's order."""

from collections.abc import Iterator
from functools import partial

from rules.engine import bank, equipment, resting, tokens, tracks, trials
from rules.engine.blood_and_ink import stain
from rules.engine.claims import Answer, Banked, Boon, Claim, Effect, Gift, Power, Trial
from rules.engine.consequences import Step
from rules.engine.pool import Role
from rules.engine.switches import Switches
from rules.engine.tracks import Standing
from rules.engine.working import Band, Working

PUSH_STRESS = 1
ADVANTAGE_REST = 2


def costs(scholar: str, claim: Claim, switches: Switches) -> Iterator[Step]:
    if claim.push and (cost := _stress(PUSH_STRESS, claim)):
        yield Step(
            "push", "Push", scholar, partial(tracks.pay_stress, cost=cost, switches=switches)
        )
    for power in claim.powers:
        if power.stress or power.rest:
            pay = partial(pay_for, power=power, switches=switches)
            yield Step(f"power-{power.key}", power.name, scholar, pay)
    if claim.ally:
        spend = partial(tracks.spend_rest, cost=ADVANTAGE_REST)
        yield Step(f"advantage-{claim.ally.key}", "Advantage", claim.ally.key, spend)
    if claim.token:
        yield Step("token", "A Token", scholar, tokens.spend)
    for item in claim.banked:
        yield Step(f"draw-{item.key}", item.source, scholar, partial(bank.withdraw, key=item.key))


def results(
    key: str,
    scholar: str,
    claim: Claim,
    working: Working,
    switches: Switches,
    recovering: Standing | None,
) -> Iterator[Step]:
    blood = partial(stain, track="blood_stain", amount=1, switches=switches)
    if claim.serendipity:
        yield Step("serendipity", "Serendipity", scholar, tracks.spend_serendipity)
    if claim.helps and working.band is Band.FAILURE and _stress(1, claim):
        yield Step("failed-help", "Failed Help", scholar, partial(_fail_help, switches=switches))
    # B3: the first face of the bonus die, and never of a Flaw's.
    lines = (line for line in working.lines if line.part.role is Role.BACKGROUND)
    if any(line.kept and line.kept.faces[0] == 1 for line in lines):
        yield Step("background-one", "The Background’s 1", scholar, blood)
    if claim.trial is Trial.REVEL and claim.answer is Answer.TAKE:
        yield Step("revel", "Revelling", scholar, blood)
    if recovering:
        yield from _recovery(recovering, claim, working.total, switches)
    if price := trials.price_paid(claim):
        yield Step(f"pay-{price}", "Paid", scholar, partial(equipment.pay, price=price))
    # T4: the Additional Effect comes after every other consequence.
    if effect := claim.effect:
        take = partial(_take_effect, effect=effect, key=key, switches=switches)
        yield Step(f"effect-{effect}", effect.value, scholar, take, effect is Effect.SYCOPHANT)


def _recovery(then: Standing, claim: Claim, total: int, switches: Switches) -> Iterator[Step]:
    """Worked out from how the Scholar stood at the roll, however much later it is amended."""
    for cost in costs(then.key, claim, switches):
        then = cost.apply(then) if cost.scholar == then.key else then
    if claim.serendipity and not then.cursed:
        then = tracks.spend_serendipity(then)
    result = resting.recovery(then, total, switches)
    recover = partial(resting.recover, result=result, switches=switches)
    yield Step(f"recovery-{result.cleared}-{result.spent}", "Recovery", then.key, recover)
    if result.hormetic:
        yield Step("hormetic", "A hormetic stressor", then.key, resting.harden)
    if result.stains:
        ink = partial(stain, track="ink_stain", amount=1, switches=switches)
        yield Step("revelry", "The revelry", then.key, ink)


def pay_for(scholar: Standing, power: Power, switches: Switches) -> Standing:
    scholar = tracks.spend_rest(scholar, power.rest)
    return tracks.pay_stress(scholar, power.stress, switches) if power.stress else scholar


def _stress(amount: int, claim: Claim) -> int:
    eased = sum(power.amount for power in claim.powers if power.gift is Gift.LESS_STRESS)
    return max(amount - eased, 0)


def _take_effect(scholar: Standing, effect: Effect, key: str, switches: Switches) -> Standing:
    match effect:
        case Effect.SYCOPHANT:
            return tracks.clear_stress(scholar, 1, switches)
        case Effect.MOMENTUM:
            return bank.deposit(scholar, Banked(f"{key}-momentum", "Momentum", 1))
        case Effect.AEGIS:
            return bank.deposit(scholar, Banked(f"{key}-aegis", "Aegis", 1, Boon.AEGIS))
        case Effect.STORY_TELL:
            return scholar


def _fail_help(scholar: Standing, switches: Switches) -> Standing:
    # H1: the Stress is a cost, dropped if the helper is Maxed.
    return scholar if scholar.maxed else tracks.pay_stress(scholar, 1, switches)

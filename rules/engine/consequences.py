"""What a test costs and gives, and how an amendment takes that back."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from rules.engine import bank, tracks
from rules.engine.claims import Banked, Claim, Effect, Named
from rules.engine.refusal import Refusal
from rules.engine.switches import Switches
from rules.engine.tracks import Shift, Standing
from rules.engine.working import Band

Party = Mapping[str, Standing]

PUSH_STRESS = 1
ADVANTAGE_REST = 2


@dataclass(frozen=True)
class Consequence:
    key: str
    cause: str
    scholar: Named
    shifts: tuple[Shift, ...] = ()
    banked: tuple[Banked, ...] = ()
    drawn: tuple[Banked, ...] = ()


@dataclass(frozen=True)
class Step:
    key: str
    cause: str
    scholar: str
    apply: Callable[[Standing], Standing]


def costs(scholar: str, claim: Claim, switches: Switches) -> Iterator[Step]:
    if claim.push:
        pay = partial(tracks.pay_stress, cost=PUSH_STRESS, switches=switches)
        yield Step("push", "Push", scholar, pay)
    if claim.ally:
        spend = partial(tracks.spend_rest, cost=ADVANTAGE_REST)
        yield Step(f"advantage-{claim.ally.key}", "Advantage", claim.ally.key, spend)
    for item in claim.banked:
        yield Step(f"draw-{item.key}", item.source, scholar, partial(bank.withdraw, key=item.key))


def results(key: str, scholar: str, claim: Claim, band: Band, switches: Switches) -> Iterator[Step]:
    if claim.serendipity:
        yield Step("serendipity", "Serendipity", scholar, tracks.spend_serendipity)
    if claim.helps and band is Band.FAILURE:
        yield Step("failed-help", "Failed Help", scholar, partial(_fail_help, switches=switches))
    # T4: the Additional Effect comes after every other consequence.
    if claim.effect:
        take = partial(take_effect, effect=claim.effect, key=key, switches=switches)
        yield Step(f"effect-{claim.effect}", claim.effect.value, scholar, take)


def take_effect(scholar: Standing, effect: Effect, key: str, switches: Switches) -> Standing:
    match effect:
        case Effect.SYCOPHANT:
            return tracks.clear_stress(scholar, 1, switches)
        case Effect.MOMENTUM:
            return bank.deposit(scholar, Banked(f"{key}-momentum", "Momentum", 1))
        case Effect.AEGIS:
            return replace(scholar, aegis=scholar.aegis + 1)
        case Effect.STORY_TELL:
            return scholar


def _fail_help(scholar: Standing, switches: Switches) -> Standing:
    # H1: the Stress is a cost, dropped if the helper is Maxed.
    return scholar if scholar.maxed else tracks.pay_stress(scholar, 1, switches)


def settle(
    party: Party, done: tuple[Consequence, ...], steps: list[Step], switches: Switches
) -> tuple[Party, tuple[Consequence, ...]]:
    """Bring the party from the consequences already `done` to those that `steps` call for.

    Those that both begin with stand, so a cost is never charged twice. The rest are taken back
    as differences, which leaves alone whatever else has happened since.
    """
    standing = 0
    while standing < min(len(done), len(steps)) and done[standing].key == steps[standing].key:
        standing += 1

    now = dict(party)
    spent: dict[str, Consequence] = {}
    for consequence in reversed(done[standing:]):
        scholar = _seated(now, consequence.scholar.key)
        if all(bank.holds(scholar, item.key) for item in consequence.banked):
            now[scholar.key] = _take_back(scholar, consequence)
        else:
            spent[consequence.key] = consequence

    applied = list(done[:standing])
    for step in steps[standing:]:
        # A bonus that a later test has already used is not given a second time.
        if step.key in spent:
            applied.append(spent[step.key])
            continue
        before = _seated(now, step.scholar)
        now[before.key] = step.apply(before)
        applied.append(_difference(step, before, now[before.key]))
    return {key: _in_bounds(now[key], party[key], switches) for key in now}, tuple(applied)


def _seated(party: Party, key: str) -> Standing:
    if key not in party:
        raise Refusal("A Scholar in this test has left the table.")
    return party[key]


def _difference(step: Step, before: Standing, after: Standing) -> Consequence:
    return Consequence(
        step.key,
        step.cause,
        before.named,
        tracks.shifts(before, after),
        banked=tuple(item for item in after.bank if item not in before.bank),
        drawn=tuple(item for item in before.bank if item not in after.bank),
    )


def _take_back(scholar: Standing, consequence: Consequence) -> Standing:
    for shift in consequence.shifts:
        scholar = scholar.at(shift.track, scholar.value(shift.track) - shift.after + shift.before)
    for item in consequence.banked:
        scholar = bank.withdraw(scholar, item.key)
    return replace(scholar, bank=consequence.drawn + scholar.bank)


def _in_bounds(scholar: Standing, was: Standing, switches: Switches) -> Standing:
    """Differences may overshoot, since the tracks have moved in the meantime."""
    if scholar == was:
        return was
    for name, track in tracks.TRACKS.items():
        scholar = scholar.at(name, min(max(scholar.value(name), track.least), scholar.most(name)))
    if scholar.cursed:
        return replace(scholar, stress=max(scholar.stress, tracks.least_stress(was, switches)))
    return scholar

"""A test from its claim to its consequences, and every amendment of it (T7)."""

from dataclasses import dataclass, replace

from rules.engine import consequences
from rules.engine.claims import Boon, Claim, Effect, Named
from rules.engine.consequences import Consequence, Party
from rules.engine.dice import Dice, ScriptedDice, Throw
from rules.engine.refusal import Refusal
from rules.engine.switches import Switches
from rules.engine.working import Band, Working, work_out


@dataclass(frozen=True)
class Roll:
    key: str
    scholar: Named
    claim: Claim
    working: Working
    # Dice that an amendment set aside stay here, so that nobody can amend their way to a reroll.
    throws: tuple[Throw, ...]
    consequences: tuple[Consequence, ...]

    @property
    def owes_effect(self) -> bool:
        return self.working.band is Band.TRIUMPH and self.claim.effect is None


@dataclass(frozen=True)
class Outcome:
    roll: Roll
    party: Party


def price(party: Party, scholar: str, claim: Claim, switches: Switches) -> tuple[Consequence, ...]:
    """What the test would cost, or a refusal if it cannot be made."""
    _check(scholar, claim)
    steps = list(consequences.costs(scholar, claim, switches))
    return consequences.settle(party, (), steps, switches)[1]


def roll(
    party: Party, key: str, scholar: str, claim: Claim, dice: Dice, switches: Switches
) -> Outcome:
    # Costs come first, so nobody types their dice for a test that is then refused.
    price(party, scholar, claim, switches)
    return _resolve(party, key, party[scholar].named, claim, dice, switches, (), ())


def amend(
    party: Party, was: Roll, claim: Claim, dice: Dice, switches: Switches, retype: str = ""
) -> Outcome:
    """The same test under a new claim. The die named by `retype` is taken from `dice` again."""
    _check(was.scholar.key, claim)
    throws = tuple(die for die in was.throws if die.purpose != retype)
    return _resolve(party, was.key, was.scholar, claim, dice, switches, throws, was.consequences)


def restate(party: Party, was: Roll, claim: Claim, switches: Switches) -> Outcome:
    """An amendment that adds no dice."""
    return amend(party, was, claim, ScriptedDice(), switches)


def spend_serendipity(party: Party, was: Roll, switches: Switches) -> Outcome:
    if was.working.band is Band.TRIUMPH:
        raise Refusal("It is already a Triumph.")
    return restate(party, was, replace(was.claim, serendipity=True), switches)


def choose_effect(party: Party, was: Roll, effect: Effect, switches: Switches) -> Outcome:
    if was.working.band is not Band.TRIUMPH:
        raise Refusal("Only a Triumph gives an Additional Effect.")
    return restate(party, was, replace(was.claim, effect=effect), switches)


def _check(scholar: str, claim: Claim) -> None:
    if claim.skill and claim.push:
        raise Refusal("Only a Scholar with no relevant Skill may push.")
    if len(claim.advantages) > 1:
        raise Refusal("A test has Advantage only once.")
    if claim.ally and claim.ally.key == scholar:
        raise Refusal("Advantage comes from an ally, not from oneself.")
    if claim.helps and claim.helps.key == scholar:
        raise Refusal("Nobody helps themselves.")
    if claim.helps and claim.boons(Boon.HELP):
        raise Refusal("Nobody helps a Help.")


def _resolve(
    party: Party,
    key: str,
    scholar: Named,
    claim: Claim,
    dice: Dice,
    switches: Switches,
    throws: tuple[Throw, ...],
    done: tuple[Consequence, ...],
) -> Outcome:
    working = work_out(claim, dice, throws)
    if working.band is not Band.TRIUMPH:
        claim = replace(claim, effect=None)
    steps = [
        *consequences.costs(scholar.key, claim, switches),
        *consequences.results(key, scholar.key, claim, working.band, switches),
    ]
    party, applied = consequences.settle(party, done, steps, switches)
    throws += tuple(die for die in working.throws if die not in throws)
    return Outcome(Roll(key, scholar, claim, working, throws, applied), party)

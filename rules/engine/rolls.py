"""A test from its claim to its consequences, and every amendment of it (T7)."""

from dataclasses import dataclass, replace

from rules.engine import bank, consequences, steps, trials
from rules.engine.claims import Answer, Boon, Claim, Effect, Named, Trial
from rules.engine.consequences import Consequence, Standings
from rules.engine.dice import Dice, ScriptedDice, Throw
from rules.engine.refusal import Refusal
from rules.engine.switches import Switches
from rules.engine.tracks import Standing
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
    # How the Scholar stood, if this is a Recovery.
    recovering: Standing | None = None

    @property
    def owes_effect(self) -> bool:
        return self.earns_effect and self.claim.effect is None

    @property
    def earns_effect(self) -> bool:
        """E5: a Triumph that is taken as a Success gives none."""
        return self.working.band is Band.TRIUMPH and self.claim.answer is not Answer.MAKESHIFT

    @property
    def open_answers(self) -> tuple[Answer, ...]:
        return () if self.claim.answer else trials.answers(self.claim, self.working.band)

    @property
    def owes(self) -> bool:
        return self.owes_effect or bool(self.open_answers)

    @property
    def is_settled(self) -> bool:
        """T7: once the item is paid for or the Flaw named, only the Dean can amend."""
        taken = self.claim.answer in (Answer.TAKE, Answer.MAKESHIFT)
        return taken and self.claim.trial is not Trial.REVEL

    def effect_is_used(self, scholar: Standing) -> bool:
        """Momentum or Aegis that has done its work can no longer be taken back."""
        given = (item for each in self.consequences for item in each.banked)
        return any(not bank.holds(scholar, item.key) for item in given)


@dataclass(frozen=True)
class Outcome:
    roll: Roll
    party: Standings


def price(
    party: Standings, scholar: str, claim: Claim, switches: Switches
) -> tuple[Consequence, ...]:
    """What the test would cost, or a refusal if it cannot be made."""
    _check(scholar, claim)
    return consequences.settle(party, (), list(steps.costs(scholar, claim, switches)), switches)[1]


def roll(
    party: Standings, key: str, scholar: str, claim: Claim, dice: Dice, switches: Switches
) -> Outcome:
    # Costs come first, so nobody types their dice for a test that is then refused.
    price(party, scholar, claim, switches)
    working = work_out(claim, dice)
    then = party[scholar] if claim.trial is Trial.RECOVERY else None
    made = Roll(key, party[scholar].named, claim, working, working.throws, (), then)
    return _resolve(party, made, switches)


def amend(
    party: Standings, was: Roll, claim: Claim, dice: Dice, switches: Switches, retype: str = ""
) -> Outcome:
    """The same test under a new claim. The die named by `retype` is taken from `dice` again."""
    _check(was.scholar.key, claim)
    throws = {die.purpose: die for die in was.throws if die.purpose != retype}
    working = work_out(claim, dice, tuple(throws.values()))
    throws |= {die.purpose: die for die in working.throws}
    scholar = party.get(was.scholar.key)
    reconsidered = claim.answer is Answer.LEAVE and working.band is not was.working.band
    if reconsidered or claim.answer not in trials.answers(claim, working.band):
        claim = replace(claim, answer=None)
    if working.band is not Band.TRIUMPH and scholar and not was.effect_is_used(scholar):
        claim = replace(claim, effect=None)
    now = replace(was, claim=claim, working=working, throws=tuple(throws.values()))
    return _resolve(party, now, switches)


def restate(party: Standings, was: Roll, claim: Claim, switches: Switches) -> Outcome:
    """An amendment that adds no dice."""
    return amend(party, was, claim, ScriptedDice(), switches)


def spend_serendipity(party: Standings, was: Roll, switches: Switches) -> Outcome:
    if was.working.band is Band.TRIUMPH:
        raise Refusal("It is already a Triumph.")
    return restate(party, was, replace(was.claim, serendipity=True), switches)


def choose_effect(party: Standings, was: Roll, effect: Effect, switches: Switches) -> Outcome:
    if not was.earns_effect:
        raise Refusal("Only a Triumph gives an Additional Effect.")
    if was.effect_is_used(party[was.scholar.key]):
        raise Refusal(f"That {was.claim.effect} has been used, so it cannot be changed.")
    return restate(party, was, replace(was.claim, effect=effect), switches)


def spend_token(party: Standings, was: Roll, switches: Switches) -> Outcome:
    if was.working.band is Band.TRIUMPH:
        raise Refusal("It is already a Triumph.")
    return restate(party, was, replace(was.claim, token=True), switches)


def answer(party: Standings, was: Roll, said: Answer, switches: Switches) -> Outcome:
    if said not in was.open_answers:
        raise Refusal("That is not on offer.")
    claim = replace(was.claim, answer=said)
    if said is Answer.MAKESHIFT:
        if was.effect_is_used(party[was.scholar.key]):
            raise Refusal(f"The Triumph’s {claim.effect} has been used, so it cannot be given up.")
        claim = replace(claim, effect=None)
    return restate(party, was, claim, switches)


def _check(scholar: str, claim: Claim) -> None:
    if claim.skill and claim.push:
        raise Refusal("Only a Scholar with no relevant Skill may push.")
    if claim.token and claim.trial is not Trial.MULE:
        raise Refusal("A Token makes a Triumph only of a Mule test.")
    if claim.trial is Trial.REVEL and claim.background:
        raise Refusal("A Blood History test is made without the Background bonus.")
    if claim.trial and claim.helps:
        raise Refusal(f"A {claim.trial} test cannot also be Help.")
    if len(claim.advantages) > 1:
        raise Refusal("A test has Advantage only once.")
    if claim.ally and claim.ally.key == scholar:
        raise Refusal("Advantage comes from an ally, not from oneself.")
    if claim.helps and claim.helps.key == scholar:
        raise Refusal("Nobody helps themselves.")
    if claim.helps and claim.boons(Boon.HELP):
        raise Refusal("Nobody helps a Help.")


def _resolve(party: Standings, roll: Roll, switches: Switches) -> Outcome:
    scholar, claim = roll.scholar.key, roll.claim
    due = [
        *steps.costs(scholar, claim, switches),
        *steps.results(roll.key, scholar, claim, roll.working, switches, roll.recovering),
    ]
    party, applied = consequences.settle(party, roll.consequences, due, switches)
    return Outcome(replace(roll, consequences=applied), party)

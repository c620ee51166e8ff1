"""A test from its claim to its consequences, and every amendment of it (T7)."""

from dataclasses import dataclass, replace

from rules.engine import bank, casting, consequences, steps, trials
from rules.engine.blows import Striking, blows_of, standing_reactions
from rules.engine.claims import Answer, Boon, Claim, Effect, Trial
from rules.engine.consequences import Consequence, Standings
from rules.engine.dice import Cup, Dice, ScriptedDice, Throw
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.engine.strikes import Blow, Defense, Term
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
    # F3's sum, once an Attack has hit.
    damage: tuple[Term, ...] = ()

    @property
    def blows(self) -> tuple[Blow, ...]:
        return blows_of(self.claim, self.working, self.consequences)

    @property
    def is_critical(self) -> bool:
        return bool(self.claim.strike) and self.working.critical and not self.failed

    @property
    def failed(self) -> bool:
        return self.working.band is Band.FAILURE

    @property
    def misspells(self) -> bool:
        return bool(self.claim.casting) and self.working.band is Band.SUCCESS

    @property
    def defense(self) -> Defense:
        return Defense(self.key, self.working.total, self.claim.serendipity)

    @property
    def is_lost_defense(self) -> bool:
        return self.claim.trial is Trial.DEFENSE and not self.defense.beats(self.claim.against)

    @property
    def could_be_better(self) -> bool:
        if self.claim.trial is Trial.DEFENSE:
            return self.is_lost_defense or self.working.band is not Band.TRIUMPH
        return self.working.band is not Band.TRIUMPH

    @property
    def dice_in_play(self) -> tuple[Throw, ...]:
        later = (
            *(term.thrown for term in self.damage),
            *(die for each in self.consequences for die in each.throws),
        )
        return tuple(dict.fromkeys((*self.working.throws, *filter(None, later))))

    @property
    def owes_effect(self) -> bool:
        return self.earns_effect and self.claim.effect is None

    @property
    def earns_effect(self) -> bool:
        """Not a Foe's (F2), a lost Defense (T4), or a Triumph taken as a Success (E5)."""
        if self.claim.by_foe or self.is_lost_defense:
            return False
        return self.working.band is Band.TRIUMPH and self.claim.answer is not Answer.MAKESHIFT

    @property
    def open_answers(self) -> tuple[Answer, ...]:
        return () if self.claim.answer else trials.answers(self.claim, self.working.band)

    @property
    def owes(self) -> bool:
        return self.owes_effect or bool(self.open_answers)

    @property
    def is_settled(self) -> bool:
        """T7: from now on only the Dean can amend."""
        return self.has_gained or any(blow.target.defense for blow in self.blows)

    @property
    def has_gained(self) -> bool:
        """Whether its item is paid for, or its Flaw named."""
        taken = self.claim.answer in (Answer.TAKE, Answer.MAKESHIFT)
        return taken and self.claim.trial is not Trial.REVEL

    def effect_is_used(self, scholar: Standing) -> bool:
        """Momentum or Aegis that has done its work can no longer be taken back."""
        effects = (each for each in self.consequences if each.key.startswith("effect"))
        given = (item for each in effects for item in each.banked)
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


def stress_after(scholar: Standing, paid: tuple[Consequence, ...]) -> int:
    own = (shift for each in paid if each.scholar.key == scholar.key for shift in each.shifts)
    return max((shift.after for shift in own if shift.track == "stress"), default=scholar.stress)


def roll(
    party: Standings, key: str, scholar: str, claim: Claim, dice: Dice, switches: Switches
) -> Outcome:
    # Costs come first, so nobody types their dice for a test that is then refused.
    paid = price(party, scholar, claim, switches)
    claim, cup = replace(claim, stress=stress_after(party[scholar], paid)), Cup(dice)
    then = party[scholar] if claim.trial is Trial.RECOVERY else None
    made = Roll(key, party[scholar].named, claim, work_out(claim, cup), (), (), then)
    return _resolve(party, made, switches, cup)


def amend(
    party: Standings, was: Roll, claim: Claim, dice: Dice, switches: Switches, retype: str = ""
) -> Outcome:
    """The same test under a new claim. The die named by `retype` is taken from `dice` again."""
    _check(was.scholar.key, claim)
    dearer = steps.stress_cost(was.scholar.key, claim) - steps.stress_cost(
        was.scholar.key, was.claim
    )
    # What Aegis covered was never marked, so taking that cost away lowers nothing.
    dearer = max(dearer, -_stress_paid(was))
    claim, cup = (
        replace(claim, stress=was.claim.stress + dearer),
        Cup(dice, was.throws, retype=retype),
    )
    working = work_out(claim, cup)
    claim = replace(claim, reactions=standing_reactions(claim, working))
    reconsidered = claim.answer is Answer.LEAVE and working.band is not was.working.band
    if reconsidered or claim.answer not in trials.answers(claim, working.band):
        claim = replace(claim, answer=None)
    # Whatever threw the corrected die is no longer called for as it stands.
    done = tuple(
        replace(each, key="") if any(die.purpose == retype for die in each.throws) else each
        for each in was.consequences
    )
    now = replace(was, claim=claim, working=working, consequences=done)
    scholar = party.get(was.scholar.key)
    if not now.earns_effect and scholar and not was.effect_is_used(scholar):
        now = replace(now, claim=replace(claim, effect=None))
    return _resolve(party, now, switches, cup)


def _stress_paid(roll: Roll) -> int:
    own = (each for each in roll.consequences if each.scholar.key == roll.scholar.key)
    shifts = (shift for each in own for shift in each.shifts if shift.track == "stress")
    return sum(max(shift.after - shift.before, 0) for shift in shifts)


def spend_serendipity(party: Standings, was: Roll, dice: Dice, switches: Switches) -> Outcome:
    if not was.could_be_better:
        raise Refusal("It is already a Triumph.")
    return amend(party, was, replace(was.claim, serendipity=True), dice, switches)


def restate(party: Standings, was: Roll, claim: Claim, switches: Switches) -> Outcome:
    """An amendment that can call for no dice."""
    return amend(party, was, claim, ScriptedDice(), switches)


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
    if claim.strike and claim.strike.target(scholar):
        raise Refusal("Nobody attacks themselves.")
    if (claim.strike or claim.casting) and (claim.trial or claim.helps):
        raise Refusal("An Attack or a casting is a test by itself.")
    if claim.strike and len(claim.strike.targets) > 1 and not claim.casting:
        raise Refusal("A weapon has one target.")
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


def _resolve(party: Standings, roll: Roll, switches: Switches, cup: Cup) -> Outcome:
    scholar, claim = roll.scholar.key, roll.claim
    striking = Striking(roll.key, claim, roll.working, switches, cup)
    due = [
        *steps.costs(scholar, claim, switches, cup),
        *steps.results(scholar, claim, roll.working, switches, roll.recovering, cup),
        *striking.steps(),
        *casting.steps(roll.key, roll.scholar, claim, roll.working, switches),
        # T4: the Additional Effect comes after every other consequence.
        *steps.additional_effect(roll.key, scholar, claim, switches),
    ]
    party, applied = consequences.settle(party, roll.consequences, due, switches)
    damage = striking.damage()
    return Outcome(replace(roll, throws=cup.throws, consequences=applied, damage=damage), party)

"""A test from its claim to its consequences, and every amendment of it (T7)."""

from dataclasses import dataclass, replace

from rules.engine import bank, casting, consequences, steps, trials
from rules.engine.blows import Striking, blows_of, standing_reactions
from rules.engine.claims import Answer, Boon, Claim, Cost, Effect, Trial
from rules.engine.consequences import Sequel, Step
from rules.engine.dice import Cup, Dice, ScriptedDice, Throw
from rules.engine.differences import Consequence, Standings, StepKind, carried, exchanged, present
from rules.engine.marking import can_pay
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
    # How everyone in it stood, and the house rules, when it was rolled. Amendments start from
    # these. A target who is asked to Defend is taken as they stand when they answer.
    stood: tuple[Standing, ...] = ()
    switches: Switches = Switches()  # noqa: RUF009
    # F3's sum, once an Attack has hit.
    damage: tuple[Term, ...] = ()

    @property
    def blows(self) -> tuple[Blow, ...]:
        return blows_of(self.claim, self.working, self.consequences)

    def as_stood(self, key: str) -> Standing | None:
        return next((each for each in self.stood if each.key == key), None)

    def could_have_paid(self, key: str, stress: int) -> bool:
        """G5: a sacrifice is marked first. A card that does not say how they stood allows it."""
        then = self.as_stood(key)
        return not then or can_pay(then, Cost(stress), self.switches)

    def remembering(self, *standings: Standing) -> "Roll":
        stood = {each.key: each for each in (*self.stood, *standings)}
        return replace(self, stood=tuple(stood.values()))

    @property
    def is_critical(self) -> bool:
        return bool(self.claim.strike) and self.working.critical and not self.failed

    @property
    def band(self) -> Band:
        """E5: whoever makes do takes a Triumph as a Success."""
        return Band.SUCCESS if self.claim.answer is Answer.MAKESHIFT else self.working.band

    @property
    def is_hormetic(self) -> bool:
        return any(each.kind is StepKind.HORMETIC for each in self.consequences)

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
        return self.claim.is_defense and not self.defense.beats(self.claim.against)

    @property
    def could_be_better(self) -> bool:
        if self.claim.void:
            return False
        if self.claim.is_defense:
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
        if self.claim.by_foe or self.claim.void or self.is_lost_defense:
            return False
        return self.band is Band.TRIUMPH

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
        return taken and not self.claim.is_revel

    def effect_is_used(self, scholar: Standing) -> bool:
        """Momentum or Aegis that has done its work can no longer be taken back."""
        given = (item for each in self.consequences if _is_effect(each) for item in each.banked)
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
    return consequences.settle(party, (), (), steps.costs(scholar, claim, switches))


def roll(
    party: Standings, key: str, scholar: str, claim: Claim, dice: Dice, switches: Switches
) -> Outcome:
    # Costs come first, so nobody types their dice for a test that is then refused.
    price(party, scholar, claim, switches)
    claim = replace(claim, stress=steps.after_costs(party[scholar], claim, switches).stress)
    stood = tuple(party[each] for each in dict.fromkeys((scholar, *claim.others)))
    cup = Cup(dice)
    made = Roll(key, party[scholar].named, claim, work_out(claim, cup), (), (), stood, switches)
    made = _resolve(party, made, cup)
    return Outcome(made, exchanged(party, (), made.consequences))


def amend(party: Standings, was: Roll, claim: Claim, dice: Dice, retype: str = "") -> Roll:
    """The test as it would have been, had it been rolled under this claim.

    The die named by `retype` is taken from `dice` again.
    """
    _check(was.scholar.key, claim)
    claim, cup = with_stress(was, claim), Cup(dice, was.throws, retype=retype)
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
    for blow in was.blows:
        if blow.target.asked and blow.target.key in party:
            own = [each for each in done if each.scholar.key == blow.target.key]
            now = now.remembering(carried(party[blow.target.key], own, ()))
    scholar = party.get(was.scholar.key)
    if not now.earns_effect and scholar and not was.effect_is_used(scholar):
        now = replace(now, claim=replace(claim, effect=None))
    return _resolve(party, now, cup)


def with_stress(was: Roll, claim: Claim) -> Claim:
    """The amended claim, with the Stress that its costs would have left at the time."""
    scholar, switches = was.scholar.key, was.switches
    old, new = (
        [step.key for step in steps.costs(scholar, each, switches)] for each in (was.claim, claim)
    )
    if old == new:
        return replace(claim, stress=was.claim.stress)
    return replace(claim, stress=steps.after_costs(_roller(was), claim, switches).stress)


def defended(attack: Roll, defense: Roll) -> Roll:
    """The Attack, ready to be amended for a Defense. Its harm follows what the Defense cost."""
    assert attack.claim.strike
    key = defense.scholar.key
    # T4: an Additional Effect comes after the harm, and only if there is none.
    paid = [
        each for each in defense.consequences if each.scholar.key == key and not _is_effect(each)
    ]
    after, done = carried(_roller(defense), (), paid), attack.consequences
    if after != attack.as_stood(key):
        done = tuple(
            replace(it, key="") if it.harm and it.scholar.key == key else it for it in done
        )
    strike = attack.claim.strike.answered(key, asked=False, defense=defense.defense)
    claim = replace(attack.claim, strike=strike)
    return replace(attack.remembering(after), claim=claim, consequences=done)


def against(attack: Roll, defense: Roll) -> Claim:
    """F6: the Defense's claim, for the Attack as it now stands."""
    assert attack.claim.strike
    void = attack.failed or not attack.claim.strike.target(defense.scholar.key)
    return replace(defense.claim, against=attack.working.total, void=void)


def spend_serendipity(party: Standings, was: Roll, dice: Dice) -> Roll:
    if was.claim.void:
        raise Refusal("That Defense is no longer needed.")
    if not was.could_be_better:
        raise Refusal("It is already a Triumph.")
    return amend(party, was, replace(was.claim, serendipity=True), dice)


def restate(party: Standings, was: Roll, claim: Claim) -> Roll:
    """An amendment that can call for no dice."""
    return amend(party, was, claim, ScriptedDice())


def choose_effect(party: Standings, was: Roll, effect: Effect) -> Roll:
    if not was.earns_effect:
        raise Refusal("Only a Triumph gives an Additional Effect.")
    if was.effect_is_used(present(party, was.scholar.key)):
        raise Refusal(f"That {was.claim.effect} has been used, so it cannot be changed.")
    return restate(party, was, replace(was.claim, effect=effect))


def spend_token(party: Standings, was: Roll) -> Roll:
    if was.working.band is Band.TRIUMPH:
        raise Refusal("It is already a Triumph.")
    return restate(party, was, replace(was.claim, token=True))


def answer(party: Standings, was: Roll, said: Answer) -> Roll:
    if said not in was.open_answers:
        raise Refusal("That is not on offer.")
    claim = replace(was.claim, answer=said)
    if said is Answer.MAKESHIFT:
        if was.effect_is_used(present(party, was.scholar.key)):
            raise Refusal(f"The Triumph’s {claim.effect} has been used, so it cannot be given up.")
        claim = replace(claim, effect=None)
    return restate(party, was, claim)


def _check(scholar: str, claim: Claim) -> None:
    if claim.skill and claim.push:
        raise Refusal("Only a Scholar with no relevant Skill may push.")
    if claim.token and claim.trial is not Trial.MULE:
        raise Refusal("A Token makes a Triumph only of a Mule test.")
    if claim.is_revel and claim.background:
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


def _roller(roll: Roll) -> Standing:
    return present({each.key: each for each in roll.stood}, roll.scholar.key)


def _is_effect(consequence: Consequence) -> bool:
    return consequence.kind is StepKind.ADDITIONAL_EFFECT


def _resolve(party: Standings, roll: Roll, cup: Cup) -> Roll:
    scholar, claim, switches = roll.scholar.key, roll.claim, roll.switches
    striking = Striking(roll.key, claim, roll.working, switches, cup)
    stood = {each.key: each for each in roll.stood}
    due: list[Step | Sequel] = []
    if not claim.void:
        due += steps.costs(scholar, claim, switches, cup)
        due += steps.results(scholar, stood, claim, roll.working, switches, cup)
        due += striking.steps()
        due += casting.steps(roll.key, roll.scholar, claim, roll.working, switches)
    # T4: the Additional Effect comes after every other consequence.
    due += steps.additional_effect(roll.key, scholar, claim, switches)
    applied = consequences.settle(party, roll.stood, roll.consequences, due)
    damage = striking.damage()
    return replace(roll, throws=cup.throws, consequences=applied, damage=damage)

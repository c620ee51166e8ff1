"""Rolling a test and amending it: from a RollSpec to a Roll with its consequences (rule T7)."""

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
    # Includes dice that an amendment removed, so that adding them back is not a reroll.
    throws: tuple[Throw, ...]
    consequences: tuple[Consequence, ...]
    # The characters' states and the house rules at the roll, from which amendments start.
    # For a target who is asked to Defend, it is their state when they answer.
    stood: tuple[Standing, ...] = ()
    switches: Switches = Switches()  # noqa: RUF009
    # F3's sum, once an Attack has hit.
    damage: tuple[Term, ...] = ()

    @property
    def target_results(self) -> tuple[Blow, ...]:
        return blows_of(self.claim, self.working, self.consequences)

    def state_at_roll(self, key: str) -> Standing | None:
        return next((each for each in self.stood if each.key == key), None)

    def could_have_paid(self, key: str, stress: int) -> bool:
        """Whether a sacrifice (G5) was affordable at the roll. True if an old card cannot say."""
        then = self.state_at_roll(key)
        return not then or can_pay(then, Cost(stress), self.switches)

    def with_states_at_roll(self, *characters: Standing) -> "Roll":
        stood = {each.key: each for each in (*self.stood, *characters)}
        return replace(self, stood=tuple(stood.values()))

    @property
    def is_critical(self) -> bool:
        return bool(self.claim.strike) and self.working.critical and not self.failed

    @property
    def band(self) -> Band:
        """E5: taking the cheaper item turns a Triumph into a Success."""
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
    def is_closed_to_players(self) -> bool:
        """T7: after a payment, a named Flaw or a Defense, only the Dean can amend."""
        return self.has_gained or any(result.target.defense for result in self.target_results)

    @property
    def has_gained(self) -> bool:
        """Whether its item is paid for, or its Flaw named."""
        taken = self.claim.answer in (Answer.TAKE, Answer.MAKESHIFT)
        return taken and not self.claim.is_revel

    def effect_is_used(self, scholar: Standing) -> bool:
        """Momentum or Aegis that has been spent can no longer be taken back."""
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
    _check_spec(scholar, claim)
    return consequences.settle(party, (), (), steps.costs(scholar, claim, switches))


def roll(
    party: Standings, key: str, scholar: str, claim: Claim, dice: Dice, switches: Switches
) -> Outcome:
    # Costs come first, so nobody types their dice for a test that is then refused.
    price(party, scholar, claim, switches)
    claim = replace(claim, stress=steps.after_costs(party[scholar], claim, switches).stress)
    stood = tuple(party[each] for each in dict.fromkeys((scholar, *claim.others_affected)))
    thrown_dice = Cup(dice)
    made = Roll(
        key, party[scholar].named, claim, work_out(claim, thrown_dice), (), (), stood, switches
    )
    made = _resolve(party, made, thrown_dice)
    return Outcome(made, exchanged(party, (), made.consequences))


def amend(party: Standings, was: Roll, claim: Claim, dice: Dice, retype: str = "") -> Roll:
    """Work the test out again for a new spec, with the same dice.

    The die named by `retype` is taken from `dice` again.
    """
    _check_spec(was.scholar.key, claim)
    claim, thrown_dice = with_stress(was, claim), Cup(dice, was.throws, retype=retype)
    breakdown = work_out(claim, thrown_dice)
    claim = replace(claim, reactions=standing_reactions(claim, breakdown))
    reconsidered = claim.answer is Answer.LEAVE and breakdown.band is not was.working.band
    if reconsidered or claim.answer not in trials.answers(claim, breakdown.band):
        claim = replace(claim, answer=None)
    # A blank key makes the step that threw the corrected die run again.
    done = tuple(
        replace(each, key="") if any(die.purpose == retype for die in each.throws) else each
        for each in was.consequences
    )
    now = replace(was, claim=claim, working=breakdown, consequences=done)
    for result in was.target_results:
        if result.target.asked and result.target.key in party:
            own = [each for each in done if each.scholar.key == result.target.key]
            now = now.with_states_at_roll(carried(party[result.target.key], own, ()))
    scholar = party.get(was.scholar.key)
    if not now.earns_effect and scholar and not was.effect_is_used(scholar):
        now = replace(now, claim=replace(claim, effect=None))
    return _resolve(party, now, thrown_dice)


def with_stress(was: Roll, claim: Claim) -> Claim:
    """Set `claim.stress` to what the amended costs would have left at the roll."""
    scholar, switches = was.scholar.key, was.switches
    old, new = (
        [step.key for step in steps.costs(scholar, each, switches)] for each in (was.claim, claim)
    )
    if old == new:
        return replace(claim, stress=was.claim.stress)
    return replace(claim, stress=steps.after_costs(_roller_at_roll(was), claim, switches).stress)


def defended(attack: Roll, defense: Roll) -> Roll:
    """Add a Defense to an Attack, ready for `amend`. The Defense is paid for before the harm."""
    assert attack.claim.strike
    key = defense.scholar.key
    # T4: an Additional Effect comes after the harm, and only if there is none.
    paid = [
        each for each in defense.consequences if each.scholar.key == key and not _is_effect(each)
    ]
    after, done = carried(_roller_at_roll(defense), (), paid), attack.consequences
    if after != attack.state_at_roll(key):
        done = tuple(
            replace(it, key="") if it.harm and it.scholar.key == key else it for it in done
        )
    strike = attack.claim.strike.with_answers(key, asked=False, defense=defense.defense)
    claim = replace(attack.claim, strike=strike)
    return replace(attack.with_states_at_roll(after), claim=claim, consequences=done)


def against(attack: Roll, defense: Roll) -> Claim:
    """F6: update a Defense's spec after its Attack has been amended."""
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


def _check_spec(scholar: str, claim: Claim) -> None:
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
    if claim.helps and claim.bonuses_of_kind(Boon.HELP):
        raise Refusal("Nobody helps a Help.")


def _roller_at_roll(roll: Roll) -> Standing:
    return present({each.key: each for each in roll.stood}, roll.scholar.key)


def _is_effect(consequence: Consequence) -> bool:
    return consequence.kind is StepKind.ADDITIONAL_EFFECT


def _resolve(party: Standings, roll: Roll, thrown_dice: Cup) -> Roll:
    scholar, claim, switches = roll.scholar.key, roll.claim, roll.switches
    resolver = Striking(roll.key, claim, roll.working, switches, thrown_dice)
    stood = {each.key: each for each in roll.stood}
    due: list[Step | Sequel] = []
    if not claim.void:
        due += steps.costs(scholar, claim, switches, thrown_dice)
        due += steps.results(scholar, stood, claim, roll.working, switches, thrown_dice)
        due += resolver.steps()
        due += casting.steps(roll.key, roll.scholar, claim, roll.working, switches)
    # T4: the Additional Effect comes after every other consequence.
    due += steps.additional_effect(roll.key, scholar, claim, switches)
    applied = consequences.settle(party, roll.stood, roll.consequences, due)
    damage = resolver.damage()
    return replace(roll, throws=thrown_dice.throws, consequences=applied, damage=damage)

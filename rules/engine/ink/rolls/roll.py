"""Rolling a test and amending it: from a RollSpec to a Roll with its consequences (rule T7)."""

from dataclasses import dataclass, replace

from rules.engine.dice import Dice, ScriptedDice, ThrownDice, ThrownDie
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.hit_resolution import StrikeResolver, target_results, valid_reactions
from rules.engine.ink.combat.mark_stress import can_pay
from rules.engine.ink.combat.strikes import Defense, HarmTerm, TargetResult
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.magic import casting_steps
from rules.engine.ink.rolls import banked_bonuses, consequences, special_rolls, steps
from rules.engine.ink.rolls.breakdown import Band, RollBreakdown, roll_pool
from rules.engine.ink.rolls.consequence_diffs import (
    AllStats,
    Consequence,
    StepKind,
    for_character,
    replace_consequences,
    replace_party_consequences,
    require_present,
)
from rules.engine.ink.rolls.consequences import AfterHarmStep, RollStep
from rules.engine.ink.rolls.spec import AdditionalEffect, BonusKind, Cost, RollAnswer, RollSpec
from rules.engine.named import Named
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class Roll:
    key: str
    scholar: Named
    spec: RollSpec
    breakdown: RollBreakdown
    # Includes dice that an amendment removed, so that adding them back is not a reroll.
    throws: tuple[ThrownDie, ...]
    consequences: tuple[Consequence, ...]
    # The characters' stats and the house rules at the roll, from which amendments start.
    # For a target who is asked to Defend, they are the stats when they answer.
    at_roll: tuple[CharacterStats, ...] = ()
    switches: Switches = Switches()  # noqa: RUF009
    # The damage before Armor (F3), once an Attack has hit.
    damage: tuple[HarmTerm, ...] = ()

    @property
    def target_results(self) -> tuple[TargetResult, ...]:
        return target_results(self.spec, self.breakdown, self.consequences)

    def state_at_roll(self, key: str) -> CharacterStats | None:
        return next((each for each in self.at_roll if each.key == key), None)

    def could_have_paid(self, key: str, stress: int) -> bool:
        """Whether a sacrifice (G5) was affordable at the roll. True if an old card cannot say."""
        then = self.state_at_roll(key)
        return not then or can_pay(then, Cost(stress), self.switches)

    def with_states_at_roll(self, *characters: CharacterStats) -> "Roll":
        at_roll = {each.key: each for each in (*self.at_roll, *characters)}
        return replace(self, at_roll=tuple(at_roll.values()))

    @property
    def is_critical(self) -> bool:
        return bool(self.spec.strike) and self.breakdown.critical and not self.failed

    @property
    def band(self) -> Band:
        """E5: taking the cheaper item turns a Triumph into a Success."""
        return Band.SUCCESS if self.spec.answer is RollAnswer.MAKESHIFT else self.breakdown.band

    @property
    def is_hormetic(self) -> bool:
        return any(each.kind is StepKind.HORMETIC for each in self.consequences)

    @property
    def failed(self) -> bool:
        return self.breakdown.band is Band.FAILURE

    @property
    def misspells(self) -> bool:
        return bool(self.spec.casting) and self.breakdown.band is Band.SUCCESS

    @property
    def defense(self) -> Defense:
        return Defense(self.key, self.breakdown.total, self.spec.serendipity)

    @property
    def is_lost_defense(self) -> bool:
        return self.spec.is_defense and not self.defense.beats(self.spec.against)

    @property
    def could_be_better(self) -> bool:
        below_triumph = self.breakdown.band is not Band.TRIUMPH
        return not self.spec.void and (below_triumph or self.is_lost_defense)

    @property
    def dice_in_play(self) -> tuple[ThrownDie, ...]:
        damage = [term.thrown for term in self.damage if term.thrown]
        later = [die for each in self.consequences for die in each.throws]
        return tuple(dict.fromkeys((*self.breakdown.throws, *damage, *later)))

    @property
    def owes_effect(self) -> bool:
        return self.earns_effect and self.spec.effect is None

    @property
    def earns_effect(self) -> bool:
        """A Triumph does, unless it is a Foe's (F2), a lost Defense (T4) or given up (E5)."""
        if self.spec.by_foe or self.spec.void or self.is_lost_defense:
            return False
        return self.band is Band.TRIUMPH

    @property
    def open_answers(self) -> tuple[RollAnswer, ...]:
        return () if self.spec.answer else special_rolls.answers(self.spec, self.breakdown.band)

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
        taken = self.spec.answer in (RollAnswer.TAKE, RollAnswer.MAKESHIFT)
        return taken and not self.spec.is_revel

    def effect_is_used(self, scholar: CharacterStats) -> bool:
        """Momentum or Aegis that has been spent can no longer be taken back."""
        given = (item for each in self.consequences if _is_effect(each) for item in each.banked)
        return any(not banked_bonuses.holds(scholar, item.key) for item in given)


@dataclass(frozen=True)
class RollOutcome:
    roll: Roll
    party: AllStats


def preview_costs(
    party: AllStats, scholar: str, spec: RollSpec, switches: Switches
) -> tuple[Consequence, ...]:
    """What the test would cost, or a refusal if it cannot be made."""
    _check_spec(scholar, spec)
    return consequences.run_steps(party, (), (), steps.costs(scholar, spec, switches))


def roll(
    party: AllStats, key: str, scholar: str, spec: RollSpec, dice: Dice, switches: Switches
) -> RollOutcome:
    # Costs come first, so nobody types their dice for a test that is then refused.
    preview_costs(party, scholar, spec, switches)
    spec = replace(spec, stress=steps.after_costs(party[scholar], spec, switches).stress)
    at_roll = tuple(party[each] for each in dict.fromkeys((scholar, *spec.others_affected)))
    thrown_dice = ThrownDice(dice)
    breakdown = roll_pool(spec, thrown_dice)
    made = Roll(key, party[scholar].named, spec, breakdown, (), (), at_roll, switches)
    made = _resolve(party, made, thrown_dice)
    return RollOutcome(made, replace_party_consequences(party, (), made.consequences))


def amend(party: AllStats, was: Roll, spec: RollSpec, dice: Dice, retype: str = "") -> Roll:
    """Work the test out again with the same dice, but take the die `retype` from `dice` anew."""
    _check_spec(was.scholar.key, spec)
    spec, thrown_dice = with_stress(was, spec), ThrownDice(dice, was.throws, retype=retype)
    breakdown = roll_pool(spec, thrown_dice)
    spec = replace(spec, reactions=valid_reactions(spec, breakdown))
    reconsidered = spec.answer is RollAnswer.LEAVE and breakdown.band is not was.breakdown.band
    if reconsidered or spec.answer not in special_rolls.answers(spec, breakdown.band):
        spec = replace(spec, answer=None)
    # A blank key makes the step that threw the corrected die run again.
    done = tuple(
        replace(each, key="") if any(die.purpose == retype for die in each.throws) else each
        for each in was.consequences
    )
    now = replace(was, spec=spec, breakdown=breakdown, consequences=done)
    for result in was.target_results:
        if result.target.asked and result.target.key in party:
            own = for_character(result.target.key, done)
            now = now.with_states_at_roll(replace_consequences(party[result.target.key], own, ()))
    scholar = party.get(was.scholar.key)
    if not now.earns_effect and scholar and not was.effect_is_used(scholar):
        now = replace(now, spec=replace(spec, effect=None))
    return _resolve(party, now, thrown_dice)


def with_stress(was: Roll, spec: RollSpec) -> RollSpec:
    """Set `spec.stress` to what the amended costs would have left at the roll."""
    scholar, switches = was.scholar.key, was.switches
    old = [step.key for step in steps.costs(scholar, was.spec, switches)]
    new = [step.key for step in steps.costs(scholar, spec, switches)]
    if old == new:
        return replace(spec, stress=was.spec.stress)
    return replace(spec, stress=steps.after_costs(_roller_at_roll(was), spec, switches).stress)


def with_defense(attack: Roll, defense: Roll) -> Roll:
    """Add a Defense to an Attack, ready for `amend`. The Defense is paid for before the harm."""
    assert attack.spec.strike
    key = defense.scholar.key
    # T4: leave out the Defense's Additional Effect, which comes only after the Attack is settled.
    paid = [each for each in for_character(key, defense.consequences) if not _is_effect(each)]
    after, done = replace_consequences(_roller_at_roll(defense), (), paid), attack.consequences
    if after != attack.state_at_roll(key):
        done = tuple(
            replace(each, key="") if each.harm and each.scholar.key == key else each
            for each in done
        )
    strike = attack.spec.strike.with_answers(key, asked=False, defense=defense.defense)
    spec = replace(attack.spec, strike=strike)
    return replace(attack.with_states_at_roll(after), spec=spec, consequences=done)


def defense_spec_against(attack: Roll, defense: Roll) -> RollSpec:
    """F6: update a Defense's spec after its Attack has been amended."""
    assert attack.spec.strike
    void = attack.failed or not attack.spec.strike.target(defense.scholar.key)
    return replace(defense.spec, against=attack.breakdown.total, void=void)


def spend_serendipity(party: AllStats, was: Roll, dice: Dice) -> Roll:
    if was.spec.void:
        raise Refusal("That Defense is no longer needed.")
    if not was.could_be_better:
        raise Refusal("It is already a Triumph.")
    return amend(party, was, replace(was.spec, serendipity=True), dice)


def amend_without_dice(party: AllStats, was: Roll, spec: RollSpec) -> Roll:
    return amend(party, was, spec, ScriptedDice())


def choose_effect(party: AllStats, was: Roll, effect: AdditionalEffect) -> Roll:
    if not was.earns_effect:
        raise Refusal("Only a Triumph gives an Additional Effect.")
    if was.effect_is_used(require_present(party, was.scholar.key)):
        raise Refusal(f"That {was.spec.effect} has been used, so it cannot be changed.")
    return amend_without_dice(party, was, replace(was.spec, effect=effect))


def spend_token(party: AllStats, was: Roll) -> Roll:
    if was.breakdown.band is Band.TRIUMPH:
        raise Refusal("It is already a Triumph.")
    return amend_without_dice(party, was, replace(was.spec, token=True))


def answer(party: AllStats, was: Roll, said: RollAnswer) -> Roll:
    if said not in was.open_answers:
        raise Refusal("That is not on offer.")
    spec = replace(was.spec, answer=said)
    if said is RollAnswer.MAKESHIFT:
        if was.effect_is_used(require_present(party, was.scholar.key)):
            raise Refusal(f"The Triumph’s {spec.effect} has been used, so it cannot be given up.")
        spec = replace(spec, effect=None)
    return amend_without_dice(party, was, spec)


def _check_spec(scholar: str, spec: RollSpec) -> None:
    if spec.skill and spec.push:
        raise Refusal("Only a Scholar with no relevant Skill may push.")
    if spec.token and not spec.is_mule:
        raise Refusal("A Token makes a Triumph only of a Mule test.")
    if spec.is_revel and spec.background:
        raise Refusal("A Blood History test is made without the Background bonus.")
    if spec.strike and spec.strike.target(scholar):
        raise Refusal("Nobody attacks themselves.")
    if (spec.strike or spec.casting) and (spec.special_roll or spec.helps):
        raise Refusal("An Attack or a casting is a test by itself.")
    if spec.strike and len(spec.strike.targets) > 1 and not spec.casting:
        raise Refusal("A weapon has one target.")
    if spec.special_roll and spec.helps:
        raise Refusal(f"A {spec.special_roll.label} test cannot also be Help.")
    if len(spec.advantages) > 1:
        raise Refusal("A test has Advantage only once.")
    if spec.ally and spec.ally.key == scholar:
        raise Refusal("Advantage comes from an ally, not from oneself.")
    if spec.helps and spec.helps.key == scholar:
        raise Refusal("Nobody helps themselves.")
    if spec.helps and spec.bonuses_of_kind(BonusKind.HELP):
        raise Refusal("Nobody helps a Help.")


def _roller_at_roll(roll: Roll) -> CharacterStats:
    return require_present({each.key: each for each in roll.at_roll}, roll.scholar.key)


def _is_effect(consequence: Consequence) -> bool:
    return consequence.kind is StepKind.ADDITIONAL_EFFECT


def _resolve(party: AllStats, roll: Roll, thrown_dice: ThrownDice) -> Roll:
    scholar, spec, switches = roll.scholar.key, roll.spec, roll.switches
    resolver = StrikeResolver(roll.key, spec, roll.breakdown, switches, thrown_dice)
    at_roll = {each.key: each for each in roll.at_roll}
    due: list[RollStep | AfterHarmStep] = []
    if not spec.void:
        due += steps.costs(scholar, spec, switches, thrown_dice)
        due += steps.results(scholar, at_roll, spec, roll.breakdown, switches, thrown_dice)
        due += resolver.steps()
        due += casting_steps.steps(roll.key, roll.scholar, spec, roll.breakdown, switches)
    # T4: the Additional Effect comes after every other consequence.
    due += steps.additional_effect(roll.key, scholar, spec, switches)
    applied = consequences.run_steps(party, roll.at_roll, roll.consequences, due)
    # This may throw dice, so it comes before `throws` is read.
    damage = resolver.damage()
    return replace(roll, throws=thrown_dice.throws, consequences=applied, damage=damage)

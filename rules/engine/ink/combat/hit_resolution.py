"""Who an Attack or a Deal hits (rule F6), and the damage up to step 3 of rule F7."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from rules.engine.dice import ThrownDice
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.character.stain_and_blood_marks import add_stain
from rules.engine.ink.character.status_effects import out_of_the_fight
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat import mark_stress
from rules.engine.ink.combat.mark_stress import StressResult, harm_left, reduce_harm
from rules.engine.ink.combat.strikes import (
    Harm,
    HarmTerm,
    HitStatus,
    Reaction,
    Strike,
    Target,
    TargetFate,
    TargetResult,
    TermKind,
    fate_label,
)
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls import steps
from rules.engine.ink.rolls.breakdown import Band, RollBreakdown
from rules.engine.ink.rolls.consequence_diffs import Consequence, StepKind
from rules.engine.ink.rolls.consequences import AfterHarmStep, RollStep
from rules.engine.ink.rolls.spec import RollSpec


def target_of(character: CharacterStats, *, attacked: bool) -> Target:
    """F6: a target with Rest is asked to Defend, but a Foe only if the Dean has allowed it."""
    figures = character.figures
    may_defend = character.rest >= steps.DEFENSE_REST and (not figures or figures.defends)
    shields = (
        HarmTerm(status.name, status.armor, kind=TermKind.ABILITY, ability=status.ability)
        for status in character.statuses
        if status.armor
    )
    return Target(
        character.key,
        character.name,
        armor=(HarmTerm("Armor", character.own_armor, kind=TermKind.ARMOR), *shields),
        penalty=figures.penalty if figures else 0,
        is_foe=figures is not None,
        redacted=character.redacted,
        asked=attacked and may_defend,
    )


def has_floor(switches: Switches, *, by_foe: bool) -> bool:
    return switches.damage_floor == "everyone" if by_foe else switches.damage_floor != "none"


def hit_status(target: Target, breakdown: RollBreakdown | None) -> HitStatus:
    """A Deal has no roll, and always hits."""
    if breakdown and breakdown.band is Band.FAILURE:
        return HitStatus.MISSED
    if breakdown and target.defense and target.defense.beats(breakdown.total):
        return HitStatus.NEGATED
    return HitStatus.WAITING if target.asked else HitStatus.HIT


def target_results(
    spec: RollSpec, breakdown: RollBreakdown | None, consequences: tuple[Consequence, ...]
) -> tuple[TargetResult, ...]:
    harms = {each.scholar.key: each.harm for each in consequences if each.harm}
    targets = spec.strike.targets if spec.strike and not spec.void else ()
    return tuple(
        TargetResult(each, hit_status(each, breakdown), harms.get(each.key)) for each in targets
    )


def valid_reactions(spec: RollSpec, breakdown: RollBreakdown | None) -> tuple[Reaction, ...]:
    """Drops reactions to a hit that an amendment has turned into a miss."""
    hit = set() if spec.void else {target.key for target in _targets_hit(spec, breakdown)}
    return tuple(each for each in spec.reactions if not each.target or each.target in hit)


@dataclass(frozen=True)
class StrikeResolver:
    """Builds the steps for one card's strike and for the reactions to it."""

    key: str
    spec: RollSpec
    breakdown: RollBreakdown | None
    switches: Switches
    thrown_dice: ThrownDice

    def damage(self) -> tuple[HarmTerm, ...]:
        """The damage before Armor (F3). One roll serves all targets, and is made only on a hit."""
        strike, breakdown = self.spec.strike, self.breakdown
        if not strike or (breakdown and breakdown.band is Band.FAILURE):
            return ()
        if strike.targets and not _targets_hit(self.spec, self.breakdown):
            return ()
        if not strike.weapon:
            return (HarmTerm(strike.source.name or "Dealt", strike.amount, kind=TermKind.DEALT),)
        terms = [HarmTerm("Competence", strike.amount, kind=TermKind.COMPETENCE)]
        explodes = self.switches.damage_explodes == "yes"
        for index, die in enumerate(strike.weapon.dice):
            purpose, label = f"damage-d{die.sides}-{index + 1}", f"{die.source} d{die.sides}"
            thrown = self.thrown_dice.throw_damage(purpose, label, die.sides, explodes=explodes)
            terms.append(HarmTerm(label, thrown.total, thrown=thrown, kind=TermKind.DAMAGE_DIE))
        return tuple(terms)

    def steps(self) -> Iterator[RollStep | AfterHarmStep]:
        """A reaction to a hit is paid for after it, so that its cost cannot worsen the harm."""
        yield from (self._cost(each) for each in self.spec.reactions if not each.target)
        if strike := self.spec.strike:
            for target in _targets_hit(self.spec, self.breakdown):
                yield from self._steps_for_hit(strike, target)
        yield from (self._cost(each) for each in self.spec.reactions if each.target)

    def _cost(self, reaction: Reaction) -> RollStep:
        name, holder = reaction.ability, reaction.holder.key
        price = ABILITIES[name].cost
        paid = steps.cost(reaction.key, name, holder, price, self.switches, self.thrown_dice)
        return replace(paid, late=True)

    def _steps_for_hit(self, strike: Strike, target: Target) -> Iterator[RollStep | AfterHarmStep]:
        reactions = tuple(each for each in self.spec.reactions if each.target == target.key)
        damage, added = self.damage(), self._extra_damage(target)
        reducers = [each.key for each in reactions if ABILITIES[each.ability].reduces_harm]
        # Stored cards hold this key: changing its format would work their harm out again.
        key = f"harm-{target.key}-{harm_left(damage)}-{self._critical}-{added}-{reducers}"

        def inflict(character: CharacterStats) -> StressResult:
            terms = self._apply_armor(strike, target, damage)
            for ability, amount, needs_harm_left in added:
                if harm_left(terms) or not needs_harm_left:
                    terms += (ABILITIES[ability].term(amount),)
            return mark_stress.take_harm(
                character, strike, terms, reactions, self.switches, self.thrown_dice
            )

        cause, kind = strike.source.name, StepKind.HARM
        if strike.weapon or strike.amount:
            yield RollStep(key, cause, target.key, inflict, anchor=f"harm-{target.key}", kind=kind)
        for track in ("blood_stain", "ink_stain"):
            if (amount := getattr(strike, track)) and not target.is_foe:
                stains = partial(add_stain, track=track, amount=amount, switches=self.switches)
                yield RollStep(f"harm-{track}-{target.key}", cause, target.key, stains, kind=kind)
        for each in reactions:
            ability, holder = ABILITIES[each.ability], each.holder.key
            to_holder = partial(ability.apply_to_holder, switches=self.switches)
            yield AfterHarmStep(f"{each.key}-user", each.ability, holder, key, to_holder)
            if ability.affects_target:
                status_key = f"{self.key}-{each.key}"
                to_target = partial(ability.apply_to_target, holder=holder, key=status_key)
                yield AfterHarmStep(f"{each.key}-target", each.ability, target.key, key, to_target)
        # A dead Scholar leaves the table, so needs no status.
        leaves = target.fate == TargetFate.DEAD and not target.is_foe
        if not leaves and target.fate not in ("", TargetFate.SPARED, TargetFate.UNDECIDED):
            out = partial(_take_out_if_landed, how=fate_label(target.fate))
            yield AfterHarmStep(f"harm-fate-{target.key}", cause, target.key, key, out, kind)

    @property
    def _critical(self) -> bool:
        return bool(self.breakdown and self.breakdown.critical)

    def _apply_armor(
        self, strike: Strike, target: Target, terms: tuple[HarmTerm, ...]
    ) -> tuple[HarmTerm, ...]:
        if not strike.weapon:
            return terms
        if self._critical:
            return (*terms, HarmTerm("Critical Hit", 0, "no Armor", kind=TermKind.CRITICAL_HIT))
        for armor in target.armor:
            terms = reduce_harm(terms, armor)
        if strike.floored and (short := strike.amount - harm_left(terms)) > 0:
            terms += (HarmTerm("The floor", short, "never below Competence", kind=TermKind.FLOOR),)
        return terms

    def _extra_damage(self, target: Target) -> list[tuple[str, int, bool]]:
        """Step 3: each ability, its amount, and whether it applies only if harm is left."""
        ticked = [ABILITIES[power.key] for power in self.spec.powers if power.key in ABILITIES]
        added = [(each.name, each.extra_damage(target), False) for each in ticked]
        added += [(each.name, each.extra_damage_past_armor(target), True) for each in ticked]
        return [each for each in added if each[1]]


def _targets_hit(spec: RollSpec, breakdown: RollBreakdown | None) -> list[Target]:
    targets = spec.strike.targets if spec.strike else ()
    return [each for each in targets if hit_status(each, breakdown) is HitStatus.HIT]


def _take_out_if_landed(target: CharacterStats, harm: Harm, how: str) -> CharacterStats:
    return target.with_status(out_of_the_fight(target.key, how)) if harm.lands else target

"""Who an Attack or a Deal hits (rule F6), and the damage up to step 3 of rule F7."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from rules.engine import marking, steps
from rules.engine.abilities import ABILITIES
from rules.engine.blood_and_ink import stain
from rules.engine.claims import Claim
from rules.engine.consequences import Sequel, Step
from rules.engine.dice import Cup
from rules.engine.differences import Consequence, StepKind
from rules.engine.marking import Marked, left, less
from rules.engine.states import out_of_the_fight
from rules.engine.strikes import Blow, Harm, Reaction, Strike, Target, Term, TermKind, Upshot
from rules.engine.switches import Switches
from rules.engine.tracks import Standing
from rules.engine.working import Band, Working

# S2: values of `Target.fate`, as posted and stored. Any other takes the target out of the fight.
DEAD, SPARED, UNDECIDED = "Dead", "Spared", "Left undecided"


def target_of(character: Standing, *, attacked: bool) -> Target:
    """F6: a target with Rest is asked to Defend, but a Foe only if the Dean has allowed it."""
    figures = character.figures
    shields = (
        Term(state.name, state.armor, kind=TermKind.ABILITY, ability=state.ability)
        for state in character.states
        if state.armor
    )
    return Target(
        character.key,
        character.name,
        armor=(Term("Armor", character.own_armor, kind=TermKind.ARMOR), *shields),
        penalty=figures.penalty if figures else 0,
        is_foe=figures is not None,
        veiled=character.veiled,
        asked=attacked
        and character.rest >= steps.DEFENSE_REST
        and (not figures or figures.defends),
    )


def has_floor(switches: Switches, *, by_foe: bool) -> bool:
    return switches.damage_floor == "everyone" if by_foe else switches.damage_floor != "none"


def upshot(target: Target, breakdown: Working | None) -> Upshot:
    """A Deal has no roll, and always hits."""
    if breakdown and breakdown.band is Band.FAILURE:
        return Upshot.MISSED
    if breakdown and target.defense and target.defense.beats(breakdown.total):
        return Upshot.NEGATED
    return Upshot.WAITING if target.asked else Upshot.HIT


def blows_of(
    claim: Claim, breakdown: Working | None, consequences: tuple[Consequence, ...]
) -> tuple[Blow, ...]:
    harms = {each.scholar.key: each.harm for each in consequences if each.harm}
    targets = claim.strike.targets if claim.strike and not claim.void else ()
    return tuple(Blow(each, upshot(each, breakdown), harms.get(each.key)) for each in targets)


def standing_reactions(claim: Claim, breakdown: Working | None) -> tuple[Reaction, ...]:
    """Drops reactions to a hit that an amendment has turned into a miss."""
    hit = {
        result.target.key
        for result in blows_of(claim, breakdown, ())
        if result.hit_status is Upshot.HIT
    }
    return tuple(each for each in claim.reactions if not each.target or each.target in hit)


def _take_out_if_landed(target: Standing, harm: Harm, how: str) -> Standing:
    return target.with_status(out_of_the_fight(target.key, how)) if harm.lands else target


@dataclass(frozen=True)
class Striking:
    """Builds the steps for one card's strike and for the reactions to it."""

    key: str
    claim: Claim
    working: Working | None
    switches: Switches
    thrown_dice: Cup

    def damage(self) -> tuple[Term, ...]:
        """F3, rolled once for every target and only when one is hit."""
        strike, breakdown = self.claim.strike, self.working
        if not strike or (breakdown and breakdown.band is Band.FAILURE):
            return ()
        if strike.targets and not self._targets_hit(strike):
            return ()
        if not strike.weapon:
            return (Term(strike.source.name or "Dealt", strike.amount, kind=TermKind.DEALT),)
        terms = [Term("Competence", strike.amount, kind=TermKind.COMPETENCE)]
        explodes = self.switches.damage_explodes == "yes"
        for index, die in enumerate(strike.weapon.dice):
            purpose, label = f"damage-d{die.sides}-{index + 1}", f"{die.source} d{die.sides}"
            thrown = self.thrown_dice.throw_damage(purpose, label, die.sides, explodes=explodes)
            terms.append(Term(label, thrown.total, thrown=thrown, kind=TermKind.DAMAGE_DIE))
        return tuple(terms)

    def steps(self) -> Iterator[Step | Sequel]:
        """A reaction to a hit is paid for after it, so that its cost cannot worsen the harm."""
        yield from (self._cost(each) for each in self.claim.reactions if not each.target)
        if strike := self.claim.strike:
            for target in self._targets_hit(strike):
                yield from self._steps_for_hit(strike, target)
        yield from (self._cost(each) for each in self.claim.reactions if each.target)

    def _cost(self, reaction: Reaction) -> Step:
        name, user = reaction.ability, reaction.user.key
        paid = steps.cost(
            reaction.key, name, user, ABILITIES[name].cost, self.switches, self.thrown_dice
        )
        return replace(paid, late=True)

    def _targets_hit(self, strike: Strike) -> list[Target]:
        return [each for each in strike.targets if upshot(each, self.working) is Upshot.HIT]

    def _steps_for_hit(self, strike: Strike, target: Target) -> Iterator[Step | Sequel]:
        reactions = tuple(each for each in self.claim.reactions if each.target == target.key)
        damage, added = self.damage(), self._extra_damage(target)
        reducers = [each.key for each in reactions if ABILITIES[each.ability].reduces_harm]
        # Stored cards hold this key: changing its format would work their harm out again.
        key = f"harm-{target.key}-{left(damage)}-{self._critical}-{added}-{reducers}"

        def inflict(character: Standing) -> Marked:
            terms = self._apply_armor(strike, target, damage)
            for ability, amount, needs_harm_left in added:
                if left(terms) or not needs_harm_left:
                    terms += (ABILITIES[ability].term(amount),)
            return marking.suffer(
                character, strike, terms, reactions, self.switches, self.thrown_dice
            )

        cause, kind = strike.source.name, StepKind.HARM
        if strike.weapon or strike.amount:
            yield Step(key, cause, target.key, inflict, anchor=f"harm-{target.key}", kind=kind)
        for track in ("blood_stain", "ink_stain"):
            if (amount := getattr(strike, track)) and not target.is_foe:
                stains = partial(stain, track=track, amount=amount, switches=self.switches)
                yield Step(f"harm-{track}-{target.key}", cause, target.key, stains, kind=kind)
        for each in reactions:
            ability, user = ABILITIES[each.ability], each.user.key
            to_user = partial(ability.apply_to_user, switches=self.switches)
            yield Sequel(f"{each.key}-user", each.ability, user, key, to_user)
            if ability.affects_target:
                to_target = partial(
                    ability.apply_to_target, user=user, key=f"{self.key}-{each.key}"
                )
                yield Sequel(f"{each.key}-target", each.ability, target.key, key, to_target)
        # A dead Scholar leaves the table, so needs no status.
        if target.fate not in ("", SPARED, UNDECIDED) and (target.is_foe or target.fate != DEAD):
            out = partial(_take_out_if_landed, how=target.fate)
            yield Sequel(f"harm-fate-{target.key}", cause, target.key, key, out, kind)

    @property
    def _critical(self) -> bool:
        return bool(self.working and self.working.critical)

    def _apply_armor(
        self, strike: Strike, target: Target, terms: tuple[Term, ...]
    ) -> tuple[Term, ...]:
        if not strike.weapon:
            return terms
        if self._critical:
            return (*terms, Term("Critical Hit", 0, "no Armor", kind=TermKind.CRITICAL_HIT))
        for armor in target.armor:
            terms = less(terms, armor)
        if strike.floored and (short := strike.amount - left(terms)) > 0:
            terms += (Term("The floor", short, "never below Competence", kind=TermKind.FLOOR),)
        return terms

    def _extra_damage(self, target: Target) -> list[tuple[str, int, bool]]:
        """Step 3: each ability, its amount, and whether it applies only if harm is left."""
        on = [ABILITIES[power.key] for power in self.claim.powers if power.key in ABILITIES]
        added = [(each.name, each.extra_damage(target), False) for each in on]
        added += [(each.name, each.extra_damage_past_armor(target), True) for each in on]
        return [each for each in added if each[1]]

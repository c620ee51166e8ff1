"""Who is hit (F6), and for how much (F3, and F7's steps 1 to 3)."""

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

# S2: what a strike that lands can mean. The Dean may also say it in other words.
DEAD, SPARED, UNDECIDED = "Dead", "Spared", "Left undecided"


def target_of(standing: Standing, *, attacked: bool) -> Target:
    """F6: an Attack asks whoever could Defend. A Foe does so only if the Dean has set it to."""
    figures = standing.figures
    shields = (
        Term(state.name, state.armor, kind=TermKind.ABILITY, ability=state.ability)
        for state in standing.states
        if state.armor
    )
    return Target(
        standing.key,
        standing.name,
        armor=(Term("Armor", standing.own_armor, kind=TermKind.ARMOR), *shields),
        penalty=figures.penalty if figures else 0,
        is_foe=figures is not None,
        veiled=standing.veiled,
        asked=attacked and standing.rest >= steps.DEFENSE_REST and (not figures or figures.defends),
    )


def has_floor(switches: Switches, *, by_foe: bool) -> bool:
    return switches.damage_floor in (("everyone",) if by_foe else ("everyone", "scholars"))


def upshot(target: Target, working: Working | None) -> Upshot:
    """An effect has no `working`, and always hits."""
    if working and working.band is Band.FAILURE:
        return Upshot.MISSED
    if working and target.defense and target.defense.beats(working.total):
        return Upshot.NEGATED
    return Upshot.WAITING if target.asked else Upshot.HIT


def blows_of(
    claim: Claim, working: Working | None, consequences: tuple[Consequence, ...]
) -> tuple[Blow, ...]:
    harms = {each.scholar.key: each.harm for each in consequences if each.harm}
    targets = claim.strike.targets if claim.strike and not claim.void else ()
    return tuple(Blow(each, upshot(each, working), harms.get(each.key)) for each in targets)


def standing_reactions(claim: Claim, working: Working | None) -> tuple[Reaction, ...]:
    """One that answered a hit goes when the hit does."""
    hit = {blow.target.key for blow in blows_of(claim, working, ()) if blow.upshot is Upshot.HIT}
    return tuple(each for each in claim.reactions if not each.target or each.target in hit)


def _struck_down(target: Standing, harm: Harm, how: str) -> Standing:
    return target.entering(out_of_the_fight(target.key, how)) if harm.lands else target


@dataclass(frozen=True)
class Striking:
    """The consequences of one card's strike and reactions."""

    key: str
    claim: Claim
    working: Working | None
    switches: Switches
    cup: Cup

    def damage(self) -> tuple[Term, ...]:
        """F3, rolled once for every target and only when one is hit."""
        strike, working = self.claim.strike, self.working
        if not strike or (working and working.band is Band.FAILURE):
            return ()
        if strike.targets and not self._hit(strike):
            return ()
        if not strike.weapon:
            return (Term(strike.source.name or "Dealt", strike.amount, kind=TermKind.DEALT),)
        terms = [Term("Competence", strike.amount, kind=TermKind.COMPETENCE)]
        explodes = self.switches.damage_explodes == "yes"
        for index, die in enumerate(strike.weapon.dice):
            purpose, label = f"damage-d{die.sides}-{index + 1}", f"{die.source} d{die.sides}"
            thrown = self.cup.throw_damage(purpose, label, die.sides, explodes=explodes)
            terms.append(Term(label, thrown.total, thrown=thrown, kind=TermKind.DAMAGE_DIE))
        return tuple(terms)

    def steps(self) -> Iterator[Step | Sequel]:
        """A reaction to a hit is paid for after it, so that its cost cannot worsen the harm."""
        yield from (self._cost(each) for each in self.claim.reactions if not each.target)
        if strike := self.claim.strike:
            for target in self._hit(strike):
                yield from self._hitting(strike, target)
        yield from (self._cost(each) for each in self.claim.reactions if each.target)

    def _cost(self, reaction: Reaction) -> Step:
        name, user = reaction.ability, reaction.user.key
        paid = steps.cost(reaction.key, name, user, ABILITIES[name].cost, self.switches, self.cup)
        return replace(paid, late=True)

    def _hit(self, strike: Strike) -> list[Target]:
        return [each for each in strike.targets if upshot(each, self.working) is Upshot.HIT]

    def _hitting(self, strike: Strike, target: Target) -> Iterator[Step | Sequel]:
        reactions = tuple(each for each in self.claim.reactions if each.target == target.key)
        damage, added = self.damage(), self._added(target)
        easing = [each.key for each in reactions if ABILITIES[each.ability].eases]
        key = f"harm-{target.key}-{left(damage)}-{self._critical}-{added}-{easing}"

        def inflict(standing: Standing) -> Marked:
            terms = self._past_armor(strike, target, damage)
            for ability, amount, needs_harm_left in added:
                if left(terms) or not needs_harm_left:
                    terms += (ABILITIES[ability].term(amount),)
            return marking.suffer(standing, strike, terms, reactions, self.switches, self.cup)

        cause, kind = strike.source.name, StepKind.HARM
        if strike.weapon or strike.amount:
            yield Step(key, cause, target.key, inflict, anchor=f"harm-{target.key}", kind=kind)
        for track in ("blood_stain", "ink_stain"):
            if (amount := getattr(strike, track)) and not target.is_foe:
                stains = partial(stain, track=track, amount=amount, switches=self.switches)
                yield Step(f"harm-{track}-{target.key}", cause, target.key, stains, kind=kind)
        for each in reactions:
            ability, user = ABILITIES[each.ability], each.user.key
            to_user = partial(ability.to_user, switches=self.switches)
            yield Sequel(f"{each.key}-user", each.ability, user, key, to_user)
            if ability.afflicts:
                to_target = partial(ability.to_target, user=user, key=f"{self.key}-{each.key}")
                yield Sequel(f"{each.key}-target", each.ability, target.key, key, to_target)
        # A dead Scholar has left the table, and so is in no state.
        if target.fate not in ("", SPARED, UNDECIDED) and (target.is_foe or target.fate != DEAD):
            out = partial(_struck_down, how=target.fate)
            yield Sequel(f"harm-fate-{target.key}", cause, target.key, key, out, kind)

    @property
    def _critical(self) -> bool:
        return bool(self.working and self.working.critical)

    def _past_armor(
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

    def _added(self, target: Target) -> list[tuple[str, int, bool]]:
        """Each addition of step 3, and whether it needs something left to add to."""
        on = [ABILITIES[power.key] for power in self.claim.powers if power.key in ABILITIES]
        added = [(each.name, each.adds(target), False) for each in on]
        added += [(each.name, each.deepens(target), True) for each in on]
        return [each for each in added if each[1]]

"""The Affinities."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.engine.dice import ThrownDie
from rules.engine.ink.abilities.ability import (
    Ability,
    AbilityUse,
    NarrativeOnly,
    ReactionContext,
    ReactionWindow,
    UseContext,
)
from rules.engine.ink.character.status_effects import Expiry, StatusEffect
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.strikes import HarmTerm, Strike
from rules.engine.ink.magic.spells import Family
from rules.engine.ink.rolls.spec import Cost, Power, PowerKind, RollSpec, Tag


class Xenoth(Ability, family=Family.AFFINITY):
    name = "Xenoth"
    does = "Eldritch effects, and Foes who are not Folk, deal you 1 less Stress."
    automatic = True

    def passive_reduction(self, strike: Strike) -> int:
        return 1 if strike.eldritch else 0


class Savant(Ability, family=Family.AFFINITY):
    name = "Savant"
    does = "Add half your Competence to Search tests."
    automatic = True

    def power(self, holder: CharacterStats, spec: RollSpec) -> Power:
        return self.make_power(PowerKind.BONUS, amount=holder.competence // 2, tags=(Tag.SEARCH,))


class Soulbound(Ability, family=Family.AFFINITY):
    """H3: Serendipity can pass a failed d10, by `reaction` after harm and by `use` after a cost."""

    name = "Soulbound"
    does = "A d10 within half your Competence keeps your last Stress slot empty."
    automatic = True
    cost = Cost(serendipity=1)
    window = ReactionWindow.UNTIL_TARGET_MOVES_ON
    reduces_harm = True

    FAILED = StatusEffect(
        "soulbound",
        "Soulbound failed",
        "Serendipity can pass it",
        tuple(Expiry),
        while_maxed=True,
        ability=name,
    )

    def at_last_slot(
        self, holder: CharacterStats, throw: Callable[[int], ThrownDie], *, reacted: bool
    ) -> HarmTerm:
        die, within = throw(10), holder.competence // 2
        if reacted:
            return self.term(-1, "passed by Serendipity", die)
        return self.term(-1 if die.total <= within else 0, f"needs {within} or less", die)

    def after_cost(self, holder: CharacterStats, last_slot: HarmTerm) -> CharacterStats:
        return holder if last_slot.amount or holder.cursed else holder.with_status(self.FAILED)

    def reaction(self, holder: CharacterStats, context: ReactionContext) -> str:
        hit = context.result
        if not (hit and hit.harm and hit.target.key == holder.key):
            return ""
        failed = any(term.ability == self.name and not term.amount for term in hit.harm.terms)
        return "pass the roll" if failed else ""

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        failed = holder.maxed and holder.has_status_from(self.name)
        return (AbilityUse(label="Pass the roll", cost=self.cost),) if failed else ()

    def use(self, context: UseContext) -> Iterable[CharacterStats]:
        holder = context.holder.without_status(self.FAILED.key)
        # The last Serendipity brings the Curse, whose Stress takes the slot again.
        yield holder if holder.cursed else replace(holder, stress=holder.stress - 1)


class Replicator(NarrativeOnly, Ability, family=Family.AFFINITY):
    name = "Replicator"
    does = "Cast from where a willing creature in sight is standing."

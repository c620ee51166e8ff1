"""The Synthesis features of the Gore family."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.ink.abilities.ability import (
    Ability,
    AbilityUse,
    NarrativeOnly,
    ReactionContext,
    ReactionWindow,
    UseContext,
)
from rules.engine.ink.character import tracks
from rules.engine.ink.character.status_effects import Expiry, StatusEffect
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.strikes import Harm, Reaction, Target, TargetResult
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.magic.spells import Elements, Family
from rules.engine.ink.rolls import banked_bonuses
from rules.engine.ink.rolls.spec import Cost, Power, PowerKind, RollSpec, Tag


class Sunder(Ability, family=Family.GORE):
    name = "Sunder"
    does = "Foes to whom you deal Stress mark 1 more."
    automatic = True

    def power(self, holder: CharacterStats, spec: RollSpec) -> Power | None:
        chip = self.make_power(PowerKind.NOTE, tags=(Tag.ATTACK,), also="a Foe marks 1 more")
        return chip if spec.strike else None

    def extra_damage_past_armor(self, target: Target) -> int:
        return 1 if target.is_foe else 0


class BloodClot(Ability, family=Family.GORE):
    name = "Blood Clot"
    does = "For 1 Stress, take your Competence off the harm to an ally in sight."
    cost = Cost(stress=1)
    window = ReactionWindow.UNTIL_TARGET_MOVES_ON
    reduces_harm = True

    def reaction(self, holder: CharacterStats, context: ReactionContext) -> str:
        result = context.result
        if not (result and result.harm) or result.target.is_foe or result.target.key == holder.key:
            return ""
        hurt = result.harm.marked or result.harm.dropped
        return f"up to {holder.competence} less for {result.target.name}" if hurt else ""

    def reaction_reduction(self, reaction: Reaction) -> int:
        return reaction.competence


class CursedStrike(Ability, family=Family.GORE):
    name = "Cursed Strike"
    does = "Once an encounter, your weapon’s Stress sticks for 10 minutes."
    affects_target = True

    SPENT = StatusEffect(
        "cursed-strike", "Cursed Strike spent", "for this encounter", (Expiry.SCENE,), ability=name
    )

    def reaction(self, holder: CharacterStats, context: ReactionContext) -> str:
        result = _weapon_hit(holder, context)
        ready = result and result.marked and not holder.has_status_from(self.name)
        return "that Stress sticks; once an encounter" if ready else ""

    def apply_to_holder(
        self, holder: CharacterStats, harm: Harm, switches: Switches
    ) -> CharacterStats:
        return holder.with_status(self.SPENT)

    def apply_to_target(
        self, target: CharacterStats, harm: Harm, holder: str, key: str
    ) -> CharacterStats:
        lasts, ends = "until the encounter ends or time passes", (Expiry.SCENE, Expiry.HOURS)
        held = StatusEffect(
            key, "Cursed Stress", lasts, ends, holder, locked_stress=harm.marked, ability=self.name
        )
        return target.with_status(held)


class Vampiric(Ability, family=Family.GORE):
    name = "Vampiric"
    does = "For 2 Rest, clear the Stress that you have just dealt an enemy."
    cost = Cost(rest=2)

    def reaction(self, holder: CharacterStats, context: ReactionContext) -> str:
        result = _own_hit(holder, context)
        used = any(each.ability == self.name for each in context.spec.reactions)
        clearable = tracks.clearable_stress(holder, context.switches)
        if not (result and result.marked and clearable) or used:
            return ""
        return f"clear what {result.target.name} marked, up to {clearable}"

    def apply_to_holder(
        self, holder: CharacterStats, harm: Harm, switches: Switches
    ) -> CharacterStats:
        return tracks.clear_stress(holder, harm.marked, switches)


class CripplingBlow(Ability, family=Family.GORE):
    name = "Crippling Blow"
    does = "Your weapon’s hit pins its target until your next turn."
    affects_target = True

    def reaction(self, holder: CharacterStats, context: ReactionContext) -> str:
        result = _weapon_hit(holder, context)
        return f"{result.target.name} cannot move" if result else ""

    def apply_to_target(
        self, target: CharacterStats, harm: Harm, holder: str, key: str
    ) -> CharacterStats:
        lasts, ends = "until the attacker’s turn", (Expiry.TURN, Expiry.SCENE, Expiry.HOURS)
        pinned = StatusEffect(key, "Speed zero", lasts, ends, holder, ability=self.name)
        return target.with_status(pinned)


class Regenerate(NarrativeOnly, Ability, family=Family.GORE):
    name = "Regenerate"
    does = "Lost limbs and organs grow back when you clear 3 or more Stress."

    def reminder(self, before: CharacterStats, after: CharacterStats) -> str:
        regrows = before.stress - after.stress >= 3
        return f"Regenerate: {after.name}’s lost limbs and organs grow back" if regrows else ""


class PowerfulFeelings(Ability, family=Family.GORE):
    name = "Powerful Feelings"
    does = "Follow an emotional urge to bank +1 for a relevant test."

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        return (AbilityUse(label="Act on an urge, and bank +1", asks="What is the urge?"),)

    def use(self, context: UseContext) -> Iterable[CharacterStats]:
        bonus = self.make_bonus(context, condition=context.words or "if relevant")
        yield banked_bonuses.deposit(context.holder, bonus)


class BruteStrength(Ability, family=Family.GORE):
    name = "Brute Strength"
    does = "Roll another d10 to shift or hold a superhuman weight."

    def power(self, holder: CharacterStats, spec: RollSpec) -> Power | None:
        if spec.strike or spec.special_roll:
            return None
        return self.make_power(PowerKind.EXTRA_D10, also="against a great weight")


class Ritualist(Ability, family=Family.GORE):
    name = "Ritualist"
    does = "Cast your Ritual Spells as Meditative."

    def power(self, holder: CharacterStats, spec: RollSpec) -> Power | None:
        fits = spec.casting and spec.casting.elements.has("preparation", "Ritual")
        return self.make_power(PowerKind.NOTE, also="cast it as Meditative") if fits else None

    def change_elements(self, elements: Elements) -> Elements:
        return replace(elements, preparation="Meditative")


class BloodyCaster(Ability, family=Family.GORE):
    name = "Bloody Caster"
    does = "For 1 Stress, lift a failed casting to 7."
    cost = Cost(stress=1)
    window = ReactionWindow.WHILE_AMENDABLE
    least_total = 7

    def reaction(self, holder: CharacterStats, context: ReactionContext) -> str:
        own_casting = context.actor == holder.key and Tag.SPELLCASTING in context.spec.tags
        return "make it a 7" if own_casting and not context.result and context.total < 7 else ""


def _own_hit(holder: CharacterStats, context: ReactionContext) -> TargetResult | None:
    result = context.result
    mine = result and result.harm and context.actor == holder.key != result.target.key
    return result if mine else None


def _weapon_hit(holder: CharacterStats, context: ReactionContext) -> TargetResult | None:
    return None if context.spec.casting else _own_hit(holder, context)

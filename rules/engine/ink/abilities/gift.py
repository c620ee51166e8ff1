"""The Synthesis features of the Gift family."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.ink.abilities.ability import Ability, AbilityUse, UseContext, UseTargets
from rules.engine.ink.character import tracks
from rules.engine.ink.character.status_effects import Expiry, StatusEffect
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.strikes import Target
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.magic.spells import Elements, Family
from rules.engine.ink.rolls import banked_bonuses
from rules.engine.ink.rolls.spec import Cost, Power, PowerKind, RollSpec, Tag
from rules.engine.refusal import Refusal


class InvestedStrike(Ability, family=Family.GIFT):
    name = "Invested Strike"
    does = "Attack at −2 to deal 2 more."

    def power(self, holder: CharacterStats, spec: RollSpec) -> Power | None:
        also = "to deal 2 more"
        chip = self.make_power(PowerKind.BONUS, amount=-2, tags=(Tag.ATTACK,), also=also)
        return chip if spec.strike else None

    def extra_damage(self, target: Target) -> int:
        return 2


class Vigilance(Ability, family=Family.GIFT):
    name = "Vigilance"
    does = "Neither you nor allies in sight can be Surprised."
    on_surprise = "cannot be Surprised, nor can allies in sight"

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        return (AbilityUse(label="Raise the alarm"),)


class Medic(Ability, family=Family.GIFT):
    name = "Medic"
    does = "For 1 Rest, clear 1 Stress from an ally by touch."

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        label = "Clear 1 of their Stress"
        return (AbilityUse(label=label, cost=Cost(rest=1), targets=UseTargets.ONE_ALLY),)

    def use(self, context: UseContext) -> Iterable[CharacterStats]:
        return (_clear_one_stress(ally, context.switches) for ally in context.allies)


class GoodIntentioned(Ability, family=Family.GIFT):
    name = "Good Intentioned"
    does = "Your honest word is believed, and acting on it banks +1."

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        asks = "What did you tell them?"
        return (
            AbilityUse(label="They act on it, and bank +1", targets=UseTargets.ALLIES, asks=asks),
            AbilityUse("believed", "Be believed", asks=asks),
        )

    def use(self, context: UseContext) -> Iterable[CharacterStats]:
        bonus = self.make_bonus(context, condition=context.words or "if related")
        return (banked_bonuses.deposit(ally, bonus) for ally in context.allies)


class Warden(Ability, family=Family.GIFT):
    name = "Warden"
    does = "Add 2 when casting a Healing or Guarding Spell."
    automatic = True

    def power(self, holder: CharacterStats, spec: RollSpec) -> Power | None:
        fits = spec.casting and spec.casting.elements.has("effect", "Healing", "Guarding")
        return self.make_power(PowerKind.BONUS, amount=2) if fits else None


class Altruist(Ability, family=Family.GIFT):
    name = "Altruist"
    does = "In danger for others, you get +1 to tests and they get +1 Armor."

    def power(self, holder: CharacterStats, spec: RollSpec) -> Power | None:
        chip = Power(self.name, self.name, PowerKind.BONUS, automatic=True)
        return chip if holder.has_status_from(self.name) else None

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        offered = (
            AbilityUse(label="Face danger for them", targets=UseTargets.ALLIES),
            AbilityUse("strangers", "Face danger for someone else"),
        )
        return () if holder.has_status_from(self.name) else offered

    def use(self, context: UseContext) -> Iterable[CharacterStats]:
        holder, ends = context.holder, (Expiry.SCENE,)
        own = self.make_status(context, self.name, lasts="+1 on all tests", ends=ends, at_will=True)
        yield holder.with_status(own)
        name = f"Shielded by {holder.name}"
        shielded = self.make_status(context, name, lasts="+1 Armor", ends=ends, armor=1)
        yield from (ally.with_status(shielded) for ally in context.allies)


class Philanthropist(Ability, family=Family.GIFT):
    name = "Philanthropist"
    does = "Clear 1 Stress by giving something dear to someone in need."

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        asks = "What do you give, and to whom?"
        return (AbilityUse(label="Give it, and clear 1 Stress", asks=asks),)

    def use(self, context: UseContext) -> Iterable[CharacterStats]:
        yield _clear_one_stress(context.holder, context.switches)


class HolyWings(Ability, family=Family.GIFT):
    name = "Holy Wings"
    does = "For 1 Stress, fly for an hour."

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        fly = AbilityUse(label="Fly", cost=Cost(stress=1))
        return () if holder.has_status_from(self.name) else (fly,)

    def use(self, context: UseContext) -> Iterable[CharacterStats]:
        ends = (Expiry.HOURS,)
        flying = self.make_status(context, "Flying", lasts="for an hour", ends=ends, at_will=True)
        yield context.holder.with_status(flying)


class ComfortingMeal(Ability, family=Family.GIFT):
    name = "Comforting Meal"
    does = "Cook at night: all who eat clear 2 Stress and bank +1 for tomorrow."

    def uses(self, holder: CharacterStats) -> tuple[AbilityUse, ...]:
        asks = "What is for supper?"
        cook = AbilityUse(label="Cook for them", targets=UseTargets.ALLIES, asks=asks)
        return () if holder.has_status_from(self.name) else (cook,)

    def use(self, context: UseContext) -> Iterable[CharacterStats]:
        for eater in (context.holder, *context.allies):
            if eater.has_status_from(self.name):
                raise Refusal(f"{eater.name} has had a Comforting Meal tonight already.")
            eater = banked_bonuses.deposit(eater, self.make_bonus(context, day="tomorrow"))
            key = f"fed-{eater.key}"
            fed = StatusEffect(key, "Well fed", "until morning", (Expiry.DAY,), ability=self.name)
            yield tracks.clear_stress(eater.with_status(fed), 2, context.switches)


class AbjurativeSculpting(Ability, family=Family.GIFT):
    name = "Abjurative Sculpting"
    does = "Cast your Area Spells as Array."

    def power(self, holder: CharacterStats, spec: RollSpec) -> Power | None:
        fits = spec.casting and spec.casting.elements.has("target", "Area")
        return self.make_power(PowerKind.NOTE, also="cast it as Array") if fits else None

    def change_elements(self, elements: Elements) -> Elements:
        return replace(elements, target="Array")


def _clear_one_stress(scholar: CharacterStats, switches: Switches) -> CharacterStats:
    after = tracks.clear_stress(scholar, 1, switches)
    if after == scholar:
        raise Refusal(f"{scholar.name} has no Stress that can be cleared.")
    return after

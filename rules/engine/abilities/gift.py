"""The Synthesis features of the Gift family."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from rules.engine import bank, tracks
from rules.engine.abilities.ability import Ability, Company, Occasion, Use
from rules.engine.claims import Banked, Claim, Cost, Gift, Power, Tag
from rules.engine.refusal import Refusal
from rules.engine.spells import GIFT, Elements
from rules.engine.states import Ending, State
from rules.engine.strikes import Target
from rules.engine.switches import Switches
from rules.engine.tracks import Standing


def _clear_one_stress(scholar: Standing, switches: Switches) -> Standing:
    after = tracks.clear_stress(scholar, 1, switches)
    if after == scholar:
        raise Refusal(f"{scholar.name} has no Stress that can be cleared.")
    return after


class InvestedStrike(Ability, family=GIFT):
    name = "Invested Strike"
    does = "Attack at −2 to deal 2 more."

    def power(self, holder: Standing, claim: Claim) -> Power | None:
        chip = self.make_power(Gift.BONUS, amount=-2, tags=(Tag.ATTACK,), also="to deal 2 more")
        return chip if claim.strike else None

    def extra_damage(self, target: Target) -> int:
        return 2


class Vigilance(Ability, family=GIFT):
    name = "Vigilance"
    does = "Neither you nor allies in sight can be Surprised."
    on_surprise = "cannot be Surprised, nor can allies in sight"

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        return (Use(label="Raise the alarm"),)


class Medic(Ability, family=GIFT):
    name = "Medic"
    does = "For 1 Rest, clear 1 Stress from an ally by touch."

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        return (Use(label="Clear 1 of their Stress", cost=Cost(rest=1), company=Company.ONE_ALLY),)

    def use(self, context: Occasion) -> Iterable[Standing]:
        return (_clear_one_stress(ally, context.switches) for ally in context.allies)


class GoodIntentioned(Ability, family=GIFT):
    name = "Good Intentioned"
    does = "Your honest word is believed, and acting on it banks +1."

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        asks = "What did you tell them?"
        return (
            Use(label="They act on it, and bank +1", company=Company.ALLIES, asks=asks),
            Use("believed", "Be believed", asks=asks),
        )

    def use(self, context: Occasion) -> Iterable[Standing]:
        bonus = Banked(
            context.key, self.name, 1, condition=context.words or "if related", rule=self.name
        )
        return (bank.deposit(ally, bonus) for ally in context.allies)


class Warden(Ability, family=GIFT):
    name = "Warden"
    does = "Add 2 when casting a Healing or Guarding Spell."
    automatic = True

    def power(self, holder: Standing, claim: Claim) -> Power | None:
        fits = claim.casting and claim.casting.elements.has("effect", "Healing", "Guarding")
        return self.make_power(Gift.BONUS, amount=2) if fits else None


class Altruist(Ability, family=GIFT):
    name = "Altruist"
    does = "In danger for others, you get +1 to tests and they get +1 Armor."

    def power(self, holder: Standing, claim: Claim) -> Power | None:
        chip = Power(self.name, self.name, Gift.BONUS, automatic=True)
        return chip if holder.has_status_from(self.name) else None

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        offered = (
            Use(label="Face danger for them", company=Company.ALLIES),
            Use("strangers", "Face danger for someone else"),
        )
        return () if holder.has_status_from(self.name) else offered

    def use(self, context: Occasion) -> Iterable[Standing]:
        key, user, ends = context.key, context.user, (Ending.SCENE,)
        status = partial(State, key, ends=ends, cause=user.key, ability=self.name)
        yield user.with_status(status(self.name, "+1 on all tests", at_will=True))
        shielded = status(f"Shielded by {user.name}", "+1 Armor", armor=1)
        yield from (ally.with_status(shielded) for ally in context.allies)


class Philanthropist(Ability, family=GIFT):
    name = "Philanthropist"
    does = "Clear 1 Stress by giving something dear to someone in need."

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        return (Use(label="Give it, and clear 1 Stress", asks="What do you give, and to whom?"),)

    def use(self, context: Occasion) -> Iterable[Standing]:
        yield _clear_one_stress(context.user, context.switches)


class HolyWings(Ability, family=GIFT):
    name = "Holy Wings"
    does = "For 1 Stress, fly for an hour."

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        return () if holder.has_status_from(self.name) else (Use(label="Fly", cost=Cost(stress=1)),)

    def use(self, context: Occasion) -> Iterable[Standing]:
        user = context.user
        flying = State(
            context.key,
            "Flying",
            "for an hour",
            (Ending.HOURS,),
            user.key,
            at_will=True,
            ability=self.name,
        )
        yield user.with_status(flying)


class ComfortingMeal(Ability, family=GIFT):
    name = "Comforting Meal"
    does = "Cook at night: all who eat clear 2 Stress and bank +1 for tomorrow."

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        cook = Use(label="Cook for them", company=Company.ALLIES, asks="What is for supper?")
        return () if holder.has_status_from(self.name) else (cook,)

    def use(self, context: Occasion) -> Iterable[Standing]:
        for eater in (context.user, *context.allies):
            if eater.has_status_from(self.name):
                raise Refusal(f"{eater.name} has had a Comforting Meal tonight already.")
            eater = bank.deposit(
                eater, Banked(context.key, self.name, 1, day="tomorrow", rule=self.name)
            )
            fed = State(
                f"fed-{eater.key}", "Well fed", "until morning", (Ending.DAY,), ability=self.name
            )
            yield tracks.clear_stress(eater.with_status(fed), 2, context.switches)


class AbjurativeSculpting(Ability, family=GIFT):
    name = "Abjurative Sculpting"
    does = "Cast your Area Spells as Array."

    def power(self, holder: Standing, claim: Claim) -> Power | None:
        fits = claim.casting and claim.casting.elements.has("target", "Area")
        return self.make_power(Gift.NOTE, also="cast it as Array") if fits else None

    def change_elements(self, elements: Elements) -> Elements:
        return replace(elements, target="Array")

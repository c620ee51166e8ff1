"""The Affinities."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.engine.abilities.ability import AFFINITY, Ability, Moment, Noted, Occasion, Use, Window
from rules.engine.claims import Claim, Cost, Gift, Power, Tag
from rules.engine.dice import Throw
from rules.engine.states import Ending, State
from rules.engine.strikes import Strike, Term
from rules.engine.tracks import Standing


class Xenoth(Ability, family=AFFINITY):
    name = "Xenoth"
    does = "Eldritch effects, and Foes who are not Folk, deal you 1 less Stress."
    automatic = True

    def passive_reduction(self, strike: Strike) -> int:
        return 1 if strike.eldritch else 0


class Savant(Ability, family=AFFINITY):
    name = "Savant"
    does = "Add half your Competence to Search tests."
    automatic = True

    def power(self, holder: Standing, claim: Claim) -> Power:
        return self.make_power(Gift.BONUS, amount=holder.competence // 2, tags=(Tag.SEARCH,))


class Soulbound(Ability, family=AFFINITY):
    """H3: Serendipity passes a failed roll, on the card for harm and on the sheet for a cost."""

    name = "Soulbound"
    does = "A d10 within half your Competence keeps your last Stress slot empty."
    automatic = True
    cost = Cost(serendipity=1)
    window = Window.UNTIL_TARGET_MOVES_ON
    reduces_harm = True

    FAILED = State(
        "soulbound",
        "Soulbound failed",
        "Serendipity can pass it",
        tuple(Ending),
        while_maxed=True,
        ability=name,
    )

    def at_last_slot(
        self, holder: Standing, throw: Callable[[int], Throw], *, reacted: bool
    ) -> Term:
        die, within = throw(10), holder.competence // 2
        if reacted:
            return self.term(-1, "passed by Serendipity", die)
        return self.term(-1 if die.total <= within else 0, f"needs {within} or less", die)

    def after_cost(self, holder: Standing, last_slot: Term) -> Standing:
        return holder if last_slot.amount or holder.cursed else holder.with_status(self.FAILED)

    def reaction(self, holder: Standing, context: Moment) -> str:
        hit = context.result
        if not (hit and hit.harm and hit.target.key == holder.key):
            return ""
        failed = any(term.ability == self.name and not term.amount for term in hit.harm.terms)
        return "pass the roll" if failed else ""

    def uses(self, holder: Standing) -> tuple[Use, ...]:
        failed = holder.maxed and holder.has_status_from(self.name)
        return (Use(label="Pass the roll", cost=self.cost),) if failed else ()

    def use(self, context: Occasion) -> Iterable[Standing]:
        user = context.user.without_status(self.FAILED.key)
        # The last Serendipity brings the Curse, whose Stress takes the slot again.
        yield user if user.cursed else replace(user, stress=user.stress - 1)


class Replicator(Noted, Ability, family=AFFINITY):
    name = "Replicator"
    does = "Cast from where a willing creature in sight is standing."

"""Harm that comes with no test, as from a trap or an eldritch effect."""

from dataclasses import dataclass, replace

from rules.engine.blows import Striking, blows_of
from rules.engine.claims import Claim
from rules.engine.consequences import Consequence, Standings, settle
from rules.engine.dice import Cup, Dice, Throw
from rules.engine.strikes import Blow
from rules.engine.switches import Switches


@dataclass(frozen=True)
class HarmfulEffect:
    key: str
    # It claims only a strike, and the reactions to it.
    claim: Claim
    throws: tuple[Throw, ...] = ()
    consequences: tuple[Consequence, ...] = ()

    @property
    def blows(self) -> tuple[Blow, ...]:
        return blows_of(self.claim, None, self.consequences)


def resolve(
    party: Standings, effect: HarmfulEffect, dice: Dice, switches: Switches
) -> tuple[Standings, HarmfulEffect]:
    """Deal it or, if it has been dealt, bring it in line with its claim."""
    cup = Cup(dice, effect.throws)
    due = list(Striking(effect.key, effect.claim, None, switches, cup).steps())
    party, applied = settle(party, effect.consequences, due, switches)
    return party, replace(effect, throws=cup.throws, consequences=applied)

"""Harm that comes with no test, as from a trap or an eldritch effect."""

from dataclasses import dataclass, replace

from rules.engine.blows import Striking, blows_of
from rules.engine.claims import Claim
from rules.engine.consequences import settle
from rules.engine.dice import Cup, Dice, Throw
from rules.engine.differences import Consequence, Standings
from rules.engine.strikes import Blow
from rules.engine.switches import Switches
from rules.engine.tracks import Standing


@dataclass(frozen=True)
class HarmfulEffect:
    key: str
    # It claims only a strike, and the reactions to it.
    claim: Claim
    throws: tuple[Throw, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    # How its targets stood, and the house rules, when it was dealt.
    stood: tuple[Standing, ...] = ()
    switches: Switches = Switches()  # noqa: RUF009

    @property
    def blows(self) -> tuple[Blow, ...]:
        return blows_of(self.claim, None, self.consequences)


def resolve(party: Standings, effect: HarmfulEffect, dice: Dice) -> HarmfulEffect:
    """Work it out or, if it has been dealt, bring it in line with its claim."""
    cup = Cup(dice, effect.throws)
    striking = Striking(effect.key, effect.claim, None, effect.switches, cup)
    due = () if effect.claim.void else striking.steps()
    applied = settle(party, effect.stood, effect.consequences, due)
    return replace(effect, throws=cup.throws, consequences=applied)

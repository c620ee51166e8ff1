"""Harm with no test, such as the Dean deals for a trap."""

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
    # Only its `strike`, `reactions` and `void` are used.
    claim: Claim
    throws: tuple[Throw, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    # The targets' states and the house rules when it was dealt.
    stood: tuple[Standing, ...] = ()
    switches: Switches = Switches()  # noqa: RUF009

    @property
    def target_results(self) -> tuple[Blow, ...]:
        return blows_of(self.claim, None, self.consequences)


def resolve(party: Standings, effect: HarmfulEffect, dice: Dice) -> HarmfulEffect:
    """Work out the consequences, for the first time or after a change to `effect.claim`."""
    thrown_dice = Cup(dice, effect.throws)
    resolver = Striking(effect.key, effect.claim, None, effect.switches, thrown_dice)
    due = () if effect.claim.void else resolver.steps()
    applied = settle(party, effect.stood, effect.consequences, due)
    return replace(effect, throws=thrown_dice.throws, consequences=applied)

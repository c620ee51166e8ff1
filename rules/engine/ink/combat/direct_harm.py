"""Harm with no test, such as the Dean deals for a trap."""

from dataclasses import dataclass, replace

from rules.engine.dice import Dice, ThrownDice, ThrownDie
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.hit_resolution import StrikeResolver, target_results
from rules.engine.ink.combat.strikes import TargetResult
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.consequence_diffs import AllStats, Consequence
from rules.engine.ink.rolls.consequences import run_steps
from rules.engine.ink.rolls.spec import RollSpec


@dataclass(frozen=True)
class DirectHarm:
    key: str
    # Only its `strike`, `reactions` and `void` are used.
    spec: RollSpec
    throws: tuple[ThrownDie, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    # The targets' stats and the house rules when it was dealt.
    at_roll: tuple[CharacterStats, ...] = ()
    switches: Switches = Switches()  # noqa: RUF009

    @property
    def target_results(self) -> tuple[TargetResult, ...]:
        return target_results(self.spec, None, self.consequences)


def resolve(party: AllStats, deal: DirectHarm, dice: Dice) -> DirectHarm:
    """Work out the consequences, for the first time or after a change to `deal.spec`."""
    thrown_dice = ThrownDice(dice, deal.throws)
    resolver = StrikeResolver(deal.key, deal.spec, None, deal.switches, thrown_dice)
    due = () if deal.spec.void else resolver.steps()
    applied = run_steps(party, deal.at_roll, deal.consequences, due)
    return replace(deal, throws=thrown_dice.throws, consequences=applied)

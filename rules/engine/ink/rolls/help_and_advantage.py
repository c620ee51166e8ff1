"""Giving Help (rule H1) and Advantage (rule H2) to another Scholar's test."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.ink.character import tracks
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls import banked_bonuses
from rules.engine.ink.rolls.breakdown import Band
from rules.engine.ink.rolls.roll import Roll
from rules.engine.ink.rolls.spec import BankedBonus, BonusKind, RollSpec
from rules.engine.ink.rolls.steps import ADVANTAGE_REST
from rules.engine.refusal import Refusal

HELP_BONUS = {Band.FAILURE: 0, Band.SUCCESS: 1, Band.TRIUMPH: 2}


def bonus_from_help(help_roll: Roll) -> BankedBonus:
    """A failed Help is kept too, as +0: it used the test's one helper, and may yet be amended."""
    helper = help_roll.scholar
    bonus = HELP_BONUS[help_roll.breakdown.band]
    source = f"Help from {helper.name}"
    return BankedBonus(help_roll.key, source, bonus, BonusKind.HELP, giver=helper.key, rule="H1")


def check_helper_limit(helper: str, bonuses: Iterable[BankedBonus], switches: Switches) -> None:
    """Refuse a helper if the test's bonuses already include all the Help that it may have."""
    helps = [item for item in bonuses if item.kind is BonusKind.HELP]
    if any(item.giver == helper for item in helps):
        raise Refusal("A Scholar helps one test only once.")
    if helps and switches.helpers == "one":
        raise Refusal(f"That test already has its one helper ({helps[0].source}).")


def check_late_help(helper: str, main: Roll, switches: Switches) -> None:
    if main.scholar.key == helper:
        raise Refusal("Nobody helps themselves.")
    if main.spec.by_foe:
        raise Refusal("Help is for a Scholar’s test.")
    if main.spec.helps:
        raise Refusal("Nobody helps a Help.")
    check_helper_limit(helper, main.spec.bonuses_of_kind(BonusKind.HELP), switches)


def with_help(spec: RollSpec, bonus: BankedBonus) -> RollSpec:
    """Add the Help, or update it if the test has it already."""
    if all(item.key != bonus.key for item in spec.bonuses_of_kind(BonusKind.HELP)):
        return replace(spec, late_help=(*spec.late_help, bonus))
    return replace(
        spec,
        banked=tuple(bonus if item.key == bonus.key else item for item in spec.banked),
        late_help=tuple(bonus if item.key == bonus.key else item for item in spec.late_help),
    )


def give_advantage(
    ally: CharacterStats, scholar: CharacterStats, key: str
) -> tuple[CharacterStats, CharacterStats]:
    if ally.key == scholar.key:
        raise Refusal("Advantage comes from an ally, not from oneself.")
    if any(item.kind is BonusKind.ADVANTAGE for item in scholar.bank):
        raise Refusal(f"{scholar.name} already has Advantage on the next test.")
    source = f"Advantage from {ally.name}"
    advantage = BankedBonus(key, source, kind=BonusKind.ADVANTAGE, giver=ally.key)
    return tracks.spend_rest(ally, ADVANTAGE_REST), banked_bonuses.deposit(scholar, advantage)

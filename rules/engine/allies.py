"""Giving Help (rule H1) and Advantage (rule H2) to another Scholar's test."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine import bank, tracks
from rules.engine.claims import Banked, Boon, Claim
from rules.engine.refusal import Refusal
from rules.engine.rolls import Roll
from rules.engine.steps import ADVANTAGE_REST
from rules.engine.switches import Switches
from rules.engine.tracks import Standing
from rules.engine.working import Band

HELP_BONUS = {Band.FAILURE: 0, Band.SUCCESS: 1, Band.TRIUMPH: 2}


def aid_from(help_roll: Roll) -> Banked:
    """A failed Help is kept too, as +0: it used the test's one helper, and may yet be amended."""
    helper = help_roll.scholar
    bonus = HELP_BONUS[help_roll.working.band]
    source = f"Help from {helper.name}"
    return Banked(help_roll.key, source, bonus, Boon.HELP, giver=helper.key, rule="H1")


def check_room(helper: str, bonuses: Iterable[Banked], switches: Switches) -> None:
    """Refuse a helper if the test's bonuses already include all the Help that it may have."""
    helps = [item for item in bonuses if item.boon is Boon.HELP]
    if any(item.giver == helper for item in helps):
        raise Refusal("A Scholar helps one test only once.")
    if helps and switches.helpers == "one":
        raise Refusal(f"That test already has its one helper ({helps[0].source}).")


def check_late(helper: str, main: Roll, switches: Switches) -> None:
    if main.scholar.key == helper:
        raise Refusal("Nobody helps themselves.")
    if main.claim.by_foe:
        raise Refusal("Help is for a Scholar’s test.")
    if main.claim.helps:
        raise Refusal("Nobody helps a Help.")
    check_room(helper, main.claim.bonuses_of_kind(Boon.HELP), switches)


def helped(claim: Claim, bonus: Banked) -> Claim:
    """Add the Help, or update it if the test has it already."""
    if all(item.key != bonus.key for item in claim.bonuses_of_kind(Boon.HELP)):
        return replace(claim, late_help=(*claim.late_help, bonus))
    return replace(
        claim,
        banked=tuple(bonus if item.key == bonus.key else item for item in claim.banked),
        late_help=tuple(bonus if item.key == bonus.key else item for item in claim.late_help),
    )


def give_advantage(ally: Standing, scholar: Standing, key: str) -> tuple[Standing, Standing]:
    if ally.key == scholar.key:
        raise Refusal("Advantage comes from an ally, not from oneself.")
    if any(item.boon is Boon.ADVANTAGE for item in scholar.bank):
        raise Refusal(f"{scholar.name} already has Advantage on the next test.")
    advantage = Banked(key, f"Advantage from {ally.name}", boon=Boon.ADVANTAGE, giver=ally.key)
    return tracks.spend_rest(ally, ADVANTAGE_REST), bank.deposit(scholar, advantage)

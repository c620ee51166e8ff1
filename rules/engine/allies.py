"""Help (H1) and Advantage (H2): what one Scholar does for another's test."""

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


def check_room(helper: str, boons: Iterable[Banked], switches: Switches) -> None:
    """Refuse a helper for a test that already has these boons."""
    helps = [item for item in boons if item.boon is Boon.HELP]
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
    check_room(helper, main.claim.boons(Boon.HELP), switches)


def helped(claim: Claim, aid: Banked) -> Claim:
    """The claim with this Help added, or brought up to date."""
    if all(item.key != aid.key for item in claim.boons(Boon.HELP)):
        return replace(claim, late_help=(*claim.late_help, aid))
    return replace(
        claim,
        banked=tuple(aid if item.key == aid.key else item for item in claim.banked),
        late_help=tuple(aid if item.key == aid.key else item for item in claim.late_help),
    )


def give_advantage(ally: Standing, scholar: Standing, key: str) -> tuple[Standing, Standing]:
    if ally.key == scholar.key:
        raise Refusal("Advantage comes from an ally, not from oneself.")
    if any(item.boon is Boon.ADVANTAGE for item in scholar.bank):
        raise Refusal(f"{scholar.name} already has Advantage on the next test.")
    advantage = Banked(key, f"Advantage from {ally.name}", boon=Boon.ADVANTAGE, giver=ally.key)
    return tracks.spend_rest(ally, ADVANTAGE_REST), bank.deposit(scholar, advantage)

"""Merges the Dean's changes in the Amend tray with any made to the test since it opened."""

from dataclasses import replace
from typing import Any

from rules.engine.ink.rolls.dice_pool import CALLED_PENALTIES
from rules.log.stale_taps import as_seen
from rules.models import Card, Seat
from sheets.form_merge import merged_checkboxes, merged_fields
from sheets.ink.log.cards import RollCard
from sheets.ink.party import Party
from sheets.ink.rolling.choices import NOBODY, RollChoices
from sheets.ink.rolling.planning import choices_of

# Fields that are sets of checkboxes. They merge box by box, so two people's changes never clash.
CHIP_SETS = ("flaws", "tags", "claimed", "powers", "off")


def merge_amendment(seat: Seat, party: Party, card: Card, sent: RollChoices) -> RollChoices:
    """Refuses if someone else has changed the same field."""
    seen = as_seen(seat, card)
    if seen.state == card.state:
        return sent
    shown, now = (_as_in_tray(choices_of(party, RollCard.of(each))) for each in (seen, card))
    ticks: dict[str, Any] = {
        name: _merge_chips(*(getattr(each, name) for each in (shown, sent, now)))
        for name in CHIP_SETS
    }
    return merged_fields(*(replace(each, **ticks) for each in (shown, _as_in_tray(sent), now)))


def _merge_chips(
    shown: tuple[str, ...], sent: tuple[str, ...] | None, now: tuple[str, ...]
) -> tuple[str, ...] | None:
    """`sent` is None for the tags when the Skill has changed: the new Skill's defaults apply."""
    if sent is None:
        return None
    ticked = merged_checkboxes(shown, sent, now)
    return tuple(each for each in dict.fromkeys((*now, *sent)) if each in ticked)


def _as_in_tray(choices: RollChoices) -> RollChoices:
    """The tray shows only the highest Penalty, and whether there are more."""
    penalties = choices.penalties
    if len(penalties) > 1:
        penalties = (max(penalties), min(CALLED_PENALTIES))
    return replace(choices, penalties=penalties, targets=choices.targets or (NOBODY,))

"""Merges the Dean's changes in the Amend tray with any made to the test since it opened."""

from dataclasses import replace
from typing import Any

from rules.engine.pool import CALLED_PENALTIES
from rules.models import Card, Seat
from rules.seen import as_seen
from sheets.cards import Tested
from sheets.choices import NOBODY, Choices
from sheets.merging import merged_fields, merged_ticks
from sheets.party import Party
from sheets.planning import choices_of

# Each of their chips is ticked by itself, so two people's changes never clash.
CHIP_SETS = ("flaws", "tags", "claimed", "powers", "off")


def merged(seat: Seat, party: Party, card: Card, sent: Choices) -> Choices:
    """Refuses if someone else has changed the same field."""
    seen = as_seen(seat, card)
    if seen.state == card.state:
        return sent
    shown, now = (_as_in_tray(choices_of(party, Tested.of(each))) for each in (seen, card))
    ticks: dict[str, Any] = {
        name: _merge_chips(*(getattr(each, name) for each in (shown, sent, now)))
        for name in CHIP_SETS
    }
    return merged_fields(*(replace(each, **ticks) for each in (shown, _as_in_tray(sent), now)))


def _merge_chips(
    shown: tuple[str, ...], sent: tuple[str, ...] | None, now: tuple[str, ...]
) -> tuple[str, ...] | None:
    """No tags are sent with a new Skill, which brings its own."""
    if sent is None:
        return None
    ticked = merged_ticks(shown, sent, now)
    return tuple(each for each in dict.fromkeys((*now, *sent)) if each in ticked)


def _as_in_tray(choices: Choices) -> Choices:
    """The tray shows only the highest Penalty, and whether there are more."""
    penalties = choices.penalties
    if len(penalties) > 1:
        penalties = (max(penalties), min(CALLED_PENALTIES))
    return replace(choices, penalties=penalties, targets=choices.targets or (NOBODY,))

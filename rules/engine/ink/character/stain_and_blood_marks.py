"""Blood Stain and Ink Stain, which turn into Blood Marks and upgrades (rule B5)."""

from dataclasses import replace

from rules.engine.ink.character.tracks import BLOOD_MARKS, STAIN_SLOTS, CharacterStats
from rules.engine.ink.house_rules import Switches

# Each Stain track, and the track that gains 1 for every five of it.
STAINS = {"blood_stain": "blood_marks", "ink_stain": "upgrades"}


def add_stain(
    scholar: CharacterStats, track: str, amount: int, switches: Switches
) -> CharacterStats:
    """Five Stain become a Blood Mark or an upgrade (B5). Nothing reduces `amount` (B4)."""
    count = scholar.value(track) + amount
    while count >= STAIN_SLOTS:
        if track == "ink_stain":
            scholar = replace(scholar, upgrades=scholar.upgrades + 1)
        elif scholar.blood_marks < BLOOD_MARKS:
            scholar = replace(scholar, blood_marks=scholar.blood_marks + 1)
        else:
            return scholar.with_track(track, STAIN_SLOTS)
        count = count - STAIN_SLOTS if switches.stain_overflow == "carries" else 0
    return scholar.with_track(track, count)


def total_stain(scholar: CharacterStats, track: str) -> int:
    """Counts five for each Blood Mark or upgrade, so that Stain can be added and subtracted."""
    return scholar.value(STAINS[track]) * STAIN_SLOTS + scholar.value(track)


def with_total_stain(scholar: CharacterStats, track: str, count: int) -> CharacterStats:
    rolled_over = count // STAIN_SLOTS
    if track == "blood_stain":
        rolled_over = min(rolled_over, BLOOD_MARKS)
    scholar = scholar.with_track(STAINS[track], rolled_over)
    return scholar.with_track(track, count - rolled_over * STAIN_SLOTS)

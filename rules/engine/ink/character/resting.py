"""Rest (S4), Recovery (S5) and hormetic stressors (S6)."""

from dataclasses import dataclass, replace

from rules.engine.ink.character import tracks
from rules.engine.ink.character.tracks import REST_SLOTS, TRACKS, CharacterStats
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.breakdown import SUCCESS_FROM

HORMETIC_SLOTS = 2


@dataclass(frozen=True)
class Recovery:
    cleared: int
    spent: int
    hormetic: bool
    stains: bool


def rest(scholar: CharacterStats, hours: int) -> CharacterStats:
    return replace(scholar, rest=min(scholar.rest + hours, REST_SLOTS))


def risks_ink(stress: int, switches: Switches) -> bool:
    return stress > 0 or switches.hormetic_ink == "stains"


def recovery(scholar: CharacterStats, total: int, switches: Switches) -> Recovery:
    within_rest = min(max(total, 0), scholar.rest)
    cleared = scholar.stress - tracks.clear_stress(scholar, within_rest, switches).stress
    return Recovery(
        cleared,
        spent=within_rest if switches.recovery_spends == "total" else cleared,
        hormetic=not scholar.stress and total >= SUCCESS_FROM,
        stains=total > scholar.stress and risks_ink(scholar.stress, switches),
    )


def recover(scholar: CharacterStats, result: Recovery, switches: Switches) -> CharacterStats:
    scholar = tracks.clear_stress(scholar, result.cleared, switches)
    return replace(scholar, rest=max(scholar.rest - result.spent, 0))


def add_hormetic_slots(scholar: CharacterStats) -> CharacterStats:
    """S6: a Scholar who already has the extra Stress slots gains no more."""
    if scholar.hormetic:
        return scholar
    extra = min(HORMETIC_SLOTS, TRACKS["max_stress"].most - scholar.max_stress)
    return replace(scholar, hormetic=extra, max_stress=scholar.max_stress + extra)


def remove_hormetic_slots(scholar: CharacterStats) -> CharacterStats:
    slots = max(scholar.max_stress - scholar.hormetic, 1)
    return replace(scholar, hormetic=0, max_stress=slots, stress=min(scholar.stress, slots))

"""Rest (S4), Recovery (S5) and hormetic stressors (S6)."""

from dataclasses import replace

from rules.engine import tracks
from rules.engine.blood_and_ink import stain
from rules.engine.switches import Switches
from rules.engine.tracks import REST_SLOTS, TRACKS, Standing
from rules.engine.working import SUCCESS_FROM

HORMETIC_SLOTS = 2


def rest(scholar: Standing, hours: int) -> Standing:
    return replace(scholar, rest=min(scholar.rest + hours, REST_SLOTS))


def risks_ink(stress: int, switches: Switches) -> bool:
    return stress > 0 or switches.hormetic_ink == "stains"


def recover(scholar: Standing, total: int, switches: Switches) -> Standing:
    within_rest = min(max(total, 0), scholar.rest)
    after = tracks.clear_stress(scholar, within_rest, switches)
    spent = within_rest if switches.recovery_spends == "total" else scholar.stress - after.stress
    after = replace(after, rest=scholar.rest - spent)
    if scholar.stress <= 0 and total >= SUCCESS_FROM and not scholar.hormetic:
        extra = min(HORMETIC_SLOTS, TRACKS["max_stress"].most - scholar.max_stress)
        after = replace(after, hormetic=extra, max_stress=scholar.max_stress + extra)
    if total > scholar.stress and risks_ink(scholar.stress, switches):
        after = stain(after, "ink_stain", 1, switches)
    return after


def lapse(scholar: Standing) -> Standing:
    """The hormetic slots go, and Stress is cut to what is left."""
    slots = max(scholar.max_stress - scholar.hormetic, 1)
    return replace(scholar, hormetic=0, max_stress=slots, stress=min(scholar.stress, slots))

"""What a Seat may see of the clocks. Even the Dean sees a sealed one only on Peek."""

from dataclasses import dataclass

from django.db.models import Q

from campaigns.live.snapshot import TableSnapshot, depends_on
from campaigns.models import Clock, Scene
from rules.models import Seat, Table


@dataclass(frozen=True)
class ClockView:
    uid: str
    sealed: bool
    in_scene: bool
    name: str
    filled: int = 0
    segments: int = 0


def uncovered(clock: Clock) -> ClockView:
    in_scene = bool(clock.scene_id)
    return ClockView(clock.uid, clock.sealed, in_scene, clock.name, clock.filled, clock.segments)


def clocks_for(snapshot: TableSnapshot, seat: Seat) -> tuple[ClockView, ...]:
    """Those of the scene on screen, then the campaign's, then a Dean's sealed ones."""
    clocks = snapshot.load(_running)
    shown = sorted((each for each in clocks if not each.sealed), key=lambda each: not each.scene_id)
    sealed = [each for each in clocks if each.sealed and seat.is_dean]
    if seat.sees_sealed:
        return tuple(map(uncovered, (*shown, *sealed)))
    covered = (
        ClockView(each.uid, True, bool(each.scene_id), f"Sealed clock {number}")
        for number, each in enumerate(sealed, 1)
    )
    return (*map(uncovered, shown), *covered)


def latest_open_clocks(snapshot: TableSnapshot) -> tuple[ClockView, ...]:
    """The one changed last comes first, since a phone has room for only one or two."""
    clocks = (each for each in snapshot.load(_running) if not each.sealed)
    return tuple(map(uncovered, sorted(clocks, key=lambda each: -each.revision)))


@depends_on(Clock)
def _running(table: Table) -> list[Clock]:
    runs = Q(scene=None) | Q(scene__stage=Scene.Stage.ON_SCREEN)
    return list(Clock.objects.filter(runs, table=table, removed=False))

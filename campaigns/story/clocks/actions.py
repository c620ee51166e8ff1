"""Starting, ticking, changing, revealing and putting away clocks."""

from campaigns.models import Clock, Scene
from campaigns.story.clocks.cards import ClockCard, ClockChange
from campaigns.story.scenes.open_scenes import saved_scene_on_screen
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.models import Card, Seat, Undo

MAX_CLOCKS = 30


def start_clock(
    seat: Seat, name: str, segments: int, *, sealed: bool = False, in_scene: bool = False
) -> Clock:
    with recording(seat) as action:
        require_dean(seat)
        clocks = Clock.objects.filter(table=action.table, removed=False)
        if clocks.exclude(scene__stage=Scene.Stage.OVER).count() >= MAX_CLOCKS:
            raise Refusal(f"At most {MAX_CLOCKS} clocks can run. Put one away first.", "name")
        scene = saved_scene_on_screen(action) if in_scene else None
        clock = action.create(Clock(name=name, segments=segments, sealed=sealed, scene=scene))
        _log(action, clock, "starts")
        return clock


def tick_clock(seat: Seat, uid: str, by: int = 1) -> Card:
    """Every tap counts, whatever the clock showed, so that two taps are two ticks."""
    with recording(seat) as action:
        clock = _find(action, uid)
        was = clock.filled
        if not 0 <= was + by <= clock.segments:
            raise Refusal(f"That clock is {'full' if by > 0 else 'empty'} already.")
        action.set(clock, filled=was + by)
        # Undoing an earlier change of size could otherwise leave it more than full.
        action.depend_on(clock, field="segments")
        return _log(action, clock, "ticks", was)


def change_clock(seat: Seat, uid: str, name: str, segments: int, *, in_scene: bool) -> None:
    with recording(seat) as action:
        clock = _find(action, uid)
        action.set_from_form(clock, name=name, segments=segments)
        action.set(clock, filled=min(clock.filled, clock.segments))
        if in_scene != bool(clock.scene_id):
            action.set(clock, scene=saved_scene_on_screen(action) if in_scene else None)
        if action.has_changes:
            # Undoing an earlier tick could otherwise fill more segments than it now has.
            action.depend_on(clock, field="filled")
            _log(action, clock, "changes")


def reveal_clock(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        clock = _find(action, uid)
        if not clock.sealed:
            raise AlreadyDone(None, "The table sees that clock already.")
        action.set(clock, sealed=False)
        # Undoing a sealed entry tells the players nothing, so it must not change what they see.
        for field in ("name", "segments", "filled", "scene"):
            action.depend_on(clock, field=field)
        _log(action, clock, "is revealed")


def put_away_clock(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        clock = _find(action, uid)
        action.set(clock, removed=True)
        _log(action, clock, "is put away")


def _find(action: Recording, uid: str) -> Clock:
    require_dean(action.seat)
    return action.find(Clock, uid, "clock")


def _log(action: Recording, clock: Clock, change: ClockChange, was: int = 0) -> Card:
    # An open entry must be undone before the entry that revealed its clock.
    action.depend_on(clock, field="sealed")
    state = ClockCard(clock.name, clock.segments, clock.filled, change, was, clock.uid)
    return action.open_card(state, undo=Undo.DEAN, sealed=clock.sealed)

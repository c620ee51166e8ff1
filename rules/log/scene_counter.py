"""Moving a Table's scene counter, which renews what a character may do once in a scene."""

from collections.abc import Collection, Iterable

from rules.log.recording import Recording


def advance_scene_counter(
    action: Recording, everyone: Iterable[str], renewed: Collection[str]
) -> None:
    """Only the characters in `renewed` begin a new scene. The rest keep the number of their own.

    Every change of scene calls it, even if nobody is renewed, so that they are undone in order.
    """
    table = action.table
    earlier = {uid: table.scene_of(uid) for uid in everyone if uid not in renewed}
    action.set(table, scene=table.scene + 1, earlier_scenes=earlier)

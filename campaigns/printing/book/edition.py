"""Whose secrets a copy of the book holds."""

from rules.models import Seat, new_uid


def reader_for(seat: Seat, *, with_secrets: bool) -> Seat:
    """An unsaved player's Seat, through which the Story and the Chronicle are read.

    It is the author of nothing, so not even an embed can bring in a private note. With
    `with_secrets` it has the player's uid, and so sees what was whispered or shown to them.
    """
    uid = seat.uid if with_secrets and not seat.is_dean else new_uid()
    return Seat(pk=0, table=seat.table, role=Seat.Role.PLAYER, uid=uid)

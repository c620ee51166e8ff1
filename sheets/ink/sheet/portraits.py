"""Setting and removing a Scholar's portrait."""

from typing import IO

from rules.log.recording import recording
from rules.models import Seat, Undo
from rules.pictures import convert_upload
from sheets.ink.party import Party
from sheets.models import Portrait

SIZE = (320, 380)


def set_portrait(seat: Seat, scholar_uid: str, upload: IO[bytes] | None) -> None:
    # Decoded before the lock is taken, since a large photograph is slow.
    image = convert_upload(upload, SIZE, crop=True) if upload else None
    with recording(seat) as action:
        scholar = Party(action.table).played_by(seat, scholar_uid)
        action.set(scholar, portrait=action.create(Portrait(image=image)).uid if image else "")
        title = f"{scholar.name} {'sits for a portrait' if image else 'has no portrait now'}"
        action.note("feather", title, undo=Undo.AUTHOR, subject=scholar.uid)

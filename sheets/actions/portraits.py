"""Setting and removing a Scholar's portrait."""

from typing import IO

from rules.models import Entry, Seat
from rules.pictures import redrawn
from rules.recording import recording
from sheets.models import Portrait
from sheets.party import Party

SIZE = (320, 380)


def set_portrait(seat: Seat, scholar_uid: str, upload: IO[bytes] | None) -> None:
    # Decoded before the lock is taken, since a large photograph is slow.
    image = redrawn(upload, SIZE, crop=True) if upload else None
    with recording(seat) as entry:
        scholar = Party(entry.table).played_by(seat, scholar_uid)
        entry.set(scholar, portrait=entry.create(Portrait(image=image)).uid if image else "")
        title = f"{scholar.name} {'sits for a portrait' if image else 'has no portrait now'}"
        entry.note("feather", title, undo=Entry.Undo.AUTHOR, subject=scholar.uid)

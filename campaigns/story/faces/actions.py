"""Setting a character's portrait."""

from typing import IO, Any

from campaigns.games.interface import game_of
from rules.log.recording import recording
from rules.models import Seat, Undo
from rules.pictures import convert_upload
from sheets.models.people import Portrait

PORTRAIT_SIZE = (320, 380)


def played_character(seat: Seat, uid: str) -> Any:
    return game_of(seat.table).characters_in_play(seat.table).played_by(seat, uid)


def set_portrait(seat: Seat, character_uid: str, upload: IO[bytes] | None) -> None:
    # Decoded before the lock is taken, since a large photograph is slow.
    image = convert_upload(upload, PORTRAIT_SIZE, crop=True) if upload else None
    with recording(seat) as action:
        character = played_character(seat, character_uid)
        action.set(character, portrait=action.create(Portrait(image=image)).uid if image else "")
        title = f"{character.name} {'sits for a portrait' if image else 'has no portrait now'}"
        action.note("feather", title, undo=Undo.AUTHOR, subject=character.uid)

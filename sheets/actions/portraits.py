import io
from typing import IO

from PIL import Image, ImageOps

from rules.engine.refusal import Refusal
from rules.models import Entry, Seat
from rules.recording import recording
from sheets.models import Portrait
from sheets.party import Party

SIZE = (320, 380)
MOST_PIXELS = 64_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def set_portrait(seat: Seat, scholar_uid: str, upload: IO[bytes] | None) -> None:
    """With no upload, the portrait comes off."""
    # Decoded before the lock is taken, since a large photograph is slow.
    image = _resized(upload) if upload else None
    with recording(seat) as entry:
        scholar = Party(entry.table).played_by(seat, scholar_uid)
        entry.set(scholar, portrait=entry.make(Portrait(image=image)).uid if image else "")
        title = f"{scholar.name} {'sits for a portrait' if image else 'has no portrait now'}"
        entry.note("feather", title, undo=Entry.Undo.AUTHOR, subject=scholar.uid)


def _resized(upload: IO[bytes]) -> bytes:
    """Drawing it afresh also drops a photograph's metadata, such as where it was taken."""
    try:
        with Image.open(upload, formats=FORMATS) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            fitted = ImageOps.fit(ImageOps.exif_transpose(picture).convert("RGBA"), SIZE)
    except Image.DecompressionBombError as error:
        raise Refusal("That picture is too large: the limit is 64 megapixels.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("That file is not a whole JPEG, PNG, WebP or GIF picture.") from error
    stored = io.BytesIO()
    fitted.save(stored, "WEBP", quality=85)
    return stored.getvalue()

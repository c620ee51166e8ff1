import io
from typing import IO

from PIL import Image, ImageOps

from rules.engine.refusal import Refusal

MOST_PIXELS = 64_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def redrawn(upload: IO[bytes], size: tuple[int, int], *, crop: bool) -> bytes:
    """Drawing it afresh also drops a photograph's metadata, such as where it was taken."""
    try:
        with Image.open(upload, formats=FORMATS) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise Refusal("That picture is too large: the limit is 64 megapixels.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("That file is not a whole JPEG, PNG, WebP or GIF picture.") from error
    if crop:
        upright = ImageOps.fit(upright, size)
    upright.thumbnail(size)
    stored = io.BytesIO()
    upright.save(stored, "WEBP", quality=85)
    return stored.getvalue()

"""A script that reads a picture and writes it as a small, upright sRGB WebP.

`rules.pictures` runs it in a subprocess, so it imports nothing of the project. Re-encoding also
drops metadata, such as where a photograph was taken. An animation keeps only its first frame.
"""

import io
import os
import struct
import sys
from typing import IO

from PIL import ExifTags, Image, ImageOps

MAX_PIXELS = 64_000_000
MAX_SIDE = 65_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
ROTATED_ORIENTATIONS = (5, 6, 7, 8)
# The server goes first when they compete for a processor.
NICENESS = 10
# The program's exit codes.
TOO_LARGE, UNREADABLE = 10, 11
# What Pillow's and libheif's readers raise for a damaged file.
DECODING_ERRORS = (OSError, SyntaxError, ValueError, RuntimeError, EOFError, struct.error)


def to_webp(file: IO[bytes], size: tuple[int, int], *, crop: bool, keep: bool = False) -> bytes:
    """With `keep`, a WebP that needs no change is returned as it is, and so loses nothing."""
    import pillow_heif  # Here, so that the server need not load it to read our constants.

    pillow_heif.register_heif_opener()
    with Image.open(file, formats=FORMATS) as opened:
        if opened.width * opened.height > MAX_PIXELS or max(opened.size) > MAX_SIDE:
            raise Image.DecompressionBombError
        # A JPEG can be decoded at a fraction of its size.
        opened.draft(None, (max(size), max(size)))
        opened.load()
        if keep and _needs_no_change(opened, size):
            file.seek(0)
            return file.read()
        orientation, profile = _orientation(opened), opened.info.get("icc_profile")
        box = (size[1], size[0]) if orientation in ROTATED_ORIENTATIONS else size
        picture = _resizable(opened)
        if crop:
            picture = ImageOps.fit(picture, box)
        picture.thumbnail(box)
        picture = _in_srgb(picture, profile)
    # Keep only the orientation: rotating rewrites every EXIF tag, and fails on a malformed one.
    picture.info = {}
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    stored = io.BytesIO()
    ImageOps.exif_transpose(picture).save(stored, "WEBP", quality=85)
    return stored.getvalue()


def _needs_no_change(picture: Image.Image, size: tuple[int, int]) -> bool:
    is_plain = picture.format == "WEBP" and not getattr(picture, "is_animated", False)
    has_metadata = any(picture.info.get(key) for key in ("exif", "xmp", "icc_profile"))
    return is_plain and not has_metadata and max(picture.size) <= min(size)


def _orientation(picture: Image.Image) -> object:
    try:
        return picture.getexif().get(ExifTags.Base.Orientation, 1)
    except DECODING_ERRORS:
        return 1


def _resizable(picture: Image.Image) -> Image.Image:
    """Convert to eight bits a channel, with no palette, and transparency as an alpha channel."""
    if picture.mode.startswith("I"):
        # Pillow's own conversion clips at 255, which turns nearly every grey to white.
        levels, wide = range(2**16), picture.convert("I")
        grey = wide.point([round(level / 257) for level in levels], "L")
        if (clear := picture.info.get("transparency")) is not None:
            grey.putalpha(wide.point([0 if level == clear else 255 for level in levels], "L"))
        return grey
    if picture.mode in ("1", "P") or "transparency" in picture.info:
        return picture.convert("LA" if picture.mode in ("1", "L") else "RGBA")
    return picture


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    from PIL import ImageCms

    plain = picture.convert("RGBA")
    if not profile:
        return plain
    colours = picture.convert(picture.mode.removesuffix("A"))
    try:
        srgb = ImageCms.createProfile("sRGB")
        managed = ImageCms.profileToProfile(colours, io.BytesIO(profile), srgb, outputMode="RGB")
    except ImageCms.PyCMSError:
        # As browsers do, ignore a profile that is damaged or is for another kind of picture.
        return plain
    assert managed
    managed.putalpha(plain.getchannel("A"))
    return managed


def main(width: str, height: str, fit: str) -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    file = io.BytesIO(sys.stdin.buffer.read())
    try:
        size = int(width), int(height)
        sys.stdout.buffer.write(to_webp(file, size, crop=fit == "crop", keep=fit == "keep"))
    except Image.DecompressionBombError:
        sys.exit(TOO_LARGE)
    except DECODING_ERRORS:
        sys.exit(UNREADABLE)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""A picture keeps its tones and its way up, whatever it was saved as."""

import io
import struct
import subprocess
import sys
import zlib

import pillow_heif
import pytest
from PIL import Image, ImageCms

from rules import picture_decoding, pictures
from rules.engine.refusal import Refusal
from tests.support.cast import picture

pillow_heif.register_heif_opener()

RUST, SKY, CLEAR = (180, 70, 40, 255), (60, 120, 200, 255), None
ORIENTATION = 0x0112


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def stored(data, size=(1600, 1600), *, crop=False):
    return Image.open(io.BytesIO(picture_decoding.to_webp(io.BytesIO(data), size, crop=crop)))


def halves(mode="RGB", left=RUST[:3], right=SKY[:3]):
    image = Image.new(mode, (64, 32), right)
    image.paste(Image.new(mode, (32, 32), left))
    return image


def grey(level):
    return (level, level, level, 255)


def assert_tones(image, first, second):
    """At the middle of its top left and bottom right quarters."""
    for fraction, tone in ((0.25, first), (0.75, second)):
        found = image.convert("RGBA").getpixel((image.width * fraction, image.height * fraction))
        assert found[3] == 0 if tone is CLEAR else found == pytest.approx(tone, abs=6)


def png(depth, colour_type, left, right, **chunks):
    """Pillow cannot write every depth. Each half is given as the bytes of its 32 pixels."""
    header = struct.pack(">IIBBBBB", 64, 32, depth, colour_type, 0, 0, 0)
    pixels = zlib.compress((b"\0" + left + right) * 32)
    data = b"\x89PNG\r\n\x1a\n"
    for name, body in {"IHDR": header, **chunks, "IDAT": pixels, "IEND": b""}.items():
        chunk = name.encode() + body
        data += struct.pack(">I", len(body)) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return data


def wide(*levels):
    return b"".join(struct.pack(">H", level * 257) for level in levels)


def deep_heic(mode, *levels):
    file = io.BytesIO()
    pixels = (wide(*levels[0]) * 32 + wide(*levels[1]) * 32) * 32
    pillow_heif.from_bytes(mode, (64, 32), pixels).save(file, quality=95)
    return file.getvalue()


def icc(space, tags):
    table, data = struct.pack(">I", len(tags)), b""
    for name, body in tags.items():
        table += struct.pack(">4sII", name.encode(), 132 + 12 * len(tags) + len(data), len(body))
        data += body
    start = struct.pack(">I4xI", 128 + len(table) + len(data), 0x02100000)
    return (start + b"mntr" + space + bytes(12) + b"acsp").ljust(128, b"\0") + table + data


def xyz(*values):
    return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(each * 65536) for each in values))


LINEAR = b"curv" + bytes(8)
LINEAR_GREY = icc(b"GRAYXYZ ", {"kTRC": LINEAR})
LINEAR_RGB = icc(
    b"RGB XYZ ",
    {
        "rXYZ": xyz(0.4361, 0.2225, 0.0139),
        "gXYZ": xyz(0.3851, 0.7169, 0.0971),
        "bXYZ": xyz(0.1431, 0.0606, 0.7141),
        **dict.fromkeys(("rTRC", "gTRC", "bTRC"), LINEAR),
    },
)
# A press that prints a middle grey with any ink, and black only with all four.
IDENTITY, RAMP = struct.pack(">9i", 65536, 0, 0, 0, 65536, 0, 0, 0, 65536), bytes(range(256))
PRINTED = b"\xff\x80\x80" + b"\x80\x80\x80" * 14 + b"\0\x80\x80"
INKS = b"mft1\0\0\0\0\4\3\2\0" + IDENTITY + RAMP * 4 + PRINTED + RAMP * 3
GREY_PRESS = icc(b"CMYKLab ", {"A2B0": INKS})
PALETTE = bytes(RUST[:3] + SKY[:3])
ANIMATED = {"save_all": True, "append_images": [Image.new("RGB", (64, 32), "white")]}

TONES = {
    **{kind: (saved(halves(), kind, quality=95), RUST, SKY) for kind in picture_decoding.FORMATS},
    **{
        f"animated {kind}": (saved(halves(), kind, **ANIMATED), RUST, SKY)
        for kind in ("GIF", "PNG", "WEBP", "AVIF", "MPO")
    },
    **{
        f"clear {kind}": (saved(halves("RGBA", RUST, (0, 0, 0, 0)), kind), RUST, CLEAR)
        for kind in ("GIF", "PNG", "WEBP", "AVIF", "HEIF")
    },
    "1 bit": (png(1, 0, b"\0" * 4, b"\xff" * 4), grey(0), grey(255)),
    "1 bit, clear": (png(1, 0, b"\0" * 4, b"\xff" * 4, tRNS=b"\0\1"), grey(0), CLEAR),
    "2 bits": (png(2, 0, b"\x55" * 8, b"\xaa" * 8), grey(85), grey(170)),
    "4 bits": (png(4, 0, b"\x33" * 16, b"\xcc" * 16), grey(51), grey(204)),
    "grey, clear": (png(8, 0, b"\x40" * 32, b"\x80" * 32, tRNS=b"\0\x80"), grey(64), CLEAR),
    "16-bit grey": (png(16, 0, wide(64) * 32, wide(192) * 32), grey(64), grey(192)),
    "16-bit grey, clear": (png(16, 0, wide(64) * 32, wide(9) * 32, tRNS=wide(9)), grey(64), CLEAR),
    "16-bit grey, alpha": (png(16, 4, wide(64, 255) * 32, wide(9, 0) * 32), grey(64), CLEAR),
    "16-bit colour": (png(16, 2, wide(*RUST[:3]) * 32, wide(*SKY[:3]) * 32), RUST, SKY),
    "16-bit alpha": (png(16, 6, wide(*RUST) * 32, wide(0, 0, 0, 0) * 32), RUST, CLEAR),
    "10-bit HEIC": (deep_heic("RGB;16", RUST[:3], SKY[:3]), RUST, SKY),
    "10-bit grey HEIC": (deep_heic("I;16", [64], [192]), grey(64), grey(192)),
    "palette": (png(8, 3, b"\0" * 32, b"\1" * 32, PLTE=PALETTE), RUST, SKY),
    "palette, half clear": (
        png(8, 3, b"\0" * 32, b"\1" * 32, PLTE=PALETTE, tRNS=b"\x80\0"),
        (*RUST[:3], 128),
        CLEAR,
    ),
    "CMYK": (saved(halves().convert("CMYK"), "JPEG"), RUST, SKY),
    "CMYK profile": (
        saved(halves("CMYK", (0, 0, 0, 0), (0, 0, 0, 255)), "JPEG", icc_profile=GREY_PRESS),
        grey(255),
        grey(119),
    ),
    "grey profile": (
        saved(halves("L", 55, 128), "JPEG", icc_profile=LINEAR_GREY),
        grey(128),
        grey(188),
    ),
    **{
        f"{kind} profile": (
            saved(halves("RGB", (128, 55, 55), (55,) * 3), kind, icc_profile=LINEAR_RGB),
            (188, 128, 128, 255),
            grey(128),
        )
        for kind in ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")
    },
    "profile, clear": (
        saved(halves("RGBA", grey(55), (0, 0, 0, 0)), "PNG", icc_profile=LINEAR_RGB),
        grey(128),
        CLEAR,
    ),
    "sRGB profile": (
        saved(
            halves(),
            "JPEG",
            icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(),
        ),
        RUST,
        SKY,
    ),
    "damaged profile": (saved(halves(), "JPEG", icc_profile=b"nonsense"), RUST, SKY),
    "unfitting profile": (saved(halves(), "JPEG", icc_profile=GREY_PRESS), RUST, SKY),
    "damaged EXIF": (saved(halves(), "PNG", exif=b"Exif\0\0nonsense"), RUST, SKY),
}


@pytest.mark.parametrize(("data", "left", "right"), TONES.values(), ids=TONES)
def test_a_picture_keeps_its_tones(data, left, right):
    assert_tones(stored(data), left, right)
    assert_tones(stored(data, (32, 16), crop=True), left, right)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
@pytest.mark.parametrize(
    ("orientation", "size", "first", "second"),
    [
        (2, (64, 32), SKY, RUST),
        (3, (64, 32), SKY, RUST),
        (5, (32, 64), RUST, SKY),
        (6, (32, 64), RUST, SKY),
        (8, (32, 64), SKY, RUST),
    ],
)
def test_a_picture_is_turned_upright_once(kind, orientation, size, first, second):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    upright = stored(saved(halves(), kind, exif=exif.tobytes(), quality=95))
    assert (upright.size, dict(upright.getexif())) == (size, {})
    assert_tones(upright, first, second)


# A resolution as text, a maker as a fraction, and a pointer to more tags that leads nowhere.
@pytest.mark.parametrize(
    "tag", [(0x011A, 2, 3, b"72\0\0"), (0x010F, 11, 1, b"?\0\0\0"), (0x8769, 2, 4, b"abc\0")]
)
def test_a_mistyped_exif_tag_neither_fails_nor_stops_the_turn(tag):
    tags = sorted([tag, (ORIENTATION, 3, 1, b"\0\6\0\0")])
    table = b"".join(struct.pack(">HHI4s", *each) for each in tags)
    upright = stored(
        saved(halves(), "JPEG", exif=b"Exif\0\0MM\0*\0\0\0\x08\0\2" + table + bytes(4))
    )
    assert upright.size == (32, 64)
    assert_tones(upright, RUST, SKY)


@pytest.mark.parametrize("kind", picture_decoding.FORMATS)
def test_half_a_file_is_refused(kind):
    data = saved(Image.effect_mandelbrot((256, 256), (-2, -1, 1, 1), 50), kind)
    with pytest.raises(Refusal, match="not a whole"):
        pictures.convert_upload(io.BytesIO(data[: len(data) // 2]), (99, 99), crop=False)


def test_a_picture_one_pixel_wide_is_refused_for_its_height():
    with pytest.raises(Refusal, match="65,000 pixels"):
        pictures.convert_upload(picture((1, 70_000), "PNG"), (99, 99), crop=True)


def test_a_picture_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(pictures, "TIMEOUT_SECONDS", 0)
    with pytest.raises(Refusal, match="too long"):
        pictures.convert_upload(picture(), (99, 99), crop=True)


def test_a_48_megapixel_photograph_is_decoded_at_a_fraction_of_its_size(monkeypatch):
    decoded, load = [], Image.Image.load
    data = saved(Image.new("L", (8000, 6000)), "JPEG")
    monkeypatch.setattr(Image.Image, "load", lambda self: decoded.append(self.size) or load(self))
    assert stored(data, (320, 380), crop=True).size == (320, 380)
    assert max(decoded) == (1000, 750)


def test_the_server_does_not_load_the_heic_library():
    code = "import sys, rules.picture_decoding; sys.exit('pillow_heif' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

"""The styles, fonts and drawings that a copy carries inside itself."""

import base64
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.safestring import SafeString
from rcssmin import cssmin

from campaigns.theme import SYSTEM

STYLESHEETS = ("css/live/dice.css", "css/pocket/copy.css")
_FONT_FACE = re.compile(r"@font-face \{.*?\}", re.DOTALL)
_FONT_FILE = re.compile(r'url\("(.*?)"\)')
_LATIN_EXTENDED = re.compile("[\u0100-\u02ba\u1e00-\u1eff]")


def data_address(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def styles_for(text: str) -> SafeString:
    """The fonts for accented Latin letters add 140 kB, so they come only if the text has any."""
    return _styles(has_accents=bool(_LATIN_EXTENDED.search(text)))


@cache
def drawing_address(name: str) -> str:
    return data_address(_static_file(name).read_bytes(), "image/svg+xml")


@cache
def face_parts() -> SafeString:
    return SafeString(_text("art/faces.svg"))


@cache
def _styles(*, has_accents: bool) -> SafeString:
    fonts = _FONT_FACE.findall(_text("vendor/fonts/fonts.css"))
    css = cssmin("".join(each for each in fonts if has_accents or "latin-ext" not in each))
    # A saved file has no cookie, so it follows the system.
    light = f"@media {SYSTEM.light_media} {{{_text('css/base/light.css')}}}"
    sheets = [_text("css/base/base.css"), light, *map(_text, STYLESHEETS)]
    return SafeString(_FONT_FILE.sub(_inline_font, css) + cssmin("".join(sheets)))


def _inline_font(found: re.Match[str]) -> str:
    font = _static_file(f"vendor/fonts/{found[1]}").read_bytes()
    return f'url("{data_address(font, "font/woff2")}")'


def _text(name: str) -> str:
    return _static_file(name).read_text(encoding="utf-8")


def _static_file(name: str) -> Path:
    """The source file, since a collected one names other files by their hashed addresses."""
    return Path(settings.ASSETS, "static", name)

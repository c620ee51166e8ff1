"""Checks on a member's name, so that nobody can impersonate the Dean or be invisible."""

import re
import unicodedata

from rules.terms import TERMS

# Letters of other scripts, and small capitals, that are drawn like a Latin letter.
_LOOKALIKES = {
    "a": "\u0410\u0430\u0391\u03b1\u0251\u1d00\u13aa\ua4ee",
    "b": "\u0412\u0392",
    "c": "\u0421\u0441",
    "d": "\u0501\u1d05\u13a0\ua4d3\u0110\u00d0",
    "e": "\u0415\u0435\u0395\u1d07\u13ac\ua4f0",
    "g": "\u050c\u0261\u0262\u13c0\ua4d6",
    "h": "\u041d\u04bb\u0397\u029c\u13bb\ua4e7",
    "i": "\u0406\u0456\u0399",
    "j": "\u0408\u0458",
    "k": "\u041a\u039a",
    "m": "\u041c\u039c\u1d0d\u13b7\ua4df",
    "n": "\u039d\u0274\ua4e0",
    "o": "\u041e\u043e\u039f\u03bf",
    "p": "\u0420\u0440\u03a1",
    "s": "\u0405\u0455",
    "t": "\u0422\u03a4\u1d1b\u13a2\ua4d4",
    "x": "\u0425\u0445\u03a7",
    "y": "\u0423\u0443\u03a5",
}
_TO_LATIN = {ord(other): latin for latin, others in _LOOKALIKES.items() for other in others}
# The Hangul fillers and the empty Braille cell, which Unicode classes as letters and a symbol.
_BLANKS = dict.fromkeys((0x115F, 0x1160, 0x2800), " ")
# This character displays the letters after it in reverse order.
_RIGHT_TO_LEFT_OVERRIDE = "\u202e"
_TITLES = {"gamemaster", *(terms.dean.casefold() for terms in TERMS.values())}


def normalize_lookalikes(name: str) -> str:
    """The name without blank letters, and with Latin letters in place of their look-alikes."""
    return unicodedata.normalize("NFKD", name).translate(_TO_LATIN | _BLANKS)


def is_visible(name: str) -> bool:
    return any(unicodedata.category(each)[0] in "LNPS" for each in normalize_lookalikes(name))


def passes_as_dean(name: str) -> bool:
    """Whether the name looks like "Dean", "GM" or a similar title. "Dean W." does not."""
    # This drops accents, spaces, punctuation and invisible characters.
    letters = re.sub(r"[\W_]", "", normalize_lookalikes(name).casefold())
    return _RIGHT_TO_LEFT_OVERRIDE in name or any(
        _reads_as(letters, title)
        or _reads_as(letters, f"co{title}")
        or _reads_as(letters[: len(f"the{title}")], f"the{title}")
        for title in _TITLES
    )


def _reads_as(letters: str, title: str) -> bool:
    """Our list of look-alikes is incomplete, so a few non-Latin characters may match any letter."""
    if len(letters) != len(title):
        return False
    wrong = [one for one, other in zip(letters, title, strict=True) if one != other]
    return len(wrong) < len(title) / 2 and not any("a" <= each <= "z" for each in wrong)

"""Recognising the bullet or the number that begins a pasted line."""

import re
from collections.abc import Sequence

# Word pastes bullets as private-use characters or the letter o.
_MARKER = re.compile(
    r"[•◦▪▫■□●○‣\u2043·・§➢►❖\uf0a7\uf0b7\uf0d8\uf0fc]\s*|[-*+–—>]\s+|o(?:\t|  )\s*"
    r"|-(?=[^\W\d])|\*(?=[^\W\d][^*]*$)|\d{1,4}(?:\.\d{1,4})+\.?\s+"
    r"|(?ai:\(?(?:\d{1,4}|[a-z]|[ivx]{2,6})[.)])\s+|\d{1,4}(?::\s| [-–—]\s|\t)\s*"
    r"|\d{1,4} +"
)
_ALIKE = {"•": "●·・\uf0b7", "◦": "○o", "▪": "■§\uf0a7", "-": "*+–—>"}
_BULLETS = {each: usual for usual, others in _ALIKE.items() for each in others}
_BARE_NUMBER = re.compile(r"\d+ +")
_INITIAL = re.compile(r"[a-zA-Z]\.\s+")


def markers_of(lines: Sequence[str], units: Sequence[str]) -> list[str]:
    """Each line's marker, or "". "3 Sisters" and "J. Harper" have one only in a sequence."""
    markers = [_marker_of(each, units) for each in lines]
    numbers = list(dict.fromkeys(map(int, re.findall(r"\d+", " ".join(markers)))))
    counts_up = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if not counts_up and numbers != [1, 2]:
        markers = ["" if _BARE_NUMBER.fullmatch(each) else each for each in markers]
    initials = [each[0].lower() for each in markers if _INITIAL.fullmatch(each)]
    if len(initials) == sum(map(bool, markers)) and initials[:2] != ["a", "b"]:
        return [""] * len(lines)
    return markers


def _marker_of(line: str, units: Sequence[str]) -> str:
    """A number that counts one of the game's `units` is not a marker."""
    if any(re.match(rf"(?i)\d+ +(?:less )?{unit}\b", line) for unit in units):
        return ""
    # The space lets a bullet with nothing after it be seen as one.
    return found[0] if (found := _MARKER.match(f"{line} ")) else ""


def series_of(marker: str, previous: str = "") -> str:
    """The marker's kind: a standard bullet, "1", "1.1", "a" or "i". After "h.", "i." is "a"."""
    sign, before = (each.strip("().: \t").lower() for each in (marker, previous))
    if sign[0].isdecimal():
        return ".".join("1" for _ in sign.split("."))
    if not re.search("[.)]", marker):
        return _BULLETS.get(sign, sign)
    return "a" if sign.strip("ivx") or before + sign in ("hi", "uv", "wx") else "i"

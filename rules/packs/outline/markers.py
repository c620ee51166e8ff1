"""The bullet or the number before a pasted line."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

# Word's bullets come as private characters, and as the letter o.
_BULLET = re.compile(
    r"([•◦▪▫■□●○‣\u2043·・§➢►❖\uf0a7\uf0b7\uf0d8\uf0fc])\s*|([-*+–—>])\s+"
    r"|(-)(?=[^\W\d])|(\*)(?=[^\W\d][^*]*$)|(o)(?:\t|  )\s*"
)
_ALIKE = {"•": "●·・\uf0b7", "◦": "○o", "▪": "■§\uf0a7", "-": "*+–—>"}
_BULLETS = {each: usual for usual, others in _ALIKE.items() for each in others}
_DOTTED = re.compile(r"(\d{1,4})(?:\.\d+)+\.?\s+")
# A wrapped line may begin with a cost, which is not its number.
_NUMBER = re.compile(
    r"(?!\d+ (?:less )?(?:stress|rest|xp|(?:blood|ink) stain)\b)"
    r"(\((?=\d+\)))?(\d{1,4})([.):]| [-–—]|(?=\t)|)\s+",
    re.IGNORECASE,
)
_LETTER = re.compile(r"(\(?)([a-z]|[ivx]{2,6})([.)])\s+", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Marker:
    # How much of the line it takes.
    length: int
    # A bullet, or the first of its series: 1, a, i, A or I.
    kind: str
    # Its place in that series, unless it is a bullet or a long numeral.
    number: int = 0
    punctuation: str = ""
    # Of "1.2.3", two.
    dots: int = 0
    # It may be the start of a name, as in "3 Sisters" and "J. Harper".
    is_doubtful: bool = False


def markers_of(lines: Sequence[str]) -> list[Marker | None]:
    """A doubtful one counts only as part of a series."""
    # The space lets a bullet with nothing after it be seen as one.
    found = {at: marker for at, line in enumerate(lines) if (marker := _marker(f"{line} "))}
    before, after = _run_lengths(found.items(), 1), _run_lengths(reversed(found.items()), -1)
    kept = {at for at, each in found.items() if not each.is_doubtful}
    dotted = {each.number for each in found.values() if each.dots}
    for at, each in found.items():
        length, starts_at_one = before[at] + after[at] - 1, each.number == before[at]
        is_counted = each.kind == "1" and (length > 2 or each.number in dotted)
        if is_counted or (length > 1 and starts_at_one):
            kept.add(at)
    has_bare_numbers = any(found[at].is_doubtful and found[at].kind == "1" for at in kept)
    for at, each in found.items():
        if kept and (each.kind != "1" or (each.number == 1 and has_bare_numbers)):
            kept.add(at)
        # After "h." an "i." is a letter, unless "ii." comes next. So too with v and x.
        if each.kind in "aA" and chr(each.number + 96) in "ivx":
            following = found.get(at + 1, each)
            if before[at] == 1 or (following.kind in "iI" and each.number == 9):
                kind = "i" if each.kind == "a" else "I"
                found[at] = replace(each, kind=kind, number=int(each.number == 9))
    return [found[at] if at in kept else None for at in range(len(lines))]


def _marker(line: str) -> Marker | None:
    if found := _DOTTED.match(line):
        return Marker(found.end(), "1", int(found[1]), dots=found[0].strip(". \t").count("."))
    if found := _BULLET.match(line):
        bullet = "".join(filter(None, found.groups()))
        return Marker(found.end(), _BULLETS.get(bullet, bullet))
    if not (found := _NUMBER.match(line) or _LETTER.match(line)):
        return None
    opening, sign, closing = found.groups("")
    if sign.isdecimal():
        is_bare = not closing and "\t" not in found[0]
        return Marker(found.end(), "1", int(sign), opening + closing, is_doubtful=is_bare)
    if len(sign) > 1:
        return Marker(found.end(), "I" if sign.isupper() else "i", 0, opening + closing)
    kind, number = "A" if sign.isupper() else "a", ord(sign.lower()) - 96
    return Marker(found.end(), kind, number, opening + closing, is_doubtful=closing == ".")


def _run_lengths(markers: Iterable[tuple[int, Marker]], step: int) -> dict[int, int]:
    """For each marker, how many have counted by `step` up to and including it."""
    latest: dict[tuple[str, int], int] = {}
    lengths = {}
    for at, each in markers:
        lengths[at] = 1
        if each.number and not each.dots:
            lengths[at] += latest.get((each.kind, each.number - step), 0)
            latest[each.kind, each.number] = lengths[at]
    return lengths

"""The bullet or the number before a pasted line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

# Word's bullets come as private characters, and as the letter o.
_BULLET = re.compile(
    r"([•◦▪▫■□●○‣\u2043·§➢►❖\uf0a7\uf0b7\uf0d8\uf0fc])\s*|([-*+–—>])\s+"
    r"|(-)(?=[^\W\d])|(\*)(?=[^\W\d][^*]*$)|(o)(?:\t|  )\s*"
)
_ALIKE = {"•": "●·\uf0b7", "◦": "○o", "▪": "■§\uf0a7", "-": "*+–—>"}
_BULLETS = {each: usual for usual, others in _ALIKE.items() for each in others}
# The levels of a word processor's list, outermost first.
RANKED = ("•", "◦", "▪")

_DOTTED = re.compile(r"(\d{1,4})(?:\.\d+)+\.?\s+")
_NUMBER = re.compile(r"(\(?)(\d{1,4}|[A-Za-z]|[ivx]{2,6}|[IVX]{2,6})([.):]| [-–—]|(?=\t)|)\s+")
# A wrapped line may begin with one.
_QUANTITY = re.compile(r"\d+ (?:less )?(?:stress|rest|xp|(?:blood|ink) stain)\b", re.IGNORECASE)
_NUMERALS = [
    f"{'x' * tens}{units}"
    for tens in range(4)
    for units in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
]


@dataclass(frozen=True)
class Marker:
    # How much of the line it takes.
    length: int
    # A bullet, or the first of its series: 1, a, i, A or I.
    kind: str
    number: int = 0
    # What stands around a number.
    dress: str = ""
    # Of "1.2.3", two.
    dots: int = 0
    # It may be the start of a name, as in "3 Sisters" and "J. Harper".
    is_doubtful: bool = False


def markers_of(lines: Sequence[str]) -> list[Marker | None]:
    # The space lets a bullet with nothing after it be seen as one.
    found = _with_letters_told_apart([_marker(f"{line} ") for line in lines])
    counted = _counting_up(found)
    return [
        each if each and (at in counted or not each.is_doubtful) else None
        for at, each in enumerate(found)
    ]


def _marker(line: str) -> Marker | None:
    if found := _DOTTED.match(line):
        return Marker(found.end(), "1", int(found[1]), dots=found[0].strip(". \t").count("."))
    if found := _BULLET.match(line):
        bullet = "".join(filter(None, found.groups()))
        return Marker(found.end(), _BULLETS.get(bullet, bullet))
    if _QUANTITY.match(line) or not (found := _NUMBER.match(line)):
        return None
    before, sign, after = found.groups()
    if sign.isdecimal():
        is_bare = not after and "\t" not in found[0]
        if before and after != ")":
            return None
        return Marker(found.end(), "1", int(sign), before + after, is_doubtful=is_bare)
    if sign.lower() in _NUMERALS:
        kind, number = "i", _NUMERALS.index(sign.lower())
    else:
        kind, number = "a", ord(sign[0].lower()) - ord("a") + 1
    if after not in (".", ")"):
        return None
    kind = kind.upper() if sign.isupper() else kind
    is_initial = sign.isupper() and after == "."
    return Marker(found.end(), kind, number, before + after, is_doubtful=is_initial)


def _with_letters_told_apart(markers: list[Marker | None]) -> list[Marker | None]:
    """After "h." an "i." is a letter, unless "ii." comes next. So too with v and x."""
    last: dict[str, int] = {}
    for at, each in enumerate(markers):
        if each and each.kind in "iI" and len(numeral := _NUMERALS[each.number]) == 1:
            kind, number = "a" if each.kind == "i" else "A", ord(numeral) - ord("a") + 1
            following = next(filter(None, markers[at + 1 :]), each)
            goes_on = (following.kind, following.number) == (each.kind, each.number + 1)
            if last.get(kind) == number - 1 and not goes_on:
                markers[at] = replace(each, kind=kind, number=number)
        if told := markers[at]:
            last[told.kind] = told.number
    return markers


def _counting_up(markers: list[Marker | None]) -> set[int]:
    """The places of the numbers that belong to a series."""
    runs: list[dict[int, Marker]] = []
    awaiting: dict[tuple[str, int], list[dict[int, Marker]]] = {}
    parents = {each.number for each in markers if each and each.dots}
    for at, each in enumerate(markers):
        if each and each.number and not each.dots:
            if open_runs := awaiting.get((each.kind, each.number)):
                run = open_runs.pop()
            else:
                runs.append(run := {})
            run[at] = each
            awaiting.setdefault((each.kind, each.number + 1), []).append(run)

    def first(run: dict[int, Marker]) -> Marker:
        return next(iter(run.values()))

    def is_series(run: dict[int, Marker]) -> bool:
        if first(run).kind == "1" and (len(run) > 2 or first(run).number in parents):
            return True
        is_sure = not all(each.is_doubtful for each in run.values())
        return len(run) > 1 and (is_sure or first(run).number == 1)

    # Where others count, a lone "1" or "A." is a series of one.
    counts = any(is_series(run) and first(run).is_doubtful for run in runs)
    series = (run for run in runs if is_series(run) or (counts and first(run).number == 1))
    return {at for run in series for at in run}

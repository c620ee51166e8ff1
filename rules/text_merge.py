"""Joins two writers' changes to one text, so that neither loses a word."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.text_diff import WORD, Edit, applied, edits_between, same_end, same_start


@dataclass(frozen=True)
class Merged:
    """The three differ only where both writers replaced the same words."""

    with_mine: str
    with_theirs: str
    with_both: str

    @property
    def clashed(self) -> bool:
        return self.with_mine != self.with_theirs


def merge(base: str, mine: str, theirs: str, *, maybe_resent: bool = False) -> Merged:
    """What either deleted is gone, and what either added is there.

    With `maybe_resent`, `theirs` may already hold my additions.
    """
    outcomes: list[list[str]] = [[], [], []]
    done = 0
    for start, end, ours, others in _overlapping(
        edits_between(base, mine), edits_between(base, theirs)
    ):
        choices = _choices(base, start, end, ours, others, maybe_resent)
        for pieces, choice in zip(outcomes, choices, strict=True):
            pieces += [base[done:start], choice]
        done = end
    return Merged(*(_without_joining_words([*pieces, base[done:]]) for pieces in outcomes))


def _overlapping(
    mine: list[Edit], theirs: list[Edit]
) -> Iterator[tuple[int, int, list[Edit], list[Edit]]]:
    """Each changed stretch of the base text, with each writer's edits to it."""
    edits = [(each, side) for side, own in enumerate((mine, theirs)) for each in own]
    sides: tuple[list[Edit], list[Edit]] = ([], [])
    start = end = -1
    for edit, side in sorted(edits, key=lambda each: (each[0].start, each[0].end)):
        if not (edit.start < end or start == end == edit.end):
            if any(sides):
                yield start, end, *sides
            sides, start = ([], []), edit.start
        sides[side].append(edit)
        end = max(end, edit.end)
    if any(sides):
        yield start, end, *sides


def _choices(
    base: str, start: int, end: int, mine: list[Edit], theirs: list[Edit], maybe_resent: bool
) -> tuple[str, str, str]:
    old = base[start:end]
    ours, others = (applied(edits, base, start, end) for edits in (mine, theirs))
    if others in (old, ours):
        return ours, ours, ours
    is_repeat = maybe_resent and mine and all(each.text.strip() in others for each in mine)
    if ours == old or (is_repeat and ours.strip()):
        return others, others, others
    if maybe_resent and others.strip() and ours.startswith(others):
        return ours, ours, ours
    if both := _both_insertions(old, ours, others) or _both_sentences(old, ours, others):
        return both, both, both
    clashes = [(a, b) for a in mine for b in theirs if _replace_same_words(base, a, b)]
    my_clashes, their_clashes = ({pair[side] for pair in clashes} for side in (0, 1))
    # Mine goes first, or it would come between their last word and their caret. What starts a
    # new line goes last, so that it does not split a sentence.
    edits = sorted((*mine, *theirs), key=lambda each: (each.start, each.text.startswith("\n")))
    return (
        _side_by_side([each.text for each in edits if each not in their_clashes]),
        _side_by_side([each.text for each in edits if each not in my_clashes]),
        _side_by_side([each.text for each in edits]),
    )


def _replace_same_words(base: str, one: Edit, other: Edit) -> bool:
    if max(one.start, other.start) >= min(one.end, other.end):
        return False
    shared = base[max(one.start, other.start) : min(one.end, other.end)]
    return all(text.strip() for text in (shared, one.text, other.text)) and one.text != other.text


def _both_insertions(old: str, mine: str, theirs: str) -> str:
    """If each only typed more letters, at two different places in the same words."""
    for first, second in ((mine, theirs), (theirs, mine)):
        here, there = _insertion_places(old, first), _insertion_places(old, second)
        if here and there and here[0] < there[-1]:
            return first[: here[0] + len(first) - len(old)] + second[here[0] :]
    return ""


def _both_sentences(old: str, mine: str, theirs: str) -> str:
    """If each finished the same half-typed word, and one went on from there."""
    if old and mine.startswith(old) and theirs.startswith(old):
        endings = mine.removeprefix(old), theirs.removeprefix(old)
        if any(" " in ending for ending in endings):
            return _side_by_side([mine, theirs])
    return ""


def _insertion_places(old: str, new: str) -> range:
    """Wherever one insertion into `old` could have made `new`."""
    if len(new) <= len(old):
        return range(0)
    return range(len(old) - same_end(old, new), same_start(old, new) + 1)


def _side_by_side(texts: list[str]) -> str:
    joined = ""
    for text in texts:
        touches = joined[-1:].strip() and text[:1].strip()
        joined += f" {text}" if touches else text
    return joined


def _without_joining_words(pieces: list[str]) -> str:
    """One writer may have deleted the space that kept another's word apart."""
    joined = [""]
    for piece in filter(None, pieces):
        touches = WORD.match(joined[-1][-1:]) and WORD.match(piece[0])
        joined.append(f" {piece}" if touches else piece)
    return "".join(joined)

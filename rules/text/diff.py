"""A word-by-word diff of two texts, with a limit on its cost."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from operator import eq
from typing import Any

from rules.scheduling import give_way
from rules.text.outside_lock import computed_outside_lock

# Chinese and Japanese put no spaces between words, so each character counts as one.
_NOT_IN_WORDS = r"\s!-/:-@\[-`{-~\u2010-\u2027\u2e80-\u9fff\uff00-\uff65"
WORD = re.compile(f"[^{_NOT_IN_WORDS}]+")
_TOKEN = re.compile(f"{WORD.pattern}|.", re.DOTALL)
# After this many steps, whatever is still unmatched counts as one replacement.
MAX_STEPS = 200_000
MAX_DEPTH = 4

# An index into the old tokens, and the index of the same token in the new.
Match = tuple[int, int]


@dataclass(frozen=True)
class TextEdit:
    """Replaces `old[start:end]`."""

    start: int
    end: int
    text: str


@computed_outside_lock
def edits_between(old: str, new: str) -> list[TextEdit]:
    """The edits, in order and never adjacent. Changed words with only spaces between are one."""
    if old == new:
        return []
    a, b = _TOKEN.findall(old), _TOKEN.findall(new)
    in_old, in_new = ([0, *accumulate(map(len, tokens))] for tokens in (a, b))
    edits: list[TextEdit] = []
    i = j = 0
    for x, y in (*_Matcher(a, b).matches(0, len(a), 0, len(b)), (len(a), len(b))):
        if (x, y) != (i, j):
            edit = TextEdit(in_old[i], in_old[x], new[in_new[j] : in_new[y]])
            if edits and (gap := old[edits[-1].end : edit.start]).isspace() and "\n" not in gap:
                last = edits.pop()
                edit = TextEdit(last.start, edit.end, last.text + gap + edit.text)
            edits.append(edit)
        i, j = x + 1, y + 1
    return edits


def typed_edits(old: str, new: str) -> list[TextEdit]:
    """Like `edits_between`, but a word that only grew at its end is an insertion."""
    edits = []
    for edit in edits_between(old, new):
        was = old[edit.start : edit.end]
        has_grown = edit.text.startswith(was)
        edits.append(TextEdit(edit.end, edit.end, edit.text[len(was) :]) if has_grown else edit)
    return edits


def edits_by_origin(origins: Sequence[int | None], old_length: int, new: str) -> list[TextEdit]:
    """Build edits from `origins`: each new character's index in the old text, or None."""
    edits = []
    start = first_new = 0
    for at, origin in enumerate((*origins, old_length)):
        if origin is not None and origin >= start:
            if origin > start or at > first_new:
                edits.append(TextEdit(start, origin, new[first_new:at]))
            start, first_new = origin + 1, at + 1
    return edits


def apply_edits(edits: Sequence[TextEdit], text: str) -> str:
    pieces, start = [], 0
    for edit in edits:
        pieces += [text[start : edit.start], edit.text]
        start = edit.end
    return "".join((*pieces, text[start:]))


def contains_whole_words(text: str, words: str) -> bool:
    within, sought = ("\0".join(("", *_TOKEN.findall(each), "")) for each in (text, words))
    return sought in within


def common_prefix_length(one: Sequence[str], other: Sequence[str]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def common_suffix_length(one: Sequence[str], other: Sequence[str]) -> int:
    return sum(takewhile(bool, map(eq, reversed(one), reversed(other))))


class _Matcher:
    """Patience diff, then Myers' where no word is unique. difflib's worst case is cubic."""

    def __init__(self, a: list[str], b: list[str]) -> None:
        self.a, self.b = a, b
        self.steps = 0

    def matches(self, i: int, i_end: int, j: int, j_end: int, depth: int = 0) -> Iterator[Match]:
        while i < i_end and j < j_end and self.a[i] == self.b[j]:
            yield i, j
            i, j = i + 1, j + 1
        if i == i_end or j == j_end:
            return
        if depth < MAX_DEPTH and (anchors := self._unique_words(i, i_end, j, j_end)):
            # Each range begins with the word that ended the one before.
            for x, y in (*anchors, (i_end, j_end)):
                yield from self.matches(i, x, j, y, depth + 1)
                i, j = x, y
        elif (found := self._myers(i, i_end, j, j_end)) is not None:
            yield from ((i + x, j + y) for x, y in found)
        else:
            tail = common_suffix_length(self.a[i:i_end], self.b[j:j_end])
            yield from ((i_end - back, j_end - back) for back in range(tail, 0, -1))

    def _unique_words(self, i: int, i_end: int, j: int, j_end: int) -> list[Match]:
        """The longest ordered run of words that each side has exactly once."""
        in_a, in_b = Counter(self.a[i:i_end]), Counter(self.b[j:j_end])
        place = {self.b[y]: y for y in range(j, j_end)}
        ends: list[int] = []
        last: list[Match] = []
        before: dict[Match, Match | None] = {}
        for x in range(i, i_end):
            token = self.a[x]
            if in_a[token] == in_b[token] == 1 and (token.isalnum() or WORD.match(token)):
                length = bisect_left(ends, y := place[token])
                before[x, y] = last[length - 1] if length else None
                ends[length : length + 1], last[length : length + 1] = [y], [(x, y)]
        run, match = [], last[-1] if last else None
        while match:
            run.append(match)
            match = before[match]
        return run[::-1]

    def _myers(self, i: int, i_end: int, j: int, j_end: int) -> list[Match] | None:
        """The matches of a shortest diff, or None if the step limit is reached first."""
        a, b = self.a[i:i_end], self.b[j:j_end]
        # For each diagonal: the furthest index reached in `a`, and its matches as a linked list.
        reach: dict[int, tuple[int, Any]] = {1: (0, ())}
        for distance in range(len(a) + len(b) + 1):
            give_way()
            for k in range(-distance, distance + 1, 2):
                inserts = k == -distance or (k != distance and reach[k - 1][0] < reach[k + 1][0])
                x, path = reach[k + 1] if inserts else reach[k - 1]
                x = start = x if inserts else x + 1
                while x < len(a) and x - k < len(b) and a[x] == b[x - k]:
                    x += 1
                reach[k] = x, (path, k, start, x) if x > start else path
                self.steps += 1 + x - start
                if x >= len(a) and x - k >= len(b):
                    return _matches_on_path(reach[k][1])
                if self.steps > MAX_STEPS:
                    return None
        return None


def _matches_on_path(path: Any) -> list[Match]:
    found: list[Match] = []
    while path:
        path, k, start, end = path
        found += ((x, x - k) for x in reversed(range(start, end)))
    return found[::-1]

"""Joins two writers' changes to one text, so that neither loses a word.

Where both type at one place, the later save's words go first. A page keeps its caret before words
that arrive, so each writer then goes on at the end of their own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rules.text_diff import WORD, Edit, edits_by_origin, holds_words, typed_edits

# Two people may begin their sentences alike, but not for this many characters.
LONGEST_COINCIDENCE = 30

# Each letter has a number, which tells it from any other that looks the same.
Letters = list[int]


@dataclass(frozen=True)
class Merged:
    """The three texts differ only where both writers replaced the same words."""

    standing: str
    other: str
    both: str
    # What makes `standing` of each writer's text.
    from_mine: list[Edit] = field(default_factory=list)
    from_theirs: list[Edit] = field(default_factory=list)

    @property
    def clashed(self) -> bool:
        return self.standing != self.other


@dataclass(frozen=True)
class _Change:
    edit: Edit
    is_mine: bool
    letters: Letters
    # The edit's place in the base text, with the rest of any word that it alters.
    reach: range


def merge(
    base: str,
    mine: str,
    theirs: str,
    *,
    my_edits: list[Edit] | None = None,
    their_edits: list[Edit] | None = None,
    maybe_resent: bool = False,
    mine_wins: bool = False,
) -> Merged:
    """What either deleted is gone, and what either added is there.

    Edits that are not given are worked out from the texts. In a clash my words stand, unless
    theirs rewrote far more and `mine_wins` is not set. With `maybe_resent`, `theirs` may already
    hold my additions.
    """
    merger = _Merger(base, maybe_resent, mine_wins)
    return merger.merge(
        merger.changes(my_edits or typed_edits(base, mine), is_mine=True),
        merger.changes(their_edits or typed_edits(base, theirs), is_mine=False),
    )


class _Merger:
    def __init__(self, base: str, maybe_resent: bool, mine_wins: bool) -> None:
        self._base, self._maybe_resent, self._mine_wins = base, maybe_resent, mine_wins
        self._characters = list(base)
        # Letters that stood side by side for one of the writers.
        self._neighbours: set[tuple[int, int]] = set()
        self._words: list[range | None] = [None] * len(base)
        for word in WORD.finditer(base):
            self._words[word.start() : word.end()] = [range(*word.span())] * len(word[0])

    def changes(self, edits: list[Edit], *, is_mine: bool) -> list[_Change]:
        return [_Change(each, is_mine, self._new(each.text), self._reach(each)) for each in edits]

    def merge(self, mine: list[_Change], theirs: list[_Change]) -> Merged:
        outcomes: list[Letters] = [[], [], []]
        done = 0
        for span, changes in _overlapping([*mine, *theirs]):
            for letters, choice in zip(outcomes, self._choices(span, changes), strict=True):
                letters += [*range(done, span.start), *choice]
            done = span.stop
        whole = range(len(self._base))
        sides = _applied(mine, whole), _applied(theirs, whole)
        self._neighbours.update(*map(pairwise, sides))
        standing, other, both = (self._spaced([*letters, *whole[done:]]) for letters in outcomes)
        text = self._text(standing)
        from_mine, from_theirs = (_edits(side, standing, text) for side in sides)
        return Merged(text, self._text(other), self._text(both), from_mine, from_theirs)

    def _choices(self, span: range, changes: list[_Change]) -> tuple[Letters, Letters, Letters]:
        mine = [each for each in changes if each.is_mine]
        theirs = [each for each in changes if not each.is_mine]
        ours, others = _applied(mine, span), _applied(theirs, span)
        my_text, their_text = self._text(ours), self._text(others)
        if not theirs:
            return ours, ours, ours
        if not mine or self._is_repeat(span, my_text, their_text):
            return others, others, others
        if self._maybe_resent and their_text and my_text.startswith(their_text):
            return ours, ours, ours
        if not self._is_clash(span, mine, theirs):
            both = _together(span, mine, theirs)
            return both, both, both
        if not self._mine_wins and _reached(theirs) > 3 * _reached(mine):
            ours, others = others, ours
        copy = self._new(f" {self._text(others)}")
        self._neighbours.update(pairwise(copy))
        return ours, others, [*ours, *copy]

    def _is_repeat(self, span: range, mine: str, theirs: str) -> bool:
        if mine == theirs:
            return bool(span) or len(mine) > LONGEST_COINCIDENCE or self._maybe_resent
        return self._maybe_resent and bool(mine.strip()) and holds_words(theirs, mine.strip())

    def _is_clash(self, span: range, mine: list[_Change], theirs: list[_Change]) -> bool:
        """Whether both put new letters in one word, other than by typing on at their own carets."""
        ours, others = (
            {at for reach in {each.reach for each in side if each.letters} for at in reach}
            for side in (mine, theirs)
        )
        if all(self._base[at].isspace() for at in ours & others):
            return False
        edits = [each.edit for each in (*mine, *theirs)]
        is_number = any(self._base[at].isdigit() for at in span)
        if is_number or any(edit.start < edit.end for edit in edits):
            return True
        are_apart = len({edit.start for edit in edits}) == len(edits)
        return not (are_apart or any(" " in edit.text for edit in edits))

    def _reach(self, edit: Edit) -> range:
        start, end = edit.start, edit.end
        before = self._words[start - 1] if start else None
        after = self._words[end] if end < len(self._base) else None
        if before and (start < before.stop or WORD.match(edit.text)):
            start = before.start
        if after and (after.start < end or WORD.match(edit.text[-1:])):
            end = after.stop
        return range(start, end)

    def _spaced(self, letters: Letters) -> Letters:
        """Words that met only in the merge get a space between them."""
        spaced = letters[:1]
        for one, other in pairwise(letters):
            if (one, other) not in self._neighbours:
                pair = self._text([one, other])
                are_new = min(one, other) >= len(self._base) and not any(map(str.isspace, pair))
                if WORD.fullmatch(pair) or are_new:
                    spaced += self._new(" ")
            spaced.append(other)
        return spaced

    def _new(self, text: str) -> Letters:
        self._characters += text
        return list(range(len(self._characters) - len(text), len(self._characters)))

    def _text(self, letters: Letters) -> str:
        return "".join(self._characters[each] for each in letters)


def _overlapping(changes: list[_Change]) -> Iterator[tuple[range, list[_Change]]]:
    """Each changed stretch of the base text, with the changes to it in their order."""
    group: list[_Change] = []
    start = end = -1
    for change in sorted(changes, key=lambda each: (each.reach.start, each.reach.stop)):
        if not (change.reach.start < end or start == end == change.reach.stop):
            if group:
                yield range(start, end), sorted(group, key=lambda each: each.edit.start)
            group, start = [], change.reach.start
        group.append(change)
        end = max(end, change.reach.stop)
    if group:
        yield range(start, end), sorted(group, key=lambda each: each.edit.start)


def _applied(changes: Sequence[_Change], span: range) -> Letters:
    letters, done = [], span.start
    for change in changes:
        letters += [*range(done, change.edit.start), *change.letters]
        done = change.edit.end
    return [*letters, *range(done, span.stop)]


def _together(span: range, mine: list[_Change], theirs: list[_Change]) -> Letters:
    gone: set[int] = set()
    for side, other in ((mine, theirs), (theirs, mine)):
        deleted = {at for each in side for at in range(each.edit.start, each.edit.end)}
        # A word that one deleted while the other altered it stays, in its new form.
        altered = {each.reach for each in other if each.letters}
        gone |= deleted.difference(*filter(deleted.issuperset, altered))
    # What starts a new line goes last, so that it does not split the other's sentence.
    added: dict[int, Letters] = {}
    for change in sorted((*mine, *theirs), key=lambda each: each.edit.text.startswith("\n")):
        added.setdefault(change.edit.start, []).extend(change.letters)
    letters = []
    for at in span:
        letters += added.get(at, [])
        if at not in gone:
            letters.append(at)
    return letters + added.get(span.stop, [])


def _reached(changes: list[_Change]) -> int:
    return sum(map(len, {each.reach for each in changes}))


def _edits(old: Letters, new: Letters, text: str) -> list[Edit]:
    place = {letter: at for at, letter in enumerate(old)}
    return edits_by_origin([place.get(letter) for letter in new], len(old), text)

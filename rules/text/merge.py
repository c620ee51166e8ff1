"""A three-way merge of two writers' changes to one text, in which neither loses a word.

Where both type at one place, the later save's words go first. A page keeps its caret before words
that arrive, so each writer then carries on at the end of their own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rules.scheduling import give_way
from rules.text.diff import WORD, TextEdit, contains_whole_words, edits_by_origin, typed_edits
from rules.text.outside_lock import computed_outside_lock

# Identical insertions longer than this are one text sent twice, not a coincidence.
MAX_COINCIDENCE_LENGTH = 30

# Each character gets a unique id, so that equal characters can be told apart.
LetterIds = list[int]


@dataclass(frozen=True)
class MergeResult:
    """Three texts, which differ only in a clash: with the winner's words, the loser's, or both."""

    kept: str
    other: str
    both: str
    # The edits that turn each writer's text into the one that is kept.
    from_mine: list[TextEdit] = field(default_factory=list)
    from_theirs: list[TextEdit] = field(default_factory=list)

    @property
    def clashed(self) -> bool:
        return self.kept != self.other


@dataclass(frozen=True)
class _Change:
    edit: TextEdit
    is_mine: bool
    letters: LetterIds
    # The edit's range in the base text, widened to any word that it alters.
    affected: range


@computed_outside_lock
def merge(
    base: str,
    mine: str,
    theirs: str,
    *,
    my_edits: list[TextEdit] | None = None,
    their_edits: list[TextEdit] | None = None,
    maybe_resent: bool = False,
    mine_wins: bool = False,
) -> MergeResult:
    """Merge two edited copies of `base`, applying both writers' deletions and insertions.

    Edits that are not given are found by a diff. In a clash my words win, unless theirs rewrote far
    more and `mine_wins` is not set. With `maybe_resent`, `theirs` may already hold my additions.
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
        # Pairs of letters that were adjacent in either writer's text.
        self._neighbours: set[tuple[int, int]] = set()
        self._words: list[range | None] = [None] * len(base)
        for word in WORD.finditer(base):
            self._words[word.start() : word.end()] = [range(*word.span())] * len(word[0])

    def changes(self, edits: list[TextEdit], *, is_mine: bool) -> list[_Change]:
        return [
            _Change(each, is_mine, self._add_letters(each.text), self._affected_range(each))
            for each in edits
        ]

    def merge(self, mine: list[_Change], theirs: list[_Change]) -> MergeResult:
        outcomes: list[LetterIds] = [[], [], []]
        done = 0
        for span, changes in _group_overlapping([*mine, *theirs]):
            give_way()
            for letters, choice in zip(outcomes, self._choices(span, changes), strict=True):
                letters += [*range(done, span.start), *choice]
            done = span.stop
        whole = range(len(self._base))
        sides = _apply_changes(mine, whole), _apply_changes(theirs, whole)
        self._neighbours.update(*map(pairwise, sides))
        standing, other, both = (
            self._with_spaces([*letters, *whole[done:]]) for letters in outcomes
        )
        text = self._text(standing)
        from_mine, from_theirs = (_edits(side, standing, text) for side in sides)
        return MergeResult(text, self._text(other), self._text(both), from_mine, from_theirs)

    def _choices(
        self, span: range, changes: list[_Change]
    ) -> tuple[LetterIds, LetterIds, LetterIds]:
        mine = [each for each in changes if each.is_mine]
        theirs = [each for each in changes if not each.is_mine]
        ours, others = _apply_changes(mine, span), _apply_changes(theirs, span)
        my_text, their_text = self._text(ours), self._text(others)
        if not theirs:
            return ours, ours, ours
        if not mine or self._is_repeat(span, my_text, their_text):
            return others, others, others
        if self._maybe_resent and their_text and my_text.startswith(their_text):
            return ours, ours, ours
        if not self._is_clash(span, mine, theirs):
            both = _apply_both(span, mine, theirs)
            return both, both, both
        if not self._mine_wins and _affected_length(theirs) > 3 * _affected_length(mine):
            ours, others = others, ours
        copy = self._add_letters(f" {self._text(others)}")
        self._neighbours.update(pairwise(copy))
        return ours, others, [*ours, *copy]

    def _is_repeat(self, span: range, mine: str, theirs: str) -> bool:
        if mine == theirs:
            return bool(span) or len(mine) > MAX_COINCIDENCE_LENGTH or self._maybe_resent
        return (
            self._maybe_resent and bool(mine.strip()) and contains_whole_words(theirs, mine.strip())
        )

    def _is_clash(self, span: range, mine: list[_Change], theirs: list[_Change]) -> bool:
        """Whether both put new letters in one word, other than by typing on at their own carets."""
        ours, others = (
            {at for affected in {each.affected for each in side if each.letters} for at in affected}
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

    def _affected_range(self, edit: TextEdit) -> range:
        start, end = edit.start, edit.end
        before = self._words[start - 1] if start else None
        after = self._words[end] if end < len(self._base) else None
        if before and (start < before.stop or WORD.match(edit.text)):
            start = before.start
        if after and (after.start < end or WORD.match(edit.text[-1:])):
            end = after.stop
        return range(start, end)

    def _with_spaces(self, letters: LetterIds) -> LetterIds:
        """Put a space between words that only became adjacent in the merge."""
        spaced = letters[:1]
        for one, other in pairwise(letters):
            if (one, other) not in self._neighbours:
                pair = self._text([one, other])
                are_new = min(one, other) >= len(self._base) and not any(map(str.isspace, pair))
                if WORD.fullmatch(pair) or are_new:
                    spaced += self._add_letters(" ")
            spaced.append(other)
        return spaced

    def _add_letters(self, text: str) -> LetterIds:
        self._characters += text
        return list(range(len(self._characters) - len(text), len(self._characters)))

    def _text(self, letters: LetterIds) -> str:
        return "".join(self._characters[each] for each in letters)


def _group_overlapping(changes: list[_Change]) -> Iterator[tuple[range, list[_Change]]]:
    """Each changed stretch of the base text, with the changes to it in their order."""
    group: list[_Change] = []
    start = end = -1
    for change in sorted(changes, key=lambda each: (each.affected.start, each.affected.stop)):
        if not (change.affected.start < end or start == end == change.affected.stop):
            if group:
                yield range(start, end), sorted(group, key=lambda each: each.edit.start)
            group, start = [], change.affected.start
        group.append(change)
        end = max(end, change.affected.stop)
    if group:
        yield range(start, end), sorted(group, key=lambda each: each.edit.start)


def _apply_changes(changes: Sequence[_Change], span: range) -> LetterIds:
    letters, done = [], span.start
    for change in changes:
        letters += [*range(done, change.edit.start), *change.letters]
        done = change.edit.end
    return [*letters, *range(done, span.stop)]


def _apply_both(span: range, mine: list[_Change], theirs: list[_Change]) -> LetterIds:
    gone: set[int] = set()
    for side, other in ((mine, theirs), (theirs, mine)):
        deleted = {at for each in side for at in range(each.edit.start, each.edit.end)}
        # A word that one deleted while the other altered it stays, in its new form.
        altered = {each.affected for each in other if each.letters}
        gone |= deleted.difference(*filter(deleted.issuperset, altered))
    # An insertion that starts a new line goes last, so that it does not split the other's sentence.
    added: dict[int, LetterIds] = {}
    for change in sorted((*mine, *theirs), key=lambda each: each.edit.text.startswith("\n")):
        added.setdefault(change.edit.start, []).extend(change.letters)
    letters = []
    for at in span:
        letters += added.get(at, [])
        if at not in gone:
            letters.append(at)
    return letters + added.get(span.stop, [])


def _affected_length(changes: list[_Change]) -> int:
    return sum(map(len, {each.affected for each in changes}))


def _edits(old: LetterIds, new: LetterIds, text: str) -> list[TextEdit]:
    place = {letter: at for at, letter in enumerate(old)}
    return edits_by_origin([place.get(letter) for letter in new], len(old), text)

"""Saving a text field as it is typed, and resolving conflicts between two writers."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.actions import chronicle, versions
from campaigns.games import game_of
from campaigns.models import Page, SealedHalf
from rules.actions import prose
from rules.models import Rival, Row, Seat
from rules.recording import Recording, recording
from rules.seen import StaleTap
from rules.text_diff import Edit
from rules.text_trail import Splice


@dataclass(frozen=True)
class Saved:
    row: Row
    # The writer's own text, tidied as it would be stored.
    own: str
    # The edits that turn the text as it was sent into the merged text.
    edits: list[Edit]


def save(
    seat: Seat, uid: str, field: str, text: str, *, seen: str, splices: Sequence[Splice] = ()
) -> Saved:
    """`seen` is the text before the writer's change. If equal, this only fetches others' edits."""
    with recording(seat) as entry:
        row = _writable_row(entry, uid, field)
        own = prose.cleaned(row, field, text)
        # Without an idempotency key, the merge has to detect a repeated save by itself.
        maybe_resent = not seat.idempotency_key
        merged = prose.merged_with_stored(
            row, field, text, seen, splices=list(splices), maybe_resent=maybe_resent
        )
        _store(entry, row, field, prose.cleaned(row, field, merged.kept), merged.from_theirs)
        if merged.clashed:
            prose.keep_conflict(entry, row, field, merged)
        return Saved(row, own, merged.from_mine)


def rewrite(seat: Seat, uid: str, field: str, text: str, *, seen: str) -> str:
    """Save, and return the text as stored."""
    return str(getattr(save(seat, uid, field, text, seen=seen).row, field))


def settle_rival(seat: Seat, rival_uid: str, *, keep: bool, revision: int | None = None) -> None:
    """With `keep`, replace the current words with the conflict's. Otherwise discard those."""
    with recording(seat) as entry:
        rival = _get_unchanged_conflict(entry, rival_uid, revision)
        row = _writable_row(entry, rival.row, rival.field)
        if keep:
            _store(entry, row, rival.field, prose.swapped(entry, row, rival))
        else:
            prose.dismiss(entry, row, rival)


def join_rival(seat: Seat, rival_uid: str, *, revision: int | None = None) -> None:
    with recording(seat) as entry:
        rival = _get_unchanged_conflict(entry, rival_uid, revision)
        row = _writable_row(entry, rival.row, rival.field)
        _store(entry, row, rival.field, prose.joined(entry, row, rival))


def _get_unchanged_conflict(entry: Recording, uid: str, revision: int | None) -> Rival:
    """Check the conflict's own revision, since autosave redraws it apart from the page."""
    rival = entry.find(Rival, uid, "text")
    if revision not in (None, rival.revision):
        raise StaleTap("Those words had just changed, so that tap was not counted.")
    return rival


def _store(entry: Recording, row: Row, field: str, text: str, edits: Sequence[Edit] = ()) -> None:
    if isinstance(row, Page | SealedHalf):
        versions.keep_version(entry, row, text, edits)
    prose.store(entry, row, field, text, edits)


def _writable_row(entry: Recording, uid: str, field: str) -> Row:
    return chronicle.writable(entry, uid) or game_of(entry.table).writable(entry, uid, field)

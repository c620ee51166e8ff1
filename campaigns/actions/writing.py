"""Saving text as it is typed, on whatever kind of row."""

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
    # What brings into it, as it was sent, all that others have written.
    edits: list[Edit]


def save(
    seat: Seat, uid: str, field: str, text: str, *, seen: str, splices: Sequence[Splice] = ()
) -> Saved:
    """`seen` is the text that the writer changed. If that is `text`, they only hear the news."""
    with recording(seat) as entry:
        row = _writable(entry, uid, field)
        own = prose.cleaned(row, field, text)
        # A save that has a key is known for a repeat by that.
        maybe_resent = not seat.tap
        merged = prose.merged_with_stored(
            row, field, text, seen, splices=list(splices), maybe_resent=maybe_resent
        )
        _store(entry, row, field, prose.cleaned(row, field, merged.standing), merged.from_theirs)
        if merged.clashed:
            prose.keep_conflict(entry, row, field, merged)
        return Saved(row, own, merged.from_mine)


def rewrite(seat: Seat, uid: str, field: str, text: str, *, seen: str) -> str:
    """Save, and return the text as stored."""
    return str(getattr(save(seat, uid, field, text, seen=seen).row, field))


def settle_rival(seat: Seat, rival_uid: str, *, keep: bool, revision: int | None = None) -> None:
    """Swap the other words in, or let them go."""
    with recording(seat) as entry:
        rival = _as_shown(entry, rival_uid, revision)
        row = _writable(entry, rival.row, rival.field)
        if keep:
            _store(entry, row, rival.field, prose.swapped(entry, row, rival))
        else:
            prose.dismiss(entry, row, rival)


def join_rival(seat: Seat, rival_uid: str, *, revision: int | None = None) -> None:
    with recording(seat) as entry:
        rival = _as_shown(entry, rival_uid, revision)
        row = _writable(entry, rival.row, rival.field)
        _store(entry, row, rival.field, prose.joined(entry, row, rival))


def _as_shown(entry: Recording, uid: str, revision: int | None) -> Rival:
    """A save's reply draws the box too, so the page's own revision does not say what it showed."""
    rival = entry.find(Rival, uid, "text")
    if revision not in (None, rival.revision):
        raise StaleTap("Those words had just changed, so that tap was not counted.")
    return rival


def _store(entry: Recording, row: Row, field: str, text: str, edits: Sequence[Edit] = ()) -> None:
    if isinstance(row, Page | SealedHalf):
        versions.keep_version(entry, row, text, edits)
    prose.store(entry, row, field, text, edits)


def _writable(entry: Recording, uid: str, field: str) -> Row:
    return chronicle.writable(entry, uid) or game_of(entry.table).writable(entry, uid, field)

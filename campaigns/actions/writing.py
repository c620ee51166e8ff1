"""Saving text as it is typed, on whatever kind of row."""

from dataclasses import dataclass

from campaigns.actions import chronicle, versions
from campaigns.games import game_of
from campaigns.models import Page, SealedHalf
from rules.actions import prose
from rules.models import Rival, Row, Seat
from rules.recording import Recording, recording


@dataclass(frozen=True)
class Saved:
    row: Row
    # The writer's own text, tidied as it would be stored.
    own: str
    # The same untidied, with whatever others have written since the writer last heard.
    merged: str


def save(seat: Seat, uid: str, field: str, text: str, *, seen: str) -> Saved:
    """`seen` is the text that the writer changed. If that is `text`, they only hear the news."""
    with recording(seat) as entry:
        row = _writable(entry, uid, field)
        own = prose.cleaned(row, field, text)
        # A save that has a key is known for a repeat by that.
        maybe_resent = not seat.tap
        merged = prose.merged_with_stored(row, field, text, seen, maybe_resent=maybe_resent)
        _store(entry, row, field, prose.cleaned(row, field, merged.with_mine))
        if merged.clashed:
            prose.keep_conflict(entry, row, field, merged)
        return Saved(row, own, merged.with_mine)


def rewrite(seat: Seat, uid: str, field: str, text: str, *, seen: str) -> str:
    """Save, and return the text as stored."""
    return str(getattr(save(seat, uid, field, text, seen=seen).row, field))


def settle_rival(seat: Seat, rival_uid: str, *, keep: bool) -> None:
    """Swap the other words in, or let them go."""
    with recording(seat) as entry:
        rival = entry.find(Rival, rival_uid, "text")
        row = _writable(entry, rival.row, rival.field)
        if keep:
            _store(entry, row, rival.field, prose.swapped(entry, row, rival))
        else:
            prose.dismiss(entry, row, rival)


def join_rival(seat: Seat, rival_uid: str) -> None:
    with recording(seat) as entry:
        rival = entry.find(Rival, rival_uid, "text")
        row = _writable(entry, rival.row, rival.field)
        _store(entry, row, rival.field, prose.joined(entry, row, rival))


def _store(entry: Recording, row: Row, field: str, text: str) -> None:
    if isinstance(row, Page | SealedHalf):
        versions.keep_version(entry, row, text)
    prose.store(entry, row, field, text)


def _writable(entry: Recording, uid: str, field: str) -> Row:
    return chronicle.writable(entry, uid) or game_of(entry.table).writable(entry, uid, field)

"""Words that save as they are typed, on whatever kind of row."""

from campaigns.actions import inquiries
from rules.actions import prose
from rules.models import Rival, Row, Seat
from rules.recording import Recording, recording
from sheets.actions import editing


def rewrite(seat: Seat, uid: str, field: str, text: str, *, seen: str) -> str:
    with recording(seat) as entry:
        return prose.rewrite(entry, _writable(entry, uid, field), field, text, seen=seen)


def settle_rival(seat: Seat, rival_uid: str, *, keep: bool) -> None:
    with recording(seat) as entry:
        rival = entry.find(Rival, rival_uid, "text")
        prose.settle(entry, _writable(entry, rival.row, rival.field), rival, keep=keep)


def _writable(entry: Recording, uid: str, field: str) -> Row:
    return inquiries.writable(entry, uid) or editing.writable(entry, uid, field)

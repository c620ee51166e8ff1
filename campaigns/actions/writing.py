"""Words that save as they are typed, on whatever kind of row."""

from campaigns.actions import chronicle
from campaigns.games import game_of
from campaigns.models import Page, SealedHalf
from rules.actions import prose
from rules.models import Rival, Row, Seat
from rules.recording import Recording, recording


def rewrite(seat: Seat, uid: str, field: str, text: str, *, seen: str) -> str:
    with recording(seat) as entry:
        row = _writable(entry, uid, field)
        if isinstance(row, Page | SealedHalf):
            chronicle.keep_version(entry, row, text)
        return prose.rewrite(entry, row, field, text, seen=seen)


def settle_rival(seat: Seat, rival_uid: str, *, keep: bool) -> None:
    with recording(seat) as entry:
        rival = entry.find(Rival, rival_uid, "text")
        prose.settle(entry, _writable(entry, rival.row, rival.field), rival, keep=keep)


def join_rival(seat: Seat, rival_uid: str) -> None:
    with recording(seat) as entry:
        rival = entry.find(Rival, rival_uid, "text")
        prose.join(entry, _writable(entry, rival.row, rival.field), rival)


def _writable(entry: Recording, uid: str, field: str) -> Row:
    return chronicle.writable(entry, uid) or game_of(entry.table).writable(entry, uid, field)

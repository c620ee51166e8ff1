"""Which Blood & Salt rows and cards a Seat may write text on."""

from rules.engine.refusal import Refusal
from rules.models import Card, Row
from rules.recording import Recording
from sheets.models import Pick, Sailor, Tie
from sheets.salt.cards import Bargain, Rolled
from sheets.salt.crew import Crew


def storytellers(card: Card) -> set[str]:
    told = card.kind in (Rolled.kind, Bargain.kind) and not card.removed
    return {card.subject} if told else set()


def writable(entry: Recording, uid: str) -> Row:
    plays = Crew(entry.table).uids_played_by(entry.seat)
    for model in (Sailor, Pick, Tie, Card):
        row: Row | None = model.objects.filter(table=entry.table, uid=uid, removed=False).first()
        if row and _writers(row) & plays:
            return row
    raise Refusal("That is no longer yours to write on.")


def _writers(row: Row) -> set[str]:
    if isinstance(row, Card):
        return storytellers(row)
    return {row.sailor.uid if isinstance(row, Pick | Tie) else row.uid}

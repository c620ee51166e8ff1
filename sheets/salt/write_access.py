"""Which Blood & Salt rows and cards a Seat may write text on."""

from rules.engine.refusal import Refusal
from rules.log.recording import Recording
from rules.models import Card, Row
from sheets.models import Sailor, SailorPick, Tie
from sheets.salt.cards import SaltCostCard, SaltRollCard
from sheets.salt.crew import Crew


def storytellers(card: Card) -> set[str]:
    told = card.kind in (SaltRollCard.kind, SaltCostCard.kind) and not card.removed
    return {card.subject} if told else set()


def writable_row(action: Recording, uid: str) -> Row:
    plays = Crew(action.table).uids_played_by(action.seat)
    for model in (Sailor, SailorPick, Tie, Card):
        row: Row | None = model.objects.filter(table=action.table, uid=uid, removed=False).first()
        if row and _writers(row) & plays:
            return row
    raise Refusal("That is no longer yours to write on.")


def _writers(row: Row) -> set[str]:
    if isinstance(row, Card):
        return storytellers(row)
    return {row.sailor.uid if isinstance(row, SailorPick | Tie) else row.uid}

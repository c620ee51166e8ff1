"""Which Blood & Salt rows and cards a Seat may write text on, and logging renames."""

from typing import Any

from django.dispatch import receiver

from rules.engine.refusal import Refusal
from rules.log.recording import Recording
from rules.models import Card, Row
from rules.text.actions import text_rewritten
from sheets.models.salt import Sailor, SailorPick, Tie
from sheets.rename_log import log_rename
from sheets.salt.cards import SaltCostCard, SaltRollCard
from sheets.salt.crew import Crew


def storytellers(card: Card) -> set[str]:
    """The uids of the sailors whose players may write what happened on this card."""
    has_story = card.kind in (SaltRollCard.kind, SaltCostCard.kind) and not card.removed
    return {card.subject} if has_story else set()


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


@receiver(text_rewritten, sender=Sailor)
def _log_rename(action: Recording, row: Sailor, field: str, before: str, **_: Any) -> None:
    if field == "name" and row.has_rolled:
        log_rename(action, row, field, before, "a sailor", row.uid)

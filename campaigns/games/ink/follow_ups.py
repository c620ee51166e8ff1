"""What Blood & Ink offers the Dean after a Scholar's Failure."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns.games.interface import FollowUp
from campaigns.live.snapshot import TableSnapshot, depends_on
from rules.engine.ink.character import tokens
from rules.log.cards import CardView
from rules.models import Table
from sheets.ink.debts.queries import debts_at
from sheets.ink.party import Party
from sheets.models import Debt

MAX_DEBTS = 2


@depends_on(Debt)
def _callable_debts(table: Table, debtor_pk: int) -> list[tuple[str, str]]:
    """The uid and creditor of each. One to another Scholar is for that player to call in."""
    owed = (each for each in debts_at(table) if each.debtor_scholar_id == debtor_pk)
    uncalled = [each for each in owed if each.creditor_person and not each.call]
    return [(each.uid, each.creditor.name) for each in uncalled[:MAX_DEBTS]]


def follow_ups(snapshot: TableSnapshot, card: CardView) -> Iterator[FollowUp]:
    party = snapshot.load(Party)
    if not (scholar := party.get(card.subject)):
        return
    yield FollowUp(
        "square-x", "Deal Stress", reverse("campaigns:deal", args=[card.table, scholar.uid])
    )
    for uid, creditor in snapshot.load(_callable_debts, scholar.pk):
        address = reverse("campaigns:call_in", args=[card.table, uid])
        yield FollowUp("scale", f"Call in the Debt to {creditor}", address)
    if tokens.held_by_dean(party.all_stats.values()):
        yield FollowUp("coins", "A hard move", reverse("campaigns:hard_move", args=[card.table]))

"""What Blood & Ink offers the Dean after a Scholar's Failure."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns.games.interface import FollowUp
from campaigns.live.snapshot import TableSnapshot
from rules.engine.ink.character import tokens
from rules.log.cards import CardView
from sheets.ink.debts.queries import debts_at
from sheets.ink.party import Party

MAX_DEBTS = 2


def follow_ups(snapshot: TableSnapshot, card: CardView) -> Iterator[FollowUp]:
    party = snapshot.load(Party)
    if not (scholar := party.get(card.subject)):
        return
    yield FollowUp(
        "square-x", "Deal Stress", reverse("campaigns:deal", args=[card.table, scholar.uid])
    )
    # A Debt to another Scholar is for that Scholar's player to call in.
    owed = (each for each in snapshot.load(debts_at) if each.debtor_scholar == scholar)
    for debt in [each for each in owed if each.creditor_person and not each.call][:MAX_DEBTS]:
        address = reverse("campaigns:call_in", args=[card.table, debt.uid])
        yield FollowUp("scale", f"Call in the Debt to {debt.creditor.name}", address)
    if tokens.held_by_dean(party.all_stats.values()):
        yield FollowUp("coins", "A hard move", reverse("campaigns:hard_move", args=[card.table]))

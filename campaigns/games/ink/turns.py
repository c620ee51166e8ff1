"""Whose turn it is in a fight, for players who have asked to be told."""

from django.db.models import Q

from campaigns.games.interface import Turn
from rules.models import Card, Change, Entry, Table
from rules.models.table import label_of
from sheets.ink.fights.display import turn_order
from sheets.ink.party import Party
from sheets.models import Encounter


def passes_turn(entry: Entry) -> bool:
    changes = Change.objects.filter(entry=entry).exclude(kind=Change.Kind.USED)
    return changes.filter(Q(field="turn") | Q(model=label_of(Encounter))).exists()


def current_turn(table: Table) -> Turn | None:
    party = Party(table)
    if not (encounter := party.encounter):
        return None
    card = Card.objects.filter(table=table, position=encounter.announced_at).first()
    up = tuple(each.key for each in turn_order(party, encounter).up if not each.is_foe)
    return Turn(card, up) if card else None

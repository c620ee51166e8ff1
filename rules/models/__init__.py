"""The models of the Table, its Seats and its log."""

from rules.models.log import Card, Change, Entry, IndexLine, Offer, Rival, TextTrail
from rules.models.requests import Pace, Receipt
from rules.models.table import (
    DESCRIPTION_LENGTH,
    NAME_LENGTH,
    UID_LENGTH,
    PackCopy,
    Row,
    Seat,
    Table,
    new_uid,
)

__all__ = [
    "DESCRIPTION_LENGTH",
    "NAME_LENGTH",
    "UID_LENGTH",
    "Card",
    "Change",
    "Entry",
    "IndexLine",
    "Offer",
    "Pace",
    "PackCopy",
    "Receipt",
    "Rival",
    "Row",
    "Seat",
    "Table",
    "TextTrail",
    "new_uid",
]

"""The models of the Table, its Seats and its log."""

from rules.models.log import (
    Card,
    CardSearchEntry,
    Change,
    EditConflict,
    Entry,
    Offer,
    RecentEdits,
    Undo,
)
from rules.models.requests import RateLimitCounter, TapReceipt
from rules.models.table import (
    DESCRIPTION_LENGTH,
    NAME_LENGTH,
    UID_LENGTH,
    PackVersion,
    Row,
    Seat,
    Table,
    new_uid,
)

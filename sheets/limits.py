"""Checking that a list has room for a new row. Each game's `limits.py` has its own lists."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from rules.engine.refusal import Refusal
from rules.log.recording import row_created
from rules.models import Row
from sheets.models.people import Person

MAX_IN_PLAY = 30
MAX_CHARACTERS = 300
MAX_PEOPLE = 2000


def check_limit(row: Row, most: int, refusal: str, *members: Q) -> None:
    """Refuse if the Table already has `most` other such rows. The limit fills `refusal`'s {}."""
    others = type(row).objects.filter(*members, table=row.table_id, removed=False)
    if others.exclude(pk=row.pk).count() >= most:
        raise Refusal(refusal.format(f"{most:,}"), "name")


@receiver(row_created, sender=Person)
def _limit_people(row: Row, **_: Any) -> None:
    check_limit(row, MAX_PEOPLE, "A campaign holds at most {} people. Pick one whom it knows.")

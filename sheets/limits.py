"""Size limits for each list on a sheet or at a Table. Every new row is checked here."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from rules.engine.refusal import Refusal
from rules.models import Row
from sheets.models import (
    Advance,
    BestiaryFoe,
    Debt,
    Encounter,
    Flaw,
    Item,
    Person,
    Price,
    Sailor,
    Scholar,
    Skill,
    Spell,
    Talent,
    Tie,
    Trait,
)

# These add up to the 1,000 lines that a character export may hold.
MAX_ON_A_SHEET: dict[type[Trait], tuple[int, str]] = {
    Skill: (100, "Skills"),
    Flaw: (100, "Flaws"),
    Item: (200, "items"),
    Spell: (100, "Spells"),
    Talent: (200, "abilities, Masteries and Pigmentations"),
    Advance: (300, "advances bought with XP"),
}
MAX_DEBTS = 200
MAX_TIES = 100
MAX_IN_PLAY = 30
MAX_CHARACTERS = 300
MAX_PEOPLE = 2000
MAX_PRICES = 500
MAX_BEASTS = 500
MAX_STAGED = 100


def require_within_limits(row: Row, **_: Any) -> None:
    """Refuse if adding this row would overfill a list. It also receives the `row_made` signal."""
    for members, most, refusal in _limits_for(row):
        check_limit(row, most, refusal, members)


def check_limit(row: Row, most: int, refusal: str, *members: Q) -> None:
    """Refuse if the Table already has `most` other such rows. The limit fills `refusal`'s {}."""
    others = type(row).objects.filter(*members, table=row.table_id, removed=False)
    if others.exclude(pk=row.pk).count() >= most:
        raise Refusal(refusal.format(f"{most:,}"), "name")


def _limits_for(row: Row) -> Iterator[tuple[Q, int, str]]:
    """For each list that the row belongs to: a filter, the limit and a message template."""
    match row:
        case Trait():
            most, what = MAX_ON_A_SHEET[type(row)]
            yield Q(scholar=row.scholar_id), most, f"A sheet holds at most {{}} {what}."
        case Debt():
            for each in row.scholars:
                theirs = Q(debtor_scholar=each) | Q(creditor_scholar=each)
                yield theirs, MAX_DEBTS, "A Scholar is party to at most {} Debts. Clear one first."
        case Tie():
            yield Q(sailor=row.sailor_id), MAX_TIES, "A sailor has at most {} ties."
        case Scholar():
            yield Q(fate=""), MAX_IN_PLAY, "A table holds at most {} Scholars."
            yield Q(), MAX_CHARACTERS, "A campaign holds at most {} Scholars, with its memorials."
        case Sailor():
            yield Q(fate=""), MAX_IN_PLAY, "The ship has berths for {}."
            yield Q(), MAX_CHARACTERS, "A voyage holds at most {} sailors, past and present."
        case Person():
            yield Q(), MAX_PEOPLE, "A campaign holds at most {} people. Pick one whom it knows."
        case Price():
            yield Q(), MAX_PRICES, "The list holds at most {} prices. Remove one first."
        case BestiaryFoe():
            yield Q(), MAX_BEASTS, "The bestiary holds at most {} Foes. Take one out first."
        case Encounter(name=name) if name:
            # A nameless encounter starts at once, so it does not count as staged.
            staged = Q(stage=Encounter.Stage.STAGED)
            yield staged, MAX_STAGED, "At most {} encounters can be staged. Discard one first."

"""The models of Debts and of the Dean’s price list."""

from collections.abc import Sequence

from django.db import models

from rules.engine.ink.rolls.spec import Bracket, MuleItem
from rules.models import NAME_LENGTH, Row, Seat
from sheets.models.ink.scholars import Scholar
from sheets.models.people import Person


class Debt(Row):
    """Each side is a Scholar or a Person. A cleared Debt is marked `removed`."""

    class Call(models.TextChoices):
        CALLED = "called", "Called in"
        DUE = "due", "To be honoured"

    autosaved_fields = ("cause",)

    debtor_scholar = models.ForeignKey(
        Scholar, models.CASCADE, null=True, blank=True, related_name="+"
    )
    debtor_person = models.ForeignKey(
        Person, models.CASCADE, null=True, blank=True, related_name="+"
    )
    creditor_scholar = models.ForeignKey(
        Scholar, models.CASCADE, null=True, blank=True, related_name="+"
    )
    creditor_person = models.ForeignKey(
        Person, models.CASCADE, null=True, blank=True, related_name="+"
    )
    cause = models.CharField(max_length=200, blank=True)
    call = models.CharField(max_length=10, choices=Call, blank=True)

    @property
    def debtor(self) -> Scholar | Person:
        return _either(self.debtor_scholar, self.debtor_person)

    @property
    def creditor(self) -> Scholar | Person:
        return _either(self.creditor_scholar, self.creditor_person)

    @property
    def scholars(self) -> list[Scholar]:
        return [side for side in (self.debtor_scholar, self.creditor_scholar) if side]

    @property
    def title(self) -> str:
        return f"{self.debtor.name} owes {self.creditor.name}"

    def is_held_by(self, seat: Seat) -> bool:
        creditor = self.creditor_scholar
        return seat.is_dean or bool(creditor and not creditor.fate and creditor.is_held_by(seat))

    def is_drafted_by(self, seat: Seat) -> bool:
        """Whether the Seat may still drop it: it is their draft's uncalled Debt to a Person."""
        debtor = self.debtor_scholar
        if not (debtor and self.creditor_person) or self.call:
            return False
        return debtor.draft and not debtor.fate and debtor.is_held_by(seat)

    def shown_on(self) -> Sequence[Row]:
        return self.scholars


class Price(Row):
    """An item on the Dean's price list, which keeps prices steady between sessions (rule E4)."""

    name = models.CharField(max_length=NAME_LENGTH)
    bracket = models.PositiveSmallIntegerField()
    amount = models.PositiveSmallIntegerField()

    @property
    def wanted(self) -> MuleItem:
        return MuleItem(self.name, Bracket(self.bracket), self.amount)


def _either(scholar: Scholar | None, person: Person | None) -> Scholar | Person:
    side = scholar or person
    assert side is not None
    return side

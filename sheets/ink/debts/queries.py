"""Loading a Table's Debts."""

from django.db.models import QuerySet

from rules.db.prepared_queries import prepared
from rules.models import Table
from sheets.models import Debt


@prepared
def _debts(table: int) -> QuerySet[Debt]:
    sides = ("debtor_scholar", "debtor_person", "creditor_scholar", "creditor_person")
    return Debt.objects.filter(table=table, removed=False).select_related(*sides)


def debts_at(table: Table) -> list[Debt]:
    return _debts(table.pk)

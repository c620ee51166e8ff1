"""The benchmark's SQL must keep up with the models, on both databases."""

from rules.models import Card, Table
from tests.bench import copying
from tests.support.cast import Cast


def test_a_table_is_copied_with_its_log(db, monkeypatch):
    # On PostgreSQL, resetting them would outlast the test's transaction.
    monkeypatch.setattr(copying, "_reset_sequences", lambda: None)
    monkeypatch.setattr(copying, "STEP", 10_000_000)
    cast = Cast()
    cast.roll(5)
    copying.copy_table(1)
    [copy] = Table.objects.filter(pk=cast.table.pk + copying.STEP)
    assert copy.uid != cast.table.uid
    cards = Card.objects.order_by("position").values_list("uid", "state")
    assert list(cards.filter(table=copy)) == list(cards.filter(table=cast.table))

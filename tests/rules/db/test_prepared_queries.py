import pytest
from django.forms import model_to_dict

from rules.db.prepared_queries import prepared
from rules.models import Card, Entry


def entries_about(table, subject, since):
    entries = Entry.objects.filter(revision__gt=since, card__subject=subject, table=table)
    return entries.filter(card__sealed=False).select_related("card", "seat").order_by("-pk")


def test_a_prepared_query_finds_what_the_orm_does(cast, django_assert_num_queries):
    def whole(entries):
        return [(each.at, each.payload, model_to_dict(each.card), each.seat) for each in entries]

    cast.roll(3), cast.corvin_rolls(4), cast.roll(5, seat=cast.dean, secret=True)
    query, found = prepared(entries_about), []
    for arguments in ((cast.margot, 0), (cast.corvin, 0), (cast.margot, 99), ("%s'", 0)):
        with django_assert_num_queries(1):
            found.append(whole(query(cast.table.pk, *arguments)))
        assert found[-1] == whole(entries_about(cast.table.pk, *arguments))
    assert list(map(bool, found)) == [True, True, False, False]


def test_an_argument_that_is_worked_on_is_caught(db):
    with pytest.raises(AssertionError, match="never reached"):
        prepared(lambda since: Card.objects.filter(revision=since + 1))(1)

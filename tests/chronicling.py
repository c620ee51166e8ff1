"""Writing Chronicle pages, for the tests that need some."""

from campaigns.actions import chronicle, writing
from campaigns.models import Page
from rules.models import Table

PERSON, PLACE, NOTE, HANDOUT = Page.Kind.PERSON, Page.Kind.PLACE, Page.Kind.NOTE, Page.Kind.HANDOUT


def write(seat, row, text):
    row.refresh_from_db()
    writing.rewrite(seat, row.uid, "text", text, seen=row.text)
    row.refresh_from_db()
    return row


def jot(seat, kind, title, text="", **how):
    return write(seat, chronicle.jot(seat, kind, title, **how), text)


def fresh(cast):
    for seat in (cast.dean, cast.player):
        seat.table = Table.objects.get(pk=cast.table.pk)
    return cast.dean.table

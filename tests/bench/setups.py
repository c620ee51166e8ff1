"""The database for each group of measurements.

Each function returns, by Table's primary key, what its measurements need to know of that Table.
"""

from campaigns.sessions import actions as sessions
from rules.models import Table
from sheets.ink.fights.foes import MAX_FOES
from sheets.limits import MAX_IN_PLAY
from tests.bench import copying, seeding

PAGES_AT_A_MIXED_TABLE = 30
NEIGHBOURS = 10
ENTRIES_BESIDE_A_CHRONICLE = 2000


def plain(tables=1, entries=seeding.ENTRIES):
    table = seeding.first_table()
    if entries > seeding.ENTRIES:
        copying.lengthen_log(table, entries)
    if tables > 1:
        copying.copy_table(tables - 1)
    return {}


def mixed(tables):
    """Every table has a small Chronicle, and every third is in a fight."""
    pages = seeding.fill_chronicle(seeding.first_table(), PAGES_AT_A_MIXED_TABLE)
    copying.copy_table(tables - 1)
    seeded = {}
    for number, table in enumerate(Table.objects.order_by("pk"), 1):
        seeded[table.pk] = dict(pages)
        if number % 3 == 0:
            seeded[table.pk]["foes"] = seeding.start_fight(table, 4)
    return seeded


def chronicle(pages):
    """It is in its second session, so that the front page has a recap."""
    table = seeding.first_table()
    sessions.end_session(seeding.dean_of(table))
    sessions.start_session(seeding.dean_of(table))
    return {table.pk: seeding.fill_chronicle(table, pages)}


def neighbours(busy, pages, entries):
    """Ordinary tables, and one more for each of "chronicle" and "long_log" that is in `busy`."""
    plain(NEIGHBOURS + len(busy))
    seeded = {}
    for name, table in zip(busy, Table.objects.order_by("pk")[NEIGHBOURS:], strict=True):
        if name == "chronicle":
            copying.lengthen_log(table, ENTRIES_BESIDE_A_CHRONICLE)
            seeded[table.pk] = {"busy": name, **seeding.fill_chronicle(table, pages)}
        else:
            seeded[table.pk] = {"busy": name, "old_entries": seeding.entries_to_undo(table, 150)}
            copying.lengthen_log(table, entries)
    return seeded


def full_table():
    seeding.start_fight(seeding.first_table(MAX_IN_PLAY), MAX_FOES)
    return {}

"""Copies a table, or a roll in its log, by SQL, since playing them all would take too long."""

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.db.models import CharField

from campaigns.models import Campaign
from rules.db.transactions import write_transaction
from rules.models import Card, CardSearchEntry, Change, Entry, Table

# Between the primary keys of one copy and the next.
STEP = 1000
MODELS = [
    model
    for app in ("accounts", "rules", "sheets", "campaigns")
    for model in apps.get_app_config(app).get_models(include_auto_created=True)
]


def copy_table(count):
    """The database must hold only one. Triggers fill the full-text index for each copy."""

    def serial(field):
        return f"substr({field}, 1, 5) || CAST(1000000 + n AS TEXT)"

    fresh = {Table: ("uid",), Campaign: ("invite_key", "screen_key")}
    with write_transaction():
        for model in MODELS:
            keys = (f for f in model._meta.fields if _is_key(f))
            columns = {key.column: f"{key.column} + n * {STEP}" for key in keys}
            _copy(model, count, "TRUE", **columns, **{f: serial(f) for f in fresh.get(model, ())})
        _reset_sequences()


def lengthen_log(table, entries):
    """The newest roll again and again, each with its entry, changes and line in the index."""
    table.refresh_from_db()
    card = Card.objects.filter(table=table).exclude(spotlit=None).latest("pk")
    entry, more = Entry.objects.get(card=card), entries - table.revision
    card_id, entry_id, last_change = (
        model.objects.latest("pk").pk for model in (Card, Entry, Change)
    )
    later = dict.fromkeys(("revision", "position", "spotlit"), f"{table.revision} + n")
    with write_transaction():
        uid = "substr(uid, 1, 5) || CAST(1000000 + n AS TEXT)"
        _copy(Card, more, f"id = {card.pk}", **later, id=f"{card_id} + n", uid=uid)
        later["card_id"] = f"{card_id} + n"
        _copy(Entry, more, f"id = {entry.pk}", **later, id=f"{entry_id} + n")
        _copy(CardSearchEntry, more, f"card_id = {card.pk}", **later)
        moved = {"id": f"{last_change} + id + n * {STEP}", "entry_id": f"{entry_id} + n"}
        _copy(Change, more, f"entry_id = {entry.pk}", **moved)
        Table.objects.filter(pk=table.pk).update(revision=entries)
        _reset_sequences()


def _is_key(field):
    """A text column may be named like a key, and hold another service's id."""
    is_text = isinstance(field, CharField)
    return (field.column == "id" or field.column.endswith("_id")) and not is_text


def _copy(model, times, where, **changed):
    table, quote = model._meta.db_table, connection.ops.quote_name
    columns = [field.column for field in model._meta.fields]
    with connection.cursor() as cursor:
        cursor.execute(f"""
            WITH RECURSIVE copies(n) AS (
                SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {times}
            )
            INSERT INTO {table} ({", ".join(map(quote, columns))})
            SELECT {", ".join(changed.get(each, quote(each)) for each in columns)}
            FROM copies, {table} WHERE {where}
        """)


def _reset_sequences():
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), MODELS):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")

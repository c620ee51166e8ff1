"""Adds a trigram index of the pages' words if the database allows one, and indexes every page."""

from contextlib import suppress
from typing import Any

from django.db import DatabaseError, migrations, transaction

from campaigns.chronicle.page_index import index_in_batches

ADD = """INSERT INTO campaigns_pagetrigrams(rowid, unsealed, sealed)
    VALUES ((new.table_id << 36) + new.entry_id, new.unsealed, new.sealed);"""
REMOVE = """INSERT INTO campaigns_pagetrigrams(campaigns_pagetrigrams, rowid, unsealed, sealed)
    VALUES ('delete', (old.table_id << 36) + old.entry_id, old.unsealed, old.sealed);"""
CREATE = {
    "sqlite": [
        """CREATE VIRTUAL TABLE campaigns_pagetrigrams USING fts5(
            unsealed, sealed, content='', columnsize=0, tokenize='trigram case_sensitive 1')""",
        f"CREATE TRIGGER pagewords_insert AFTER INSERT ON campaigns_pagewords BEGIN {ADD} END",
        f"CREATE TRIGGER pagewords_delete AFTER DELETE ON campaigns_pagewords BEGIN {REMOVE} END",
        f"""CREATE TRIGGER pagewords_update AFTER UPDATE ON campaigns_pagewords
            WHEN old.unsealed != new.unsealed OR old.sealed != new.sealed
            BEGIN {REMOVE} {ADD} END""",
    ],
    "postgresql": [
        "CREATE EXTENSION IF NOT EXISTS pg_trgm",
        """CREATE INDEX campaigns_pagetrigrams ON campaigns_pagewords
            USING gin (unsealed gin_trgm_ops, sealed gin_trgm_ops)""",
    ],
}
DROP = {
    "sqlite": [
        *(f"DROP TRIGGER IF EXISTS pagewords_{each}" for each in ("insert", "delete", "update")),
        "DROP TABLE IF EXISTS campaigns_pagetrigrams",
    ],
    "postgresql": ["DROP INDEX IF EXISTS campaigns_pagetrigrams"],
}


def execute(statements: dict[str, list[str]], schema_editor: Any) -> None:
    with schema_editor.connection.cursor() as cursor:
        for sql in statements[schema_editor.connection.vendor]:
            cursor.execute(sql)


def create_trigram_index(apps: Any, schema_editor: Any) -> None:
    # SQLite may be built without FTS5, and PostgreSQL may lack pg_trgm or refuse it to this role.
    with suppress(DatabaseError), transaction.atomic():
        execute(CREATE, schema_editor)


def drop_trigram_index(apps: Any, schema_editor: Any) -> None:
    execute(DROP, schema_editor)


def index_every_page(apps: Any, schema_editor: Any) -> None:
    index_in_batches(apps.get_model("campaigns", "Page").objects.all())


def empty_the_index(apps: Any, schema_editor: Any) -> None:
    apps.get_model("campaigns", "PageWords").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_page_index")]

    operations = [
        migrations.RunPython(create_trigram_index, drop_trigram_index),
        migrations.RunPython(index_every_page, empty_the_index),
    ]

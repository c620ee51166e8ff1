"""Creating the trigram index of the pages' words, and purging erased words from SQLite's."""

import threading
from contextlib import suppress

from django.db import DatabaseError, connection, transaction

from campaigns.models import PageWords
from rules.db.transactions import write_transaction

# On SQLite it is an FTS5 table, and on PostgreSQL an index.
NAME = "campaigns_pagetrigrams"
# On SQLite, a row for each erasure whose words may still be in the index.
PURGE_REQUESTS = "campaigns_purgerequests"
# An FTS row's id is table_id * this + page_id, so a search reads only one campaign's range.
ROW_IDS_PER_TABLE = 2**36
# How many of the FTS table's blocks, of 4 KB each, one transaction rewrites.
MERGE_STEP = 32

_ADD = f"""INSERT INTO {NAME}(rowid, unsealed, sealed)
    VALUES (new.table_id * {ROW_IDS_PER_TABLE} + new.entry_id, new.unsealed, new.sealed);"""
_REMOVE = f"""INSERT INTO {NAME}({NAME}, rowid, unsealed, sealed) VALUES
    ('delete', old.table_id * {ROW_IDS_PER_TABLE} + old.entry_id, old.unsealed, old.sealed);"""
TRIGGERS = {
    "pagewords_insert": f"AFTER INSERT ON campaigns_pagewords BEGIN {_ADD} END",
    "pagewords_delete": f"AFTER DELETE ON campaigns_pagewords BEGIN {_REMOVE} END",
    "pagewords_update": f"""AFTER UPDATE ON campaigns_pagewords
        WHEN old.unsealed != new.unsealed OR old.sealed != new.sealed BEGIN {_REMOVE} {_ADD} END""",
}
CREATE = {
    "sqlite": [
        f"""CREATE VIRTUAL TABLE IF NOT EXISTS {NAME} USING fts5(
            unsealed, sealed, content='', columnsize=0, tokenize='trigram case_sensitive 1')""",
        f"CREATE TABLE IF NOT EXISTS {PURGE_REQUESTS} (id INTEGER PRIMARY KEY AUTOINCREMENT)",
        *(f"CREATE TRIGGER IF NOT EXISTS {name} {sql}" for name, sql in TRIGGERS.items()),
        # The words may have changed while there were no triggers.
        f"INSERT INTO {NAME}({NAME}) VALUES ('delete-all')",
        f"""INSERT INTO {NAME}(rowid, unsealed, sealed)
            SELECT table_id * {ROW_IDS_PER_TABLE} + entry_id, unsealed, sealed
            FROM campaigns_pagewords ORDER BY 1""",
    ],
    "postgresql": [
        "CREATE EXTENSION IF NOT EXISTS pg_trgm",
        f"""CREATE INDEX {NAME} ON campaigns_pagewords
            USING gin (unsealed gin_trgm_ops, sealed gin_trgm_ops)""",
    ],
}

purge_requested = threading.Event()


def create_if_missing() -> None:
    """Call it after migrating, since on SQLite altering a table drops its triggers."""
    if _is_complete():
        return
    # SQLite may be built without FTS5, and PostgreSQL may lack pg_trgm or refuse it to this role.
    # But an FTS table that is left without its triggers would give wrong answers.
    tolerated = () if has_fts_table() else (DatabaseError,)
    with suppress(*tolerated), write_transaction(), connection.cursor() as cursor:
        for sql in CREATE[connection.vendor]:
            cursor.execute(sql)


def has_fts_table() -> bool:
    return connection.vendor == "sqlite" and _sqlite_has(NAME)


def request_purge() -> None:
    """Call it in the transaction that erases, so that a restart cannot lose the request."""
    if has_fts_table():
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {PURGE_REQUESTS} DEFAULT VALUES")
        transaction.on_commit(purge_requested.set)


def purge_if_requested() -> None:
    """FTS5 keeps deleted words until it merges its segments, which rewrites the whole index.

    Its `secure-delete` option would do instead, but needs SQLite 3.42.
    """
    if not has_fts_table():
        return
    with connection.cursor() as cursor:
        [(latest,)] = cursor.execute(f"SELECT max(id) FROM {PURGE_REQUESTS}").fetchall()
    if latest is None:
        return
    # A negative step starts a merge of every segment, and positive ones carry it on.
    step = -MERGE_STEP
    while _merge_segments(step):
        step = MERGE_STEP
    # An erasure made during the merge needs another.
    with write_transaction(), connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {PURGE_REQUESTS} WHERE id <= %s", [latest])


def _merge_segments(step: int) -> bool:
    """Return whether there was anything to merge."""
    with write_transaction(), connection.cursor() as cursor:
        before = connection.connection.total_changes
        cursor.execute(f"INSERT INTO {NAME}({NAME}, rank) VALUES ('merge', %s)", [step])
        # The command itself counts as one change.
        return bool(connection.connection.total_changes - before > 1)


def _is_complete() -> bool:
    if connection.vendor == "sqlite":
        return all(_sqlite_has(name) for name in (NAME, PURGE_REQUESTS, *TRIGGERS))
    with connection.cursor() as cursor:
        return NAME in connection.introspection.get_constraints(cursor, PageWords._meta.db_table)


def _sqlite_has(name: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM sqlite_master WHERE name = %s", [name])
        return cursor.fetchone() is not None

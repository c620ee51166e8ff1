"""Counting the work that the database does."""

from django.db import connection


def steps_of(work):
    """How many hundreds of instructions SQLite runs. PostgreSQL has no such count, and gives 0."""
    if connection.vendor != "sqlite":
        work()
        return 0
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 100)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)

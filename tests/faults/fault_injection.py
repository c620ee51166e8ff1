"""Functions that run inside a test's server, to inject faults and read the database."""

import hashlib
import resource
from itertools import count

from django.apps import apps
from django.db import OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper

from bloodink_site.web import request_bodies
from rules.engine.ink.combat.foe_figures import Figures
from rules.models import Seat
from sheets.ink.fights import encounters

execute, commit = CursorWrapper._execute, BaseDatabaseWrapper._commit


def stored(table, model, fields):
    rows = apps.get_model(model).objects.filter(table__uid=table)
    return list(rows.order_by("pk").values_list(*fields))


def everything():
    models = (each for each in apps.get_models() if each._meta.app_label != "sessions")
    rows = [list(model._default_manager.order_by("pk").values_list()) for model in models]
    return hashlib.sha256(repr(rows).encode()).hexdigest()


def a_foe(table):
    dean = Seat.objects.get(table__uid=table, role="dean")
    return encounters.add_foes(dean, "Ink Hound", 1, Figures())[0].uid


def fail_write(number):
    """The first is 1, and a commit counts as one."""
    writes = count(1)

    def write():
        if next(writes) == number:
            raise OperationalError("injected")

    def failing_execute(cursor, sql, *rest):
        if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            write()
        return execute(cursor, sql, *rest)

    def failing_commit(database):
        write()
        return commit(database)

    CursorWrapper._execute, BaseDatabaseWrapper._commit = failing_execute, failing_commit


def limit_pages(more):
    """SQLite keeps this limit by connection, so it is set before each transaction."""
    with connection.cursor() as cursor:
        [(pages,)] = cursor.execute("PRAGMA page_count").fetchall()

    def limited(cursor, sql, *rest):
        if sql.startswith("BEGIN"):
            execute(cursor, f"PRAGMA max_page_count = {pages + more}", None)
        return execute(cursor, sql, *rest)

    CursorWrapper._execute = limited


def limit_files(size):
    """No file may grow past it, which the system reports much as it does a full disk."""
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most if size is None else size, most))


def wait_for_bodies(seconds):
    request_bodies.BODY_TIMEOUT_SECONDS = seconds

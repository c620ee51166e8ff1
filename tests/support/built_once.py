"""Test data that is built once, and then copied into the database for each test that needs it."""

import pickle

from django.apps import apps
from django.db import connection
from django.db.models import DateTimeField
from django.utils import timezone

from bloodink_site.accounts.models import User

# Migrations fill the tables of these, so no test's rollback empties them.
PREFILLED_APPS = ("auth", "contenttypes")
_saved = {}


def built_once(build):
    """Return what `build()` would, with the rows it would write. Copying is far quicker."""
    if User.objects.exists():
        # The saved primary keys may be taken.
        return build()
    if build not in _saved:
        built = build()
        _saved[build] = pickle.dumps(built), _read_rows()
        return built
    pickled, rows = _saved[build]
    _write_rows(rows)
    return pickle.loads(pickled)


def _read_rows():
    rows = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model._meta.app_label not in PREFILLED_APPS:
                cursor.execute(f"SELECT {_columns(model)} FROM {model._meta.db_table}")
                rows[model] = cursor.fetchall()
    return {model: found for model, found in rows.items() if found}


def _write_rows(rows):
    """Times become the present, so that no test depends on how long ago the first one ran."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        for model, saved in rows.items():
            fields = model._meta.concrete_fields
            values = [
                now if isinstance(field, DateTimeField) else value
                for row in saved
                for field, value in zip(fields, row, strict=True)
            ]
            one_row = f"({', '.join(['%s'] * len(fields))})"
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({_columns(model)}) "
                f"VALUES {', '.join([one_row] * len(saved))}",
                values,
            )


def _columns(model):
    return ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)

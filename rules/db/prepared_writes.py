"""INSERT and UPDATE for one row, with their SQL written once. They send only `post_save`."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model
from django.db.models.signals import post_save

M = TypeVar("M", bound=Model)


def insert(row: M) -> M:
    """A row that brings its own primary key replaces any that has it."""
    row._prepare_related_fields_for_save(operation_name="save")  # type: ignore[attr-defined]
    [(row.pk,)] = _execute(*_insert_sql(type(row), row.pk is not None), row)
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    post_save.send(type(row), instance=row, update_fields=None)
    return row


def update(row: Model, *names: str) -> None:
    row._prepare_related_fields_for_save(operation_name="save")  # type: ignore[attr-defined]
    [_] = _execute(*_update_sql(type(row), names), row)
    post_save.send(type(row), instance=row, update_fields=frozenset(names))


@cache
def _insert_sql(model: Any, has_pk: bool) -> tuple[str, Sequence[Any]]:
    fields = [each for each in model._meta.concrete_fields if has_pk or not each.primary_key]
    table, pk, *columns = _quoted(model, model._meta.pk, *fields)
    sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})"
    if has_pk:
        replaced = ", ".join(f"{each} = excluded.{each}" for each in columns if each != pk)
        sql += f" ON CONFLICT ({pk}) DO UPDATE SET {replaced}"
    return f"{sql} RETURNING {pk}", fields


@cache
def _update_sql(model: Any, names: tuple[str, ...]) -> tuple[str, Sequence[Any]]:
    fields = [*map(model._meta.get_field, names), model._meta.pk]
    table, *columns, pk = _quoted(model, *fields)
    values = ", ".join(f"{each} = %s" for each in columns)
    return f"UPDATE {table} SET {values} WHERE {pk} = %s RETURNING {pk}", fields


def _quoted(model: Any, *fields: Any) -> list[str]:
    names = (model._meta.db_table, *(field.column for field in fields))
    return [connection.ops.quote_name(name) for name in names]


def _execute(sql: str, fields: Sequence[Any], row: Model) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    values = [each.get_db_prep_save(getattr(row, each.attname), database) for each in fields]
    with database.cursor() as cursor:
        return list(cursor.execute(sql, values).fetchall())

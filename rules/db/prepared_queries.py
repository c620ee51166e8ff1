"""Queries that are compiled to SQL once. Django takes far longer to build one than to run it."""

from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.utils.functional import cached_property

M = TypeVar("M", bound=Model)
P = ParamSpec("P")

# Placeholder arguments count up from here. No real query holds such numbers, and both integer and
# text fields accept them.
FIRST_PLACEHOLDER = 2_000_000_000


class prepared(Generic[P, M]):
    """Decorates a function of numbers and strings that returns a QuerySet, to return its rows.

    The function is called only once, with placeholders, so it may only filter by its
    arguments. Only `select_related` is supported: not annotations, `values` or prefetches.
    """

    def __init__(self, query: Callable[P, QuerySet[M]]) -> None:
        self.__wrapped__ = query

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> list[M]:
        return self._compiled.rows(arguments)

    def first(self, *arguments: P.args, **_: P.kwargs) -> M | None:
        return next(iter(self._compiled.rows(arguments)), None)

    @cached_property
    def _compiled(self) -> "_Compiled[M]":
        return _Compiled(self.__wrapped__)


class _Compiled(Generic[M]):
    def __init__(self, query: Any) -> None:
        placeholders = range(FIRST_PLACEHOLDER, FIRST_PLACEHOLDER + query.__code__.co_argcount)
        queryset = query(*placeholders)
        self._model: type[M] = queryset.model
        self._compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, constants = compiler.as_sql()
        places = {str(placeholder): place for place, placeholder in enumerate(placeholders)}
        self._parameters = [(places.get(str(each)), each) for each in constants]
        used = {place for place, _ in self._parameters}
        assert used >= set(places.values()), "an argument never reached the database"

        columns = [column for column, *_ in compiler.select]
        own = compiler.klass_info["select_fields"]
        self._own = slice(own[0], own[-1] + 1)
        self._names = [column.target.attname for column in columns[self._own]]
        self._converters = compiler.get_converters(columns)
        self._related = get_related_populators(
            compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
        )

    def rows(self, arguments: tuple[Any, ...]) -> list[M]:
        values = [fixed if at is None else arguments[at] for at, fixed in self._parameters]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self._sql, values)
            fetched = cursor.fetchall()
        found = []
        for row in self._compiler.apply_converters(fetched, self._converters):
            found.append(self._model.from_db(DEFAULT_DB_ALIAS, self._names, row[self._own]))
            for related in self._related:
                related.populate(row, found[-1])
        return found

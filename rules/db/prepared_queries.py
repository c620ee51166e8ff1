"""Queries that are compiled to SQL once. Django takes far longer to build one than to run it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState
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
    The rows skip their model's `__init__` and `from_db`, and send no `post_init`.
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
        self._compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, constants = compiler.as_sql()
        places = {str(placeholder): place for place, placeholder in enumerate(placeholders)}
        self._parameters = [(places.get(str(each)), each) for each in constants]
        used = {place for place, _ in self._parameters}
        assert used >= set(places.values()), "an argument never reached the database"

        columns = [column for column, *_ in compiler.select]
        self._converters = compiler.get_converters(columns)
        self._builder = _RowBuilder(compiler.klass_info, columns)

    def rows(self, arguments: tuple[Any, ...]) -> list[M]:
        values = [fixed if at is None else arguments[at] for at, fixed in self._parameters]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            fetched = cursor.execute(self._sql, values).fetchall()
        converted = self._compiler.apply_converters(fetched, self._converters)
        return [self._builder.build(each) for each in converted]


class _RowBuilder:
    """Makes a model from its columns, as unpickling does: `__init__` takes far longer."""

    def __init__(self, model_info: dict[str, Any], columns: Sequence[Any]) -> None:
        self._model, places = model_info["model"], model_info["select_fields"]
        self._own = slice(places[0], places[-1] + 1)
        self._names = [column.target.attname for column in columns[self._own]]
        self._pk = places[self._names.index(self._model._meta.pk.attname)]
        related = model_info.get("related_klass_infos", ())
        self._related = [(each, _RowBuilder(each, columns)) for each in related]

    def build(self, values: Sequence[Any]) -> Any:
        if values[self._pk] is None:
            return None
        row, state = self._model.__new__(self._model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(row).update(zip(self._names, values[self._own], strict=True), _state=state)
        for relation, builder in self._related:
            relation["local_setter"](row, other := builder.build(values))
            if other is not None:
                relation["remote_setter"](other, row)
        return row

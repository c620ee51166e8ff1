"""Merging and diffing long texts outside the write lock, since that can take most of a second.

An action that needs such a result is rolled back, and runs again once the result is known.
Results are looked up by their arguments, so one is never used if the text has changed meanwhile.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection

T = TypeVar("T")
P = ParamSpec("P")

# The total length of texts that are too short to be worth a second transaction.
MAX_LENGTH_UNDER_LOCK = 500
# One save may need four results. Past this, the action keeps the lock, so that it is sure to end.
MAX_RETRIES = 6

# Each call that has been made for the current action, with its result.
_results: ContextVar[list[tuple[object, Any]] | None] = ContextVar("results", default=None)


class _ResultNeeded(Exception):
    """Its arguments are the call, as a value to compare, and a function that makes it."""


def computed_outside_lock(function: Callable[P, T]) -> Callable[P, T]:
    """For a pure function whose positional arguments include the texts."""

    @wraps(function)
    def look_up(*args: P.args, **kwargs: P.kwargs) -> T:
        results = _results.get()
        is_short = sum(len(each) for each in args if isinstance(each, str)) <= MAX_LENGTH_UNDER_LOCK
        if results is None or is_short or not connection.in_atomic_block:
            return function(*args, **kwargs)
        call = (function, args, kwargs)
        for earlier, result in results:
            if earlier == call:
                found: T = result
                return found
        raise _ResultNeeded(call, partial(function, *args, **kwargs))

    return look_up


def retried_with_results(action: Callable[P, T]) -> Callable[P, T]:
    """For an action that may call a function which is `computed_outside_lock`."""

    @wraps(action)
    def retry(*args: P.args, **kwargs: P.kwargs) -> T:
        results: list[tuple[object, Any]] = []
        while len(results) < MAX_RETRIES:
            token = _results.set(results)
            try:
                return action(*args, **kwargs)
            except _ResultNeeded as needed:
                call, compute = needed.args
            finally:
                _results.reset(token)
            results.append((call, compute()))
        return action(*args, **kwargs)

    return retry

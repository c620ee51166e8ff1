"""Three-way merges of a submitted form with a value that someone else may have changed."""

from collections.abc import Collection
from dataclasses import fields, replace
from typing import Any, TypeVar

from rules.log.stale_taps import should_write_field

D = TypeVar("D")
T = TypeVar("T")


def merged_fields(shown: D, sent: D, now: D) -> D:
    """A copy of the dataclass `now`, with each field that differs from `shown` in `sent`."""
    changed = {}
    stored: Any = now
    for field in fields(stored):
        was, wanted, found = (getattr(each, field.name) for each in (shown, sent, now))
        if should_write_field(was, wanted, found):
            changed[field.name] = wanted
    result: D = replace(stored, **changed)
    return result


def merged_checkboxes(shown: Collection[T], sent: Collection[T], now: Collection[T]) -> set[T]:
    """`now`, plus what the person ticked and minus what they unticked."""
    return (set(now) | (set(sent) - set(shown))) - (set(shown) - set(sent))

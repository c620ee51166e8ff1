"""Template filters that lay out the printed sheet."""

from collections.abc import Iterable, Sized
from math import ceil
from typing import Any

from django import template

register = template.Library()

# An entry is a name with a line or two beneath it.
LINES_PER_ENTRY = 2
# For small print, in a column a third of the page wide.
LETTERS_PER_LINE = 48
LINES_PER_LIST = 12


@register.filter
def spare(filled: Sized | None, room: int) -> range:
    """The blank lines to print under a list that has `room` lines. Always at least one."""
    return range(max(room - LINES_PER_ENTRY * len(filled or ()), 1))


@register.filter
def outgrow_a_column(entries: Iterable[Any] | None) -> bool:
    """Whether these entries and their notes are too long for one column."""
    notes = (ceil(len(each.note.text) / LETTERS_PER_LINE) for each in entries or ())
    return sum(1 + lines for lines in notes) > LINES_PER_LIST

"""Room for a pencil."""

from collections.abc import Sized

from django import template

register = template.Library()

# An entry is a name with a line or two beneath it.
LINES_PER_ENTRY = 2


@register.filter
def spare(filled: Sized | None, room: int) -> range:
    """The ruled lines left of a list's room. A full list still gets one."""
    return range(max(room - LINES_PER_ENTRY * len(filled or ()), 1))

"""Marks the views that players may call."""

from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])
PLAYER_VIEWS: set[Callable[..., Any]] = set()


def for_players(view: View) -> View:
    """A view behind the gate is the Dean's alone, unless it is marked with this."""
    PLAYER_VIEWS.add(view)
    return view

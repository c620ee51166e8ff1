"""The exception for an action that is not allowed, with a reason that a player can read."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Refusal(Exception):
    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.field = field


def first_or_refuse(matches: Iterable[T], reason: str) -> T:
    for match in matches:
        return match
    raise Refusal(reason)

"""Cutting a long list into parts that are shown one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Pager:
    total: int
    size: int
    skip: int

    @classmethod
    def at(cls, total: int, size: int, skip: int | None) -> "Pager":
        """Past the end, as when the list has shrunk while it was open, it gives the last part."""
        skip = skip or 0
        return cls(total, size, skip if skip < total else max(total - 1, 0) // size * size)

    @property
    def end(self) -> int:
        return min(self.skip + self.size, self.total)

    @property
    def left(self) -> int:
        return self.total - self.end

    @property
    def previous_skip(self) -> int:
        return max(self.skip - self.size, 0)

    def cut(self, items: Sequence[T], *, after: int = 0) -> Sequence[T]:
        """`after` is how many other rows of the list come before these."""
        return items[max(self.skip - after, 0) : max(self.end - after, 0)]

"""A reference to something in play: its permanent key, and its name at the time."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Named:
    key: str
    name: str

from dataclasses import dataclass


@dataclass(frozen=True)
class Named:
    """Something in play, by its lasting key and its name at the time."""

    key: str
    name: str

"""Words that save as they are typed, as a page shows them."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.models import Rival, Row


@dataclass(frozen=True)
class Prose:
    row: str
    field: str
    text: str
    # Each overwritten text, with its uid.
    rivals: tuple[tuple[str, str], ...] = ()


def prose(row: Row, field: str, rivals: Iterable[Rival]) -> Prose:
    kept = (rival for rival in rivals if (rival.row, rival.field) == (row.uid, field))
    return Prose(row.uid, field, getattr(row, field), tuple((r.uid, r.text) for r in kept))

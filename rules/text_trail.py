"""Where a text's latest saves changed it. A diff cannot tell two writers' like letters apart."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any

from rules.models import Row, Seat, TextTrail
from rules.text_diff import Edit, applied, edits_by_origin

MOST_SAVES = 100
MOST_SPLICES = 50

# An edit without its words: its start, its end, and the length of what it puts there.
Splice = Sequence[int]


def edits_from(old: str, new: str, saves: Iterable[Sequence[Splice]]) -> list[Edit] | None:
    """None if these do not make `new`, or if they replace several words, which a diff can part."""
    origins: list[int | None] = list(range(len(old)))
    for splices in saves:
        for start, end, length in reversed(splices):
            origins[start:end] = [None] * length
    if len(origins) != len(new):
        return None
    edits = edits_by_origin(origins, len(old), new)
    is_coarse = any(each.text and len(old[each.start : each.end].split()) > 1 for each in edits)
    return None if is_coarse or applied(edits, old) != new else edits


def edits_since(row: Row, field: str, seen: str) -> list[Edit] | None:
    """What has made the stored text of `seen`, if the trail goes back that far."""
    saves, wanted = _saves(row, field), _digest(seen)
    for at in reversed(range(len(saves))):
        if saves[at]["from"] == wanted:
            return edits_from(seen, getattr(row, field), (each["splices"] for each in saves[at:]))
    return None


def cuts_into_others(row: Row, field: str, edits: Sequence[Edit], writer: Seat) -> list[Edit]:
    """Those edits to the stored text that take out letters which someone else has lately typed."""
    cuts = [edit for edit in edits if edit.start < edit.end]
    saves = _saves(row, field) if cuts else []
    splices = [(each, save["by"]) for save in saves for each in reversed(save["splices"])]
    growth = sum(length - end + start for (start, end, length), _ in splices)
    is_anothers = [False] * (len(getattr(row, field)) - growth)
    for (start, end, length), author in splices:
        is_anothers[start:end] = [author != writer.pk] * length
    return [cut for cut in cuts if any(is_anothers[cut.start : cut.end])]


def extend(row: Row, field: str, edits: Sequence[Edit], writer: Seat) -> None:
    """Call it before the edited text is stored."""
    trail, _ = TextTrail.objects.get_or_create(table_id=row.table_id, row=row.uid, field=field)
    splices = [(each.start, each.end, len(each.text)) for each in edits]
    save = {"from": _digest(getattr(row, field)), "splices": splices, "by": writer.pk}
    trail.saves = [*trail.saves, save][-MOST_SAVES:] if len(edits) <= MOST_SPLICES else []
    trail.save(update_fields=["saves"])


def _saves(row: Row, field: str) -> list[dict[str, Any]]:
    trail = TextTrail.objects.filter(table=row.table_id, row=row.uid, field=field).first()
    return trail.saves if trail else []


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()

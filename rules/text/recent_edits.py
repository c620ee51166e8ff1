"""The positions of a text's recent edits, which make a merge more exact than a diff can."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any

from rules.models import RecentEdits, Row, Seat
from rules.text.diff import TextEdit, apply_edits, edits_by_origin

MAX_SAVES = 100
MAX_SPLICES = 50

# An edit without its text: its start, its end, and the length of its new text.
Splice = Sequence[int]


def edits_from_splices(
    old: str, new: str, saves: Iterable[Sequence[Splice]]
) -> list[TextEdit] | None:
    """None if the splices do not produce `new`, or replace several words (a diff does better)."""
    origins: list[int | None] = list(range(len(old)))
    for splices in saves:
        for start, end, length in reversed(splices):
            origins[start:end] = [None] * length
    if len(origins) != len(new):
        return None
    edits = edits_by_origin(origins, len(old), new)
    is_coarse = any(each.text and len(old[each.start : each.end].split()) > 1 for each in edits)
    return None if is_coarse or apply_edits(edits, old) != new else edits


def edits_since(row: Row, field: str, seen: str) -> list[TextEdit] | None:
    """The edits from `seen` to the stored text, or None if the record does not go back that far."""
    saves, wanted = _saves(row, field), _digest(seen)
    for at in reversed(range(len(saves))):
        if saves[at]["from"] == wanted:
            later = [each["splices"] for each in saves[at:]]
            return edits_from_splices(seen, getattr(row, field), later)
    return None


def deletions_of_others_text(
    row: Row, field: str, edits: Sequence[TextEdit], writer: Seat
) -> list[TextEdit]:
    """The edits that delete characters which someone else typed recently."""
    cuts = [edit for edit in edits if edit.start < edit.end]
    saves = _saves(row, field) if cuts else []
    splices = [(each, save["by"]) for save in saves for each in reversed(save["splices"])]
    growth = sum(length - end + start for (start, end, length), _ in splices)
    by_someone_else = [False] * (len(getattr(row, field)) - growth)
    for (start, end, length), author in splices:
        by_someone_else[start:end] = [author != writer.pk] * length
    return [cut for cut in cuts if any(by_someone_else[cut.start : cut.end])]


def record_save(row: Row, field: str, edits: Sequence[TextEdit], writer: Seat) -> None:
    """Call it before the edited text is stored."""
    recent, _ = RecentEdits.objects.get_or_create(table_id=row.table_id, row=row.uid, field=field)
    splices = [(each.start, each.end, len(each.text)) for each in edits]
    save = {"from": _digest(getattr(row, field)), "splices": splices, "by": writer.pk}
    recent.saves = [*recent.saves, save][-MAX_SAVES:] if len(edits) <= MAX_SPLICES else []
    recent.save(update_fields=["saves"])


def _saves(row: Row, field: str) -> list[dict[str, Any]]:
    recent = RecentEdits.objects.filter(table=row.table_id, row=row.uid, field=field).first()
    return recent.saves if recent else []


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()

"""A campaign's storage quota, which keeps its export small enough for the import page.

Only new pictures, pages and characters are refused. Rolls and other play never check it.
"""

from typing import Any

from django.db.models import Func, IntegerField, Model, Sum, TextField
from django.db.models.functions import Cast, Concat, Length
from django.dispatch import receiver

from campaigns.models import (
    CharacterImportRequest,
    DeanNotes,
    ImportedNote,
    Page,
    PageVersion,
    Picture,
    ScenePicture,
    SealedHalf,
)
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, row_created
from rules.models import EditConflict, Entry, PackVersion, Row, Table
from sheets.models.people import Portrait

MB = 2**20
MAX_STORED_BYTES = 300 * MB
# Extra room, so that a full campaign's existing pages can still be written on.
WRITING_RESERVE = 50 * MB
# About what an entry adds to an export, with its card and its changes.
ENTRY_BYTES = 200


class _TextBytes(Func):
    function = "OCTET_LENGTH"
    output_field = IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="LENGTH(CAST(%(expressions)s AS BLOB))")


_SIZES: dict[type[Model], Func] = {
    **dict.fromkeys((Picture, ScenePicture, Portrait), Length("image")),
    **dict.fromkeys((Page, SealedHalf, PageVersion, DeanNotes), _TextBytes("text")),
    ImportedNote: _TextBytes(Concat(Cast("in_vault", TextField()), Cast("before", TextField()))),
    EditConflict: _TextBytes(Concat("base", "text")),
    **dict.fromkeys((PackVersion, CharacterImportRequest), _TextBytes("content")),
}


def bytes_stored(table: Table) -> int:
    sums = (
        model._default_manager.filter(table=table).aggregate(size=Sum(size, default=0))["size"]
        for model, size in _SIZES.items()
    )
    return int(sum(sums)) + ENTRY_BYTES * Entry.objects.filter(table=table).count()


def require_room(table: Table, *, writing: bool = False) -> None:
    """Call it in an action after adding something, so that a refusal rolls the addition back."""
    if bytes_stored(table) > MAX_STORED_BYTES + (WRITING_RESERVE if writing else 0):
        raise Refusal(
            f"This campaign is full: it can hold {MAX_STORED_BYTES // MB} MB. To make room, the "
            f"{table.terms.dean} can erase pictures under a page’s Earlier versions, or pages "
            "under Deleted."
        )


@receiver(row_created)
def require_room_for_upload(action: Recording, row: Row, **_: Any) -> None:
    if isinstance(row, CharacterImportRequest | ScenePicture | Portrait):
        require_room(action.table)

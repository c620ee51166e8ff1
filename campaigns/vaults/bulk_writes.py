"""Rewriting many pages in one action, quickly enough that other tables need not wait."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection

from campaigns.models import Page, PageVersion, SealedHalf
from campaigns.vaults.contents import PageState
from rules.log.recording import Recording


def store_states(action: Recording, states: Sequence[tuple[Page, PageState]]) -> None:
    """Keep what they replace as earlier versions. The caller indexes the pages afterwards."""
    versions = []
    for page, state in states:
        for half, text in ((page, state["text"]), (page.sealed, state["sealed"])):
            if half.text not in ("", text):
                versions.append(version_of(action, half, text=half.text))
        if page.picture not in ("", state["picture"]):
            versions.append(version_of(action, page, picture=page.picture))
    PageVersion.objects.bulk_create(versions)
    fields = [name for name in PageState.__annotations__ if name != "sealed"]
    _update(action, Page, fields, ((page, dict(state)) for page, state in states))
    _update(action, SealedHalf, ["text"], ((p.sealed, {"text": s["sealed"]}) for p, s in states))
    # One touch tells every open page to look for the rest.
    for page, _ in states[:1]:
        action.touch(page)
        action.touch(page.sealed)


def version_of(action: Recording, half: Page | SealedHalf, **held: str) -> PageVersion:
    return PageVersion(table=action.table, row=half.uid, changed_by=action.seat, **held)


def _update(
    action: Recording, model: Any, names: list[str], rows: Iterable[tuple[Any, dict[str, Any]]]
) -> None:
    """`bulk_update` takes several times as long to build its statement."""
    fields, quote = [model._meta.get_field(name) for name in names], connection.ops.quote_name
    columns = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    sql = f"UPDATE {quote(model._meta.db_table)} SET {columns}, revision = %s WHERE id = %s"
    parameters = [
        [*(f.get_db_prep_save(values[f.name], connection) for f in fields), action.revision, row.pk]
        for row, values in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(sql, parameters)

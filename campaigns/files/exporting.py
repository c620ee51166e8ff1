"""Exporting a whole campaign as gzipped JSON lines, which can be streamed."""

import gzip
import json
from collections.abc import Iterator
from typing import IO, Any

from django.db.models import Model, Q

from campaigns.files.formats import CAMPAIGN, as_json
from campaigns.files.records.all_types import THE_TABLE, record_types
from campaigns.files.records.fields import type_in_files
from campaigns.models import (
    Attachment,
    ImportedNote,
    MapOnTv,
    Page,
    PageVersion,
    Picture,
    Pin,
    SealedHalf,
    VaultImport,
)
from rules.db.transactions import read_snapshot
from rules.log.recording import require_dean
from rules.models import Change, EditConflict, Entry, Seat, Table
from rules.scheduling import give_way

_PATHS_TO_TABLE: dict[type[Model], str] = {Table: "pk", Change: "entry__table"}


def export_campaign(seat: Seat, file: IO[bytes]) -> None:
    require_dean(seat)
    with (
        read_snapshot(),
        gzip.open(file, "wt", compresslevel=4, encoding="utf-8", newline="\n") as out,
    ):
        for record in records(seat):
            give_way()
            print(json.dumps(record, default=as_json, ensure_ascii=False), file=out)


def records(seat: Seat) -> Iterator[dict[str, Any]]:
    yield {"format": CAMPAIGN.name, "version": CAMPAIGN.version, "seat": seat.uid}
    undoes: dict[int, list[int]] = {}
    undoing = Entry.objects.filter(table=seat.table_id, undoes__isnull=False).order_by("undoes")
    for revision, undone in undoing.values_list("revision", "undoes__revision"):
        undoes.setdefault(revision, []).append(undone)
    withheld = _withheld_from(seat)
    for kind in record_types().values():
        model = kind.stored_in
        names = [name for name in kind.model_fields if name != "undoes"]
        keys = [kind.model_fields[name].alias or name for name in names]
        lookups = [_lookup_for(model, name) for name in names]
        own = model._default_manager.filter(**{_PATHS_TO_TABLE.get(model, "table"): seat.table_id})
        rows = own.exclude(withheld.get(model, Q())).order_by("pk").values_list(*lookups)
        for values in rows.iterator(chunk_size=20 if "image" in names else 1000):
            record = {"type": kind.type_name(), **dict(zip(keys, values, strict=True))}
            if model is Entry:
                record["undoes"] = undoes.get(record["revision"], [])
            elif model is Change:
                record["model"] = type_in_files(record["model"].partition(".")[2])
                if record["model"] == THE_TABLE:
                    record["row"] = THE_TABLE
            yield record
    yield {"end": True}


def _lookup_for(model: type[Model], name: str) -> str:
    other = model._meta.get_field(name).related_model
    return name if other is None else f"{name}__{'revision' if other is Entry else 'uid'}"


def _withheld_from(seat: Seat) -> dict[type[Model], Q]:
    """Other people's private notes, which not even the Dean may read, and unfinished imports."""
    table = seat.table_id
    pages = Page.objects.filter(table=table)
    unfinished = VaultImport.objects.filter(table=table).exclude(stage__in=VaultImport.STANDING)
    staged = ImportedNote.objects.filter(vault_import__in=unfinished).values("page")
    others = pages.filter(private=True, author__isnull=False).exclude(author=seat)
    others |= pages.filter(pk__in=staged)
    their_texts = Q(row__in=others.values("uid")) | Q(row__in=others.values("sealed__uid"))
    shown = pages.exclude(pk__in=others).values("picture")
    earlier = PageVersion.objects.filter(table=table).exclude(row__in=others.values("uid"))
    attached = Attachment.objects.filter(table=table).exclude(their_texts)
    pictures = Q(uid__in=shown) | Q(uid__in=earlier.values("picture"))
    pictures |= Q(uid__in=attached.values("picture"))
    kept = Picture.objects.filter(pictures, table=table).values("uid")
    return {
        Page: Q(pk__in=others),
        SealedHalf: Q(page__in=others),
        PageVersion: Q(row__in=others.values("uid")),
        EditConflict: Q(row__in=others.values("uid")),
        Attachment: their_texts,
        VaultImport: Q(pk__in=unfinished),
        ImportedNote: Q(page__in=others),
        Picture: ~pictures,
        Pin: Q(place__in=others) | ~Q(picture__in=kept),
        MapOnTv: Q(page__in=others),
    }

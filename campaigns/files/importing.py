"""Importing a campaign's file as a new campaign.

It is written in small transactions, so that other tables play on. Nobody can reach it until the
last one, and a failure erases it.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import DataError, IntegrityError
from django.db.models import Model
from pydantic import ValidationError

from campaigns.chronicle.index.page_index import index_in_batches
from campaigns.chronicle.markdown.old_comments import seal_old_comments
from campaigns.files.characters import read_character
from campaigns.files.formats import Values, validation_refusal
from campaigns.files.quota import MB
from campaigns.files.records.all_types import THE_TABLE, record_types
from campaigns.files.records.fields import type_in_files
from campaigns.files.trial_render import check_pages_render
from campaigns.files.unpacking import USE_THE_COMMAND, FileLine, unpack
from campaigns.home.actions import delete_table
from campaigns.models import Campaign, CharacterImportRequest, Page
from rules.db.transactions import write_transaction
from rules.engine.refusal import Refusal
from rules.log import search_index
from rules.log.cards import validate_imported_state
from rules.models import Card, Change, Entry, PackVersion, Row, Seat, Table
from rules.packs.schema import pack_model

# What one transaction writes, at most.
BATCH_ROWS, BATCH_BYTES = 50, MB // 4
# The key of each row and entry, and each link between them, stays in memory until the end.
MAX_KEYS_IN_MEMORY = 1_500_000
# No action changes these fields, so an imported Change may not: undo would apply it.
UNCHANGING_FIELDS = ("uid", "revision", "game", "image", "content", "read_to")
# Fields that hold a revision. One above the Table's would collide with the next action's.
REVISION_FIELDS = (
    "revision",
    "position",
    "spotlit",
    "setup_revision",
    "closed_at",
    "shown_at",
    "harmed_at",
    "read_to",
)


def import_campaign(
    file: IO[bytes], sit: Callable[[Callable[[AbstractBaseUser], Seat]], Seat]
) -> Seat:
    """`sit` is given a function that seats a user in the exporter's Seat, and must call it."""
    with _importing(file, any_size=False) as seat:
        return sit(lambda user: _take_seat(seat, user))


def import_any_size(path: Path) -> Seat:
    """For the host, whose file is trusted. The Seat that it was exported from is left empty."""
    with path.open("rb") as file, _importing(file, any_size=True) as seat:
        return seat


@contextmanager
def _importing(file: IO[bytes], *, any_size: bool) -> Iterator[Seat]:
    seat_uid, lines = unpack(file, any_size=any_size)
    importer = _Importer(Table.objects.create(), any_size=any_size)
    try:
        importer.read_lines(lines)
        yield importer.finish(seat_uid)
    except BaseException:
        delete_table(importer.table)
        raise


def _take_seat(seat: Seat, user: AbstractBaseUser) -> Seat:
    with write_transaction():
        Seat.objects.filter(pk=seat.pk).update(user=user)
    seat.refresh_from_db()
    return seat


class _Importer:
    def __init__(self, table: Table, *, any_size: bool) -> None:
        self.table = table
        self._any_size = any_size
        self._campaign: Campaign | None = None
        self._model: type[Model] | None = None
        self._batch: list[Any] = []
        self._batch_bytes = 0
        # Each row's primary key, by the uid or revision that the file calls it.
        self._keys: dict[type[Model], dict[Any, int]] = defaultdict(dict)
        self._card_kinds: dict[str, str] = {}
        self._parents: list[tuple[str, str, str]] = []
        self._undoes: list[tuple[str, int, int]] = []

    def read_lines(self, lines: Iterator[FileLine]) -> None:
        place = ""
        try:
            for place, size, checked in lines:
                model, record = checked.stored_in, dict(checked)
                if checked.game_key not in ("", self.table.game):
                    raise Refusal(f"{place}: this game has no {checked.type_name()}.", "file")
                if model is not self._model:
                    self._save_batch()
                    self._start_model(model, place)
                self._add_record(model, record, place)
                self._batch_bytes += size
                if len(self._batch) >= BATCH_ROWS or self._batch_bytes >= BATCH_BYTES:
                    self._save_batch()
                    self._check_memory()
            self._save_batch()
            self._link_parents_and_undoes()
        except ValidationError as error:
            raise validation_refusal(error, place) from error
        except (IntegrityError, DataError) as error:
            cause = "something is there twice, or cannot be stored"
            raise Refusal(f"{place}, or the lines just before it: {cause}.", "file") from error

    def finish(self, seat_uid: str) -> Seat:
        table = self.table
        seats = Seat.objects.filter(table=table, removed=False)
        seat: Seat | None = seats.filter(uid=seat_uid, role=Seat.Role.DEAN).first()
        needed = {
            "a campaign": self._campaign,
            "its pack": PackVersion.objects.filter(table=table).exists(),
            "the seat that it was exported from": seat,
            "a premise": Page.objects.filter(table=table, kind=Page.Kind.PREMISE).exists(),
            "a log": Entry.objects.filter(table=table).exists(),
        }
        for what, is_present in needed.items():
            if not is_present:
                raise Refusal(f"That file lacks {what}.", "file")
        assert seat
        assert self._campaign
        seal_old_comments(Page.objects.filter(table=table))
        index_in_batches(Page.objects.filter(table=table))
        with write_transaction():
            self._campaign.save()
            # In the first release, undoing a co-Dean's removal could leave a table with no TV.
            if not seats.filter(role=Seat.Role.SCREEN).exists():
                Seat.objects.create(table=table, role=Seat.Role.SCREEN, name="TV")
        # Outside the transaction, since a crafted file could make rendering slow.
        check_pages_render(seat)
        return seat

    def _check_memory(self) -> None:
        remembered = sum(map(len, (*self._keys.values(), self._parents, self._undoes)))
        if remembered > MAX_KEYS_IN_MEMORY and not self._any_size:
            limit = f"{MAX_KEYS_IN_MEMORY:,} entries, cards and rows"
            raise Refusal(f"That file is over the limit of {limit}. {USE_THE_COMMAND}", "file")

    def _start_model(self, model: type[Model], place: str) -> None:
        order = [record.stored_in for record in record_types().values()]
        follows = order.index(model) > order.index(self._model) if self._model else model is Table
        if not follows:
            raise Refusal(f"{place}: a {_type_of(model)} is out of order here.", "file")
        self._model = model

    def _add_record(self, model: type[Model], record: Values, place: str) -> None:
        newest = record["revision"] if model is Table else self.table.revision
        for name in REVISION_FIELDS:
            if (record.get(name) or 0) > newest:
                raise Refusal(f"{place}: its {name} is past the table’s revision.", "file")
        if model is Table:
            vars(self.table).update(record)
            self.table.save()
            return
        if model is Campaign:
            # Import a demo as an ordinary campaign, since in a demo anyone may become the Dean.
            # A lesson's file would lack its place in the script.
            is_ordinary = record["kind"] in (Campaign.Kind.DEMO, Campaign.Kind.LESSON)
            kind = Campaign.Kind.TABLE if is_ordinary else record["kind"]
            self._campaign = Campaign(table=self.table, **record | {"kind": kind})
            return
        if model is PackVersion:
            pack_model(self.table.game).model_validate_json(record["content"])
        elif model is Seat and record["read_to"] is None:
            record["read_to"] = self.table.revision
        elif model is CharacterImportRequest:
            read_character(record["content"].encode(), self.table)
        elif model is Card:
            validate_imported_state(record["kind"], record["state"], place)
            self._card_kinds[record["uid"]] = sys.intern(record["kind"])
            if parent := record.pop("parent"):
                self._parents.append((place, record["uid"], parent))
        elif model is Entry:
            self._undoes += [(place, record["revision"], each) for each in record.pop("undoes")]
        elif model is Change:
            self._check_change(record, place)
        values: Values = {} if model is Change else {"table_id": self.table.pk}
        for name, value in record.items():
            if other := model._meta.get_field(name).related_model:
                values[f"{name}_id"] = self._primary_key(other, value, place) if value else value
            else:
                values[name] = value
        self._batch.append(model(**values))

    def _check_change(self, record: Values, place: str) -> None:
        """Undo writes whatever a Change holds, so validate its values like the row's own."""
        kind, name = record_types().get(record["model"]), record["field"]
        if kind is None or not issubclass(model := kind.stored_in, Table | Row):
            raise Refusal(f"{place}: nothing of the type “{record['model']}” changes.", "file")
        if model is Table and record["row"] == THE_TABLE:
            record["row"] = self.table.uid
        else:
            self._primary_key(model, record["row"], place)
        record["model"] = model._meta.label_lower
        if record["kind"] == Change.Kind.SET:
            is_fixed = name in UNCHANGING_FIELDS or (model, name) == (Card, "kind")
            if is_fixed or name not in kind.model_fields:
                raise Refusal(f"{place}: “{name}” is not a field that changes.", "file")
            for side in ("before", "after"):
                kind.check_value(name, record[side])
                if model is Card and name == "state":
                    validate_imported_state(self._card_kinds[record["row"]], record[side], place)

    def _primary_key(self, model: Any, name: object, place: str) -> int:
        if name not in self._keys[model]:
            raise Refusal(f"{place}: the file has no {_type_of(model)} {name}.", "file")
        return self._keys[model][name]

    def _save_batch(self) -> None:
        rows, self._batch, self._batch_bytes = self._batch, [], 0
        if not (rows and self._model):
            return
        with write_transaction():
            self._model._default_manager.bulk_create(rows)
            if self._model is Card:
                search_index.index_cards(rows)
        if self._model is Entry or issubclass(self._model, Row):
            name = "revision" if self._model is Entry else "uid"
            self._keys[self._model] |= {getattr(row, name): row.pk for row in rows}

    def _link_parents_and_undoes(self) -> None:
        for start in range(0, len(self._parents), BATCH_ROWS):
            cards = []
            for place, *uids in self._parents[start : start + BATCH_ROWS]:
                card, parent = (self._primary_key(Card, uid, place) for uid in uids)
                cards.append(Card(pk=card, parent_id=parent))
            with write_transaction():
                Card.objects.bulk_update(cards, ["parent"])
        link: Any = Entry.undoes.through
        for start in range(0, len(self._undoes), BATCH_ROWS):
            links = []
            for place, *revisions in self._undoes[start : start + BATCH_ROWS]:
                undo, undone = (self._primary_key(Entry, each, place) for each in revisions)
                links.append(link(from_entry_id=undo, to_entry_id=undone))
            with write_transaction():
                link.objects.bulk_create(links)


def _type_of(model: type[Model]) -> str:
    return type_in_files(str(model._meta.model_name))

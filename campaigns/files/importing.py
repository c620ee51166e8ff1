"""Making a new campaign from a file.

It is written in small transactions, so that other tables play on. Until the last of them it has no
Campaign and nobody sits at it, so nothing can reach it, and a failure erases it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import IO, Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import DataError, IntegrityError
from django.db.models import Model
from pydantic import ValidationError

from campaigns.actions.founding import erase
from campaigns.files.characters import read_character
from campaigns.files.formats import Values, refusal_of
from campaigns.files.records import RECORDS, THE_TABLE, TYPES
from campaigns.files.records.fields import Record
from campaigns.files.trying import try_pages
from campaigns.files.unpacking import unpack
from campaigns.games import game_of
from campaigns.models import Arrival, Campaign, Page
from rules import index
from rules.cards import check_state
from rules.engine.refusal import Refusal
from rules.models import Card, Change, Entry, PackCopy, Row, Seat, Table
from rules.transactions import writing

AT_ONCE = 500
ORDER = [record.stored_in for record in RECORDS]
# No action logs a change to these, so no undo may make one.
FIXED = ("uid", "revision", "game", "image", "content")
# A value past the Table's own would collide with the next action's.
REVISIONS = ("revision", "position", "spotlit", "rearranged", "closed_at", "shown_at", "harmed_at")


def import_campaign(
    file: IO[bytes], sit: Callable[[Callable[[AbstractBaseUser], Seat]], Seat]
) -> Seat:
    """`sit` supplies the user, who takes the Seat that the file was exported from."""
    seat_uid, records = unpack(file)
    copy = _Copy(Table.objects.create())
    try:
        copy.fill(records)
        return sit(lambda user: copy.open(seat_uid, user))
    except BaseException:
        erase(copy.table)
        raise


class _Copy:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._campaign: Campaign | None = None
        self._model: type[Model] | None = None
        self._waiting: list[Any] = []
        # Each row's primary key, by the uid or revision that the file calls it.
        self._keys: dict[type[Model], dict[Any, int]] = defaultdict(dict)
        self._kinds: dict[str, str] = {}
        self._parents: list[tuple[str, str, str]] = []
        self._undoes: list[tuple[str, int, int]] = []

    def fill(self, records: Iterator[tuple[str, Record]]) -> None:
        place = ""
        try:
            for place, checked in records:
                model, record = checked.stored_in, dict(checked)
                if checked.game_key not in ("", self.table.game):
                    raise Refusal(f"{place}: this game has no {checked.type_name()}.", "file")
                if model is not self._model or len(self._waiting) >= AT_ONCE or "image" in record:
                    self._save()
                if model is not self._model:
                    self._begin(model, place)
                self._take(model, record, place)
            self._save()
            self._link()
        except ValidationError as error:
            raise refusal_of(error, place) from error
        except (IntegrityError, DataError) as error:
            cause = "something is there twice, or cannot be stored"
            raise Refusal(f"{place}, or the lines just before it: {cause}.", "file") from error

    def open(self, seat_uid: str, user: AbstractBaseUser) -> Seat:
        table = self.table
        seats = Seat.objects.filter(table=table, removed=False)
        seat: Seat | None = seats.filter(uid=seat_uid, role=Seat.Role.DEAN).first()
        needed = {
            "a campaign": self._campaign,
            "its pack": PackCopy.objects.filter(table=table).exists(),
            "the seat that it was exported from": seat,
            "the TV’s seat": seats.filter(role=Seat.Role.SCREEN).exists(),
            "a premise": Page.objects.filter(table=table, kind=Page.Kind.PREMISE).exists(),
            "a log": Entry.objects.filter(table=table).exists(),
        }
        for what in (what for what, there in needed.items() if not there):
            raise Refusal(f"That file lacks {what}.", "file")
        assert seat
        assert self._campaign
        with writing():
            self._campaign.save()
            seats.filter(pk=seat.pk).update(user=user)
            seat.refresh_from_db()
            try_pages(seat)
        return seat

    def _begin(self, model: type[Model], place: str) -> None:
        follows = ORDER.index(model) > ORDER.index(self._model) if self._model else model is Table
        if not follows:
            raise Refusal(f"{place}: a {model._meta.model_name} is out of order here.", "file")
        self._model = model

    def _take(self, model: type[Model], record: Values, place: str) -> None:
        newest = record["revision"] if model is Table else self.table.revision
        for name in (name for name in REVISIONS if (record.get(name) or 0) > newest):
            raise Refusal(f"{place}: its {name} is past the table’s revision.", "file")
        if model is Table:
            vars(self.table).update(record)
            self.table.save()
            return
        if model is Campaign:
            # At a demo table anyone may take the Dean's chair.
            kind = Campaign.Kind.TABLE if record["kind"] == Campaign.Kind.DEMO else record["kind"]
            self._campaign = Campaign(table=self.table, **record | {"kind": kind})
            return
        if model is PackCopy:
            type(game_of(self.table).starter_pack()).model_validate_json(record["content"])
        elif model is Arrival:
            read_character(record["content"].encode(), self.table)
        elif model is Card:
            check_state(record["kind"], record["state"], place)
            self._kinds[record["uid"]] = record["kind"]
            if parent := record.pop("parent"):
                self._parents.append((place, record["uid"], parent))
        elif model is Entry:
            self._undoes += [(place, record["revision"], each) for each in record.pop("undoes")]
        elif model is Change:
            self._check_change(record, place)
        values: Values = {} if model is Change else {"table_id": self.table.pk}
        for name, value in record.items():
            if other := model._meta.get_field(name).related_model:
                name, value = f"{name}_id", value and self._key(other, value, place)
            values[name] = value
        self._waiting.append(model(**values))

    def _check_change(self, record: Values, place: str) -> None:
        """Undo writes whatever a Change says, so it may say only what the file itself could."""
        kind, name = TYPES.get(record["model"]), record["field"]
        if kind is None or not issubclass(model := kind.stored_in, Table | Row):
            raise Refusal(f"{place}: nothing of the type “{record['model']}” changes.", "file")
        if model is Table and record["row"] == THE_TABLE:
            record["row"] = self.table.uid
        else:
            self._key(model, record["row"], place)
        record["model"] = model._meta.label_lower
        if record["kind"] == Change.Kind.SET:
            is_fixed = name in FIXED or (model, name) == (Card, "kind")
            if is_fixed or name not in kind.field_names():
                raise Refusal(f"{place}: “{name}” is not a field that changes.", "file")
            for side in ("before", "after"):
                kind.check_value(name, record[side])
                if model is Card and name == "state":
                    check_state(self._kinds[record["row"]], record[side], place)

    def _key(self, model: Any, name: object, place: str) -> int:
        if name not in self._keys[model]:
            raise Refusal(f"{place}: the file has no {model._meta.model_name} {name}.", "file")
        return self._keys[model][name]

    def _save(self) -> None:
        rows, self._waiting = self._waiting, []
        if not (rows and self._model):
            return
        with writing():
            self._model._default_manager.bulk_create(rows)
            if self._model is Card:
                index.write(rows)
        if self._model is Entry or issubclass(self._model, Row):
            name = "revision" if self._model is Entry else "uid"
            self._keys[self._model] |= {getattr(row, name): row.pk for row in rows}

    def _link(self) -> None:
        cards = [
            Card(pk=self._key(Card, uid, place), parent_id=self._key(Card, parent, place))
            for place, uid, parent in self._parents
        ]
        link: Any = Entry.undoes.through
        undoes = [
            link(from_entry_id=self._key(Entry, by, at), to_entry_id=self._key(Entry, undone, at))
            for at, by, undone in self._undoes
        ]
        with writing():
            Card.objects.bulk_update(cards, ["parent"], batch_size=AT_ONCE)
            link.objects.bulk_create(undoes, batch_size=AT_ONCE)

"""The base class of export records, and the validated types of their fields."""

import base64
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated, Any, ClassVar

from django.db.models import Model
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from campaigns.models.chronicle import MAP_SIZE, PICTURE_SIZE
from rules.engine.free_dice.limits import MAX_SIDES
from rules.models import DESCRIPTION_LENGTH, NAME_LENGTH, UID_LENGTH, Row

MAX_INTEGER = 2**31 - 1
# A record's type is its model's name in lower case, but these keep the names that they first had.
_FIRST_NAMES = {
    "bestiaryfoe": "beast",
    "bloodsaltanswer": "truth",
    "characterimportrequest": "arrival",
    "editconflict": "rival",
    "packversion": "packcopy",
    "pageversion": "version",
    "sailorpick": "pick",
    "searchattempt": "attempt",
    "slotsecret": "sealed",
}


def type_in_files(model_name: str) -> str:
    return _FIRST_NAMES.get(model_name, model_name)


def up_to(length: int) -> Any:
    return Field(max_length=length)


def between(least: int, most: int) -> Any:
    return Field(ge=least, le=most)


def one_of(*values: Any) -> AfterValidator:
    allowed = [getattr(each, "value", each) for each in values]

    def check(value: Any) -> Any:
        if value not in allowed:
            raise ValueError(f"it must be one of {', '.join(map(json.dumps, allowed))}")
        return value

    return AfterValidator(check)


def stored_as(kind: Any, numbers: range = range(MAX_INTEGER)) -> AfterValidator:
    """Check that a JSON value parses as `kind`, with its numbers in range. Keep it unchanged."""
    adapter = TypeAdapter(kind)

    def check(value: Any) -> Any:
        adapter.validate_json(json.dumps(value), strict=True)
        for name, number in _numbers(value):
            if number not in numbers:
                raise ValueError(f"{name} must be from {numbers[0]} to {numbers[-1]}")
        return value

    return AfterValidator(check)


def _numbers(value: Any, name: str = "") -> Iterator[tuple[str, int]]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _numbers(each, key)
    elif isinstance(value, list):
        for each in value:
            yield from _numbers(each, name)
    elif type(value) is int:
        yield name, value


def _check_dice(state: Any) -> Any:
    """Limit the sides of a card's dice: they can be rerolled, and a keypad shows every side."""
    for name, number in _numbers(state):
        is_die = name in ("sides", "die", "attack_die", "damage_dice")
        if (is_die or name.startswith("penalt")) and not 0 <= number <= MAX_SIDES:
            raise ValueError(f"no die has {number} sides")
    return state


def _decode_picture(longest_side: int, text: object) -> bytes:
    from PIL import Image  # Here, so that it is not loaded until a file has a picture.

    if not isinstance(text, str):
        raise ValueError("a picture is written in base64")
    image = base64.b64decode(text, validate=True)
    try:
        with Image.open(io.BytesIO(image), formats=["WEBP"]) as opened:
            size = opened.size
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError("it is not a whole WebP picture of a usable size") from error
    if max(size) > longest_side:
        raise ValueError(f"a picture is at most {longest_side:,} pixels each way")
    return image


Uid = Annotated[str, Field(pattern=rf"^[a-z0-9]{{{UID_LENGTH}}}$")]
# A uid, a keyword such as "dean", or "".
Reference = Annotated[str, up_to(UID_LENGTH)]
Count = Annotated[int, between(0, MAX_INTEGER)]
SmallCount = Annotated[int, between(0, 2**15 - 1)]
Name = Annotated[str, up_to(NAME_LENGTH)]
Description = Annotated[str, up_to(DESCRIPTION_LENGTH)]
Base64Image = Annotated[bytes, BeforeValidator(partial(_decode_picture, max(PICTURE_SIZE)))]
Base64Map = Annotated[bytes, BeforeValidator(partial(_decode_picture, max(MAP_SIZE)))]
StoredState = Annotated[Any, AfterValidator(_check_dice)]


class StrictModel(BaseModel):
    """A file can come from anyone, so unknown fields and wrong types are refused."""

    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class Record(StrictModel):
    """One row of the model `stored_in`. A field that older files lack needs only a default."""

    stored_in: ClassVar[type[Model]]
    # The key of the game that it belongs to, or "" if both use it.
    game_key: ClassVar[str] = ""

    @classmethod
    def type_name(cls) -> str:
        return type_in_files(str(cls.stored_in._meta.model_name))

    @classmethod
    def check_value(cls, name: str, value: Any) -> None:
        _adapter(cls, name).validate_python(value, strict=True)


@cache
def _adapter(record: type[Record], name: str) -> TypeAdapter[Any]:
    return TypeAdapter(record.model_fields[name].rebuild_annotation())


class RowRecord(Record):
    uid: Uid
    removed: bool
    revision: Count


def by_type(records: Iterable[type[Record]]) -> dict[str, type[Record]]:
    return {record.type_name(): record for record in records}


class ExportedBond(StrictModel):
    """A Debt or a tie, with the other party as a name."""

    other: Annotated[str, Field(min_length=1, max_length=NAME_LENGTH)]
    # True if the character owes the Debt, or wrote the tie.
    outward: bool
    words: Annotated[str, Field(max_length=1500)]


@dataclass(frozen=True)
class CharacterExport:
    character: Row
    lines: list[Row]
    bonds: list[ExportedBond]
    portrait: bytes | None = None

"""The base class of export records, and the validated types of their fields."""

import base64
import io
import json
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Any, ClassVar

from django.db.models import Model
from PIL import Image
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from campaigns.actions.chronicle import PICTURE_SIZE
from rules.engine.free_dice import MOST_SIDES
from rules.models import DESCRIPTION_LENGTH, NAME_LENGTH, UID_LENGTH

LARGEST = 2**31 - 1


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


def stored_as(kind: Any, numbers: range = range(LARGEST)) -> AfterValidator:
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
        if (is_die or name.startswith("penalt")) and not 0 <= number <= MOST_SIDES:
            raise ValueError(f"no die has {number} sides")
    return state


def _decode_picture(text: object) -> bytes:
    if not isinstance(text, str):
        raise ValueError("a picture is written in base64")
    image = base64.b64decode(text, validate=True)
    try:
        with Image.open(io.BytesIO(image), formats=["WEBP"]) as opened:
            size = opened.size
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError("it is not a whole WebP picture of a usable size") from error
    if max(size) > max(PICTURE_SIZE):
        raise ValueError(f"a picture is at most {max(PICTURE_SIZE):,} pixels each way")
    return image


Uid = Annotated[str, Field(pattern=rf"^[a-z0-9]{{{UID_LENGTH}}}$")]
# A uid, a keyword such as "dean", or "".
Reference = Annotated[str, up_to(UID_LENGTH)]
Count = Annotated[int, between(0, LARGEST)]
SmallCount = Annotated[int, between(0, 2**15 - 1)]
Name = Annotated[str, up_to(NAME_LENGTH)]
Description = Annotated[str, up_to(DESCRIPTION_LENGTH)]
Image64 = Annotated[bytes, BeforeValidator(_decode_picture)]
StoredState = Annotated[Any, AfterValidator(_check_dice)]


class Strict(BaseModel):
    """A file can come from anyone, so unknown fields and wrong types are refused."""

    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class Record(Strict):
    """One row of the model `stored_in`. A field that older files lack needs only a default."""

    stored_in: ClassVar[type[Model]]
    # The key of the game that it belongs to, or "" if both use it.
    game_key: ClassVar[str] = ""

    @classmethod
    def type_name(cls) -> str:
        return str(cls.stored_in._meta.model_name)

    @classmethod
    def field_names(cls) -> list[str]:
        return list(cls.model_fields)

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

"""What each value in a file may be. A file can come from anyone, so nothing else gets in."""

import base64
import io
import json
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Any, Literal

from django.db import models
from PIL import Image
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    create_model,
)

from campaigns.actions.chronicle import PICTURE_SIZE
from rules.engine import salt
from rules.engine.advancing import Buy
from rules.engine.claims import Banked, Bracket, Load, Power, Tag
from rules.engine.dice import TIERS
from rules.engine.figures import Figures
from rules.engine.free_dice import MOST_SIDES
from rules.engine.inquiries import HINTS, Currency, Fill, Kind
from rules.engine.refusal import Refusal
from rules.engine.states import State
from rules.engine.switches import HOUSE_RULES
from rules.engine.tracks import TRACKS, Tally
from rules.models import UID_LENGTH, Entry
from rules.packs.schema import STAINED, FoeFigures
from rules.terms import TERMS

LARGEST = 2**31 - 1
MOST_SESSIONS = 5000
Uid = Annotated[str, Field(pattern=rf"^[a-z0-9]{{{UID_LENGTH}}}$")]
Count = Annotated[int, Field(ge=0, le=LARGEST)]


class Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


def _one_of(values: Iterable[Any]) -> Any:
    return Literal[tuple(getattr(each, "value", each) for each in values)]


def _stored_as(kind: Any, numbers: range = range(LARGEST)) -> Any:
    """JSON that is kept as it came, once it is known to be read back as this."""
    adapter = TypeAdapter(kind)

    def check(value: Any) -> Any:
        adapter.validate_json(json.dumps(value), strict=True)
        for name, number in _numbers(value):
            if number not in numbers:
                raise ValueError(f"{name} must be from {numbers[0]} to {numbers[-1]}")
        return value

    return Annotated[Any, AfterValidator(check)]


def _numbers(value: Any, name: str = "") -> Iterator[tuple[str, int]]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _numbers(each, key)
    elif isinstance(value, list):
        for each in value:
            yield from _numbers(each, name)
    elif type(value) is int:
        yield name, value


def _sane_dice(state: Any) -> Any:
    """A card's dice can be rolled again, and each side drawn as a key."""
    for name, number in _numbers(state):
        is_die = name in ("sides", "die", "attack_die", "damage_dice")
        if (is_die or name.startswith("penalt")) and not 0 <= number <= MOST_SIDES:
            raise ValueError(f"no die has {number} sides")
    return state


def _figures(value: Any) -> Any:
    FoeFigures.model_validate(value)
    return value


def _picture(text: str) -> bytes:
    image = base64.b64decode(text, validate=True)
    try:
        with Image.open(io.BytesIO(image), formats=["WEBP"]) as opened:
            size = opened.size
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError("it is not a whole WebP picture of a usable size") from error
    if max(size) > max(PICTURE_SIZE):
        raise ValueError(f"a picture is at most {max(PICTURE_SIZE):,} pixels each way")
    return image


def _house_rules(chosen: dict[str, str]) -> dict[str, str]:
    for switch, answer in chosen.items():
        if switch not in HOUSE_RULES or answer not in HOUSE_RULES[switch].answers:
            raise ValueError(f"there is no house rule {switch}: {answer}")
    return chosen


class _Turn(Shape):
    encounter: str = ""
    round: Count = 0
    acted_at: Count = 0
    picked_at: Count = 0


Picture = Annotated[str, AfterValidator(_picture)]
_Reading = Annotated[int, Field(ge=0, le=9999)]
_Die = _one_of(TIERS)

# By a field's name, or by its type's and its own. The rest follow from their columns.
_SHAPES: dict[str, Any] = {
    "uid": Uid,
    "image": Picture,
    "game": _one_of(TERMS),
    "house_rules": Annotated[dict[str, str], AfterValidator(_house_rules)],
    "states": _stored_as(tuple[State, ...], range(-99, 100)),
    "turn": _stored_as(_Turn),
    "bank": _stored_as(tuple[Banked, ...], range(-9999, 10_000)),
    "tally": _stored_as(tuple[Tally, ...]),
    "stored_power": _stored_as(Power | None, range(11)),
    "stored_figures": Annotated[_stored_as(Figures), AfterValidator(_figures)],
    "table.session": Annotated[int, Field(ge=0, le=MOST_SESSIONS)],
    "tags": _stored_as(tuple[Tag, ...]),
    "damage_dice": Annotated[list[_Die], Field(max_length=10)],  # type: ignore[valid-type]
    "list_dice": list[Annotated[int, Field(ge=1, le=salt.SIDES)]],
    "tracks": dict[str, Annotated[list[_Reading], Field(min_length=3, max_length=3)]],
    "undoes": list[Count],
    **dict.fromkeys(("former_names", "former_titles", "confidants", "helped_by"), list[str]),
    **{name: Annotated[int, Field(ge=it.least, le=it.most)] for name, it in TRACKS.items()},
    "class_key": _one_of(("", *STAINED)),
    "load": _one_of(Load),
    "buy": _one_of(Buy),
    "bracket": _one_of(Bracket),
    "fill": _one_of(Fill),
    "hint": _one_of((0, *HINTS)),
    "currency": _one_of(("", *Currency)),
    "inquiry.kind": _one_of(Kind),
    "skill.die": _Die,
    "talent.die": _one_of((0, *TIERS)),
    "spell.penalty": _one_of((0, *TIERS)),
    "sailor.number": _one_of((None, *salt.NUMBERS)),
    # These are checked against the card's kind, and the changed field.
    "state": Annotated[Any, AfterValidator(_sane_dice)],
    **dict.fromkeys(("before", "after"), Any),
    # Nothing reads it back.
    "payload": Any,
}


def shape_of(model: type[models.Model], name: str) -> Any:
    if known := _SHAPES.get(f"{model._meta.model_name}.{name}") or _SHAPES.get(name):
        return known
    field = model._meta.get_field(name)
    assert isinstance(field, models.Field)
    return _column(field) | None if field.null else _column(field)


def _column(field: "models.Field[Any, Any]") -> Any:
    if field.related_model:
        return Count if field.related_model is Entry else Uid
    if field.choices:
        return _one_of([*(value for value, _ in field.choices), *[""] * field.blank])
    if isinstance(field, models.CharField):
        return Annotated[str, Field(max_length=field.max_length)]
    if isinstance(field, models.IntegerField):
        kind = field.get_internal_type()
        most = 2**15 - 1 if "Small" in kind else LARGEST
        return Annotated[int, Field(ge=0 if "Positive" in kind else -most, le=most)]
    plain = {"TextField": str, "BooleanField": bool, "DateTimeField": AwareDatetime}
    return plain[field.get_internal_type()]


def record_shape(model: type[models.Model], names: Iterable[str]) -> type[Shape]:
    """A line of a file: its `type`, and these fields."""
    fields: dict[str, Any] = {name: (shape_of(model, name), ...) for name in names}
    kind = _one_of([model._meta.model_name])
    return create_model(model.__name__, __base__=Shape, type=(kind, ...), **fields)


@cache
def value_shape(model: type[models.Model], name: str) -> TypeAdapter[Any]:
    return TypeAdapter(shape_of(model, name))


def refusal_of(error: ValidationError, place: str) -> Refusal:
    first = error.errors()[0]
    where = " › ".join(map(str, (place, *first["loc"])))
    if first["type"] == "union_tag_invalid":
        return Refusal(f"{where}: there is no type “{first['ctx']['tag'][:40]}”.", "file")
    cause = first["msg"].removeprefix("Value error, ")
    return Refusal(f"{where[:200]}: {cause[0].lower()}{cause[1:300]}.", "file")


def refuse_nul(text: str, place: str) -> None:
    """PostgreSQL cannot store one."""
    if "\\u0000" in text.replace("\\\\", ""):
        raise Refusal(f"{place} holds a null character, which no text may.", "file")


def plain(value: Any) -> Any:
    """For `json.dumps`, the values that JSON has no form for."""
    return value.isoformat() if hasattr(value, "isoformat") else base64.b64encode(value).decode()


def check_version(version: object, newest: int) -> None:
    if type(version) is not int or version < 1:
        raise Refusal("This file does not say which version of the format it is in.", "file")
    if version > newest:
        raise Refusal(
            f"This file is in format version {version}, and this server reads up to {newest}. "
            "Upgrade the server first.",
            "file",
        )

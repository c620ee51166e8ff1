"""The base classes and kinds of value that both games’ packs are built from."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from rules.models import DESCRIPTION_LENGTH, NAME_LENGTH
from rules.packs import normalizing
from rules.packs.references import keys_for, require_distinct

ONE_LINE = BeforeValidator(normalizing.one_line)
Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH), ONE_LINE]
ShortText = Annotated[str, Field(max_length=NAME_LENGTH), ONE_LINE]
LineText = Annotated[str, Field(max_length=200), ONE_LINE]
Description = Annotated[str, Field(max_length=DESCRIPTION_LENGTH), ONE_LINE]
VERSION = 1
MAX_ENTRIES = 1000
T = TypeVar("T")


class PackModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        """A field that is left blank has its default, and an entry may be a bare name."""
        if isinstance(data, str) and "name" in cls.model_fields:
            data = {"name": data}
        if not isinstance(data, dict):
            return data
        return {field: value for field, value in data.items() if value != ""}


class Hideable(PackModel):
    hidden: bool = False


class PackEntry(Hideable):
    name: Name


class SentenceEntry(PackEntry):
    """An entry that is one sentence."""

    name: Annotated[str, Field(min_length=1, max_length=200, title="Words"), ONE_LINE]


class KeyedEntry(PackEntry):
    # Sheets refer to an entry by this, so it stays the same when the entry is renamed.
    key: ShortText = ""


def _distinct(entries: tuple[Any, ...]) -> tuple[Any, ...]:
    require_distinct([each.name for each in entries])
    return entries


def _with_keys(entries: tuple[Any, ...]) -> tuple[Any, ...]:
    keys = keys_for([each.name for each in entries], [each.key for each in entries])
    return tuple(
        each.model_copy(update={"key": key}) for each, key in zip(entries, keys, strict=True)
    )


Entries = Annotated[
    tuple[T, ...], Field(max_length=MAX_ENTRIES, fail_fast=True), AfterValidator(_distinct)
]
KeyedEntries = Annotated[Entries[T], AfterValidator(_with_keys)]

"""The base classes and kinds of value that both games’ packs are built from."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cache
from importlib import import_module, resources
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeVar, cast

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from rules.models import DESCRIPTION_LENGTH, NAME_LENGTH
from rules.packs import normalizing
from rules.packs.references import PackPath, keys_for, require_distinct

if TYPE_CHECKING:
    from rules.packs.chapters import Chapter

ONE_LINE = BeforeValidator(normalizing.one_line)
Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH), ONE_LINE]
ShortText = Annotated[str, Field(max_length=NAME_LENGTH), ONE_LINE]
LineText = Annotated[str, Field(max_length=200), ONE_LINE]
Description = Annotated[str, Field(max_length=DESCRIPTION_LENGTH), ONE_LINE]
# Lists use fail_fast, since a report of every error could take hundreds of megabytes.
Names = Annotated[
    tuple[Name, ...],
    Field(max_length=100, fail_fast=True),
    BeforeValidator(normalizing.split_lines),
]
VERSION = 2
MAX_ENTRIES = 1000
MAX_TREE_ENTRIES = 100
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

    @classmethod
    def discarded_controls(cls, values: Mapping[str, Any]) -> dict[str, str]:
        """The controls that saving these form values ignores, each with the one that causes it."""
        return {}


class AnyPack(PackModel):
    """Each game subclasses this in `rules/packs/<game>/schema.py`, beside its starter.yaml."""

    game_key: ClassVar[str]
    # Lists that an error's path leaves out, since the entry's name that follows is clear enough.
    omitted_from_paths: ClassVar[tuple[str, ...]] = ()
    # In a pasted outline: words that a heading may add, and those whose number is no list marker.
    heading_filler: ClassVar[tuple[str, ...]] = ()
    units: ClassVar[tuple[str, ...]] = ()

    # Version 2 only added fields, so a pack of version 1 is one of version 2.
    version: Annotated[Literal[1, 2], AfterValidator(lambda _: VERSION)]
    game: str
    name: Name
    official: bool = Field(default=False, title="It is the official content")

    @classmethod
    @cache
    def starter(cls) -> Self:
        from rules.packs.files import read_pack  # Avoids a circular import.

        file = resources.files(f"rules.packs.{cls.game_key}") / "starter.yaml"
        return cast(Self, read_pack(file.read_bytes()))

    @abstractmethod
    def chapters(self) -> list["Chapter"]:
        """How the editor lays it out."""

    @classmethod
    def drop_references(cls, data: dict[str, Any], path: PackPath, keys: set[str]) -> None:
        """Remove from a pack's data all references to entries deleted from the list at `path`."""


def pack_model(game: str) -> type[AnyPack]:
    import_module(f"rules.packs.{game}.schema")
    return next(each for each in AnyPack.__subclasses__() if each.game_key == game)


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


class TreeEntry(KeyedEntry):
    """An entry that may need others of its list to be taken first."""

    text: Description = Field(default="", title="In the story")
    needs: Names = ()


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

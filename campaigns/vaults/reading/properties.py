"""Reading the YAML properties at the top of a note, and the one that our own export adds."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, Field, ValidationError

from campaigns.models.maps import FULL_SPAN

OWN_PROPERTY = "bloodink"
_BLOCK = re.compile(r"\s*+---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_KEY = re.compile(r"""["']?([^\s#:"'>|*-][^\n:]{0,100}?)["']?[ \t]*:(?:\s|$)""")
# PyYAML is slow, and a property that we read is short.
_MAX_PARSED_LENGTH, _MAX_OWN_LENGTH = 5_000, 30_000


class _Loader(yaml.BaseLoader):
    def construct_scalar(self, node: Any) -> str:
        """YAML can spell characters that no database stores."""
        return re.sub(r"[\0\ud800-\udfff]", "", super().construct_scalar(node))


class ExportedPin(BaseModel):
    # The paths of the picture and of the place's note.
    picture: str
    place: str
    x: Annotated[int, Field(ge=0, le=FULL_SPAN)]
    y: Annotated[int, Field(ge=0, le=FULL_SPAN)]


class Exported(BaseModel):
    """What a page has that a note's name and words cannot hold."""

    id: str = ""
    kind: str = ""
    # The title and folder count only while the note is still at this path.
    path: str = ""
    title: str = ""
    folder: str = ""
    # The file name of the page's own picture, and whether the export put it above the words.
    picture: str = ""
    is_picture_apart: bool = False
    pins: list[ExportedPin] = []
    # The digests of the note's body, of its labels and of the page, which tell what has changed.
    body: str = ""
    labels: str = ""
    page: str = ""


@dataclass(frozen=True)
class Property:
    key: str
    written: str

    @cached_property
    def value(self) -> Any:
        """Texts, lists and dicts alone. None if it is not valid YAML, as in a template."""
        limit = _MAX_OWN_LENGTH if self.key == OWN_PROPERTY else _MAX_PARSED_LENGTH
        if len(self.written) > limit:
            return None
        try:
            parsed = yaml.load(self.written, _Loader)
        except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
            return None
        return next(iter(parsed.values())) if isinstance(parsed, dict) and parsed else None

    @property
    def after_key(self) -> str:
        return self.written.partition(":")[2]

    def as_exported(self) -> Exported | None:
        try:
            return Exported.model_validate(self.value)
        except ValidationError:
            return None


def digest(data: str | bytes) -> str:
    return blake2b(data.encode() if isinstance(data, str) else data, digest_size=16).hexdigest()


def digest_of_labels(tags: Iterable[str], aliases: Iterable[str]) -> str:
    return digest(repr((sorted(tags), sorted(aliases))))[:8]


def split_properties(text: str) -> tuple[list[Property], str]:
    """Each is read apart from the rest, so that one bad line spoils no other."""
    block = _BLOCK.match(text)
    lines = block[1].splitlines() if block else []
    # Words between two horizontal rules are not properties.
    if not block or (block[1].strip() and not any(map(_KEY.match, lines))):
        return [], text
    entries: list[tuple[str, list[str]]] = [("", [])]
    for line in lines:
        if found := _KEY.match(line):
            entries.append((found[1].casefold(), []))
        entries[-1][1].append(line)
    properties = (Property(key, "\n".join(own).rstrip()) for key, own in entries)
    return [each for each in properties if each.written], text[block.end() :]

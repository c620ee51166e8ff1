"""Blood & Salt's content: Z7's four lists, and questions that tie the crew together."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.salt import LISTS, SIDES
from rules.packs.schema import Content, Line, Name


class SaltList(Content):
    title: Name
    question: Line
    entries: Annotated[tuple[Name, ...], Field(min_length=SIDES, max_length=SIDES)]


class SaltPack(Content):
    version: Literal[1]
    game: Literal["salt"]
    name: Name
    official: bool
    lists: Annotated[tuple[SaltList, ...], Field(min_length=LISTS, max_length=LISTS)]
    ties: Annotated[tuple[Line, ...], Field(min_length=1)]

"""Blood & Salt's content: Z7's four lists, and questions that tie the crew together."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.salt import LISTS, SIDES
from rules.packs.schema import Content, Entries, Entry, Line, Name, Prompt

ANY_TIE = "What lies between you?"


class SaltList(Content):
    title: Name
    question: Line = Field(default="", title="Backstory question")
    entries: Entries[Entry] = ()

    @property
    def faces(self) -> tuple[str, ...]:
        """What each face of the die gives. One with no line is left to the player's own words."""
        shown = [each.name for each in self.entries if not each.hidden]
        return (*shown, *[""] * SIDES)[:SIDES]


class SaltPack(Content):
    version: Literal[1]
    game: Literal["salt"]
    name: Name
    official: bool = Field(default=False, title="It is the official content")
    lists: Annotated[tuple[SaltList, ...], Field(min_length=LISTS, max_length=LISTS)]
    ties: Entries[Prompt] = ()

    @property
    def questions(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.ties if not each.hidden) or (ANY_TIE,)

"""The schema of a Blood & Salt pack: the four lists of rule Z7, and questions for ties."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.salt import LISTS, SIDES
from rules.packs.schema import Entries, LineText, Name, PackEntry, PackModel, SentenceEntry

ANY_TIE = "What lies between you?"


class SaltList(PackModel):
    title: Name
    question: LineText = Field(default="", title="Backstory question")
    entries: Entries[PackEntry] = ()

    @property
    def faces(self) -> tuple[str, ...]:
        """The line for each face of the die. A blank one lets the player write their own."""
        shown = [each.name for each in self.entries if not each.hidden]
        return (*shown, *[""] * SIDES)[:SIDES]


class SaltPack(PackModel):
    version: Literal[1]
    game: Literal["salt"]
    name: Name
    official: bool = Field(default=False, title="It is the official content")
    lists: Annotated[tuple[SaltList, ...], Field(min_length=LISTS, max_length=LISTS)]
    ties: Entries[SentenceEntry] = ()

    @property
    def questions(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.ties if not each.hidden) or (ANY_TIE,)

"""The schema of a Blood & Salt pack: the four lists of rule Z7, and questions for ties."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.salt import LISTS, SIDES
from rules.packs.chapters import Chapter, Section, chapter_of, cover_of
from rules.packs.improv import ImprovTables, improv_chapter, starter_tables
from rules.packs.schema import AnyPack, Entries, LineText, Name, PackEntry, PackModel, SentenceEntry

ANY_TIE = "What lies between you?"
MAKING = "Making a sailor"


class SaltList(PackModel):
    title: Name
    question: LineText = Field(default="", title="Backstory question")
    entries: Entries[PackEntry] = ()

    @property
    def faces(self) -> tuple[str, ...]:
        """The line for each face of the die. A blank one lets the player write their own."""
        shown = [each.name for each in self.entries if not each.hidden]
        return (*shown, *[""] * SIDES)[:SIDES]


class SaltPack(AnyPack):
    game_key = "salt"

    game: Literal["salt"]
    lists: Annotated[tuple[SaltList, ...], Field(min_length=LISTS, max_length=LISTS)]
    ties: Entries[SentenceEntry] = ()
    improv: ImprovTables = Field(default_factory=partial(starter_tables, "salt"))

    @property
    def questions(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.ties if not each.hidden) or (ANY_TIE,)

    def chapters(self) -> list[Chapter]:
        ties = Section("ties", "Ties", ("ties",), SentenceEntry, "a question")
        return [
            cover_of(SaltPack),
            *(_list_chapter(at, each.title) for at, each in enumerate(self.lists)),
            chapter_of(MAKING, "What one sailor is asked about another.", ties),
            improv_chapter(),
        ]


def _list_chapter(at: int, title: str) -> Chapter:
    key, path = f"list-{at + 1}", ("lists", at, "entries")
    record = Section(f"about-{at + 1}", title, ("lists", at), SaltList)
    lines = Section(key, f"The lines of “{title}”", path, PackEntry, "a line")
    lines = replace(lines, paste_group="All four lists", heading=title, is_rolled=True, die=SIDES)
    about = "The first six lines on offer are the faces of the die. Any more are spares."
    return Chapter(key, title, MAKING, about, (record, lines))

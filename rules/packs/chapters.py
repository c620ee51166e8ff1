"""How a pack is laid out for editing: its chapters, and the sections of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import indent

from rules.packs.outline.terms import TermReader
from rules.packs.references import PackPath
from rules.packs.schema import AnyPack, Hideable, PackModel, TreeEntry

COVER = "pack"


@dataclass(frozen=True)
class Section:
    """A list of entries in the editor, or a single record if `singular` is empty."""

    key: str
    title: str
    path: PackPath
    model: type[PackModel]
    # What one entry is called, as in "a Skill".
    singular: str = ""
    # Sections of one group can be pasted together, each under its `heading`.
    paste_group: str = ""
    heading: str = ""
    is_rolled: bool = False
    # The sides of the die that is rolled on it. 0 means one side for each entry.
    die: int = 0
    # An outline for the paste page to show, and what reads the bracketed terms of one.
    example: str = "One on each line\nAnother on the next"
    reader: type[TermReader] = TermReader

    @property
    def can_hide(self) -> bool:
        return issubclass(self.model, Hideable)

    @property
    def is_tree(self) -> bool:
        return issubclass(self.model, TreeEntry)


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    part: str
    about: str
    sections: tuple[Section, ...]
    # A path under static/.
    picture: str = ""
    # Whether it gives away a mystery, so that the editor asks before showing it.
    has_spoilers: bool = False


def sections_in_group(chapters: list[Chapter], section: Section) -> list[Section]:
    group = section.paste_group
    sections = (each for chapter in chapters for each in chapter.sections)
    return [each for each in sections if each.paste_group == group] if group else []


def example_of(section: Section, group: Sequence[Section]) -> str:
    """For a `group` of sections, repeat the example under the first two headings."""
    if not group:
        return section.example
    return "\n".join(f"{each.heading}\n{indent(section.example, '  ')}" for each in group[:2])


def chapter_of(part: str, about: str, *sections: Section) -> Chapter:
    """A chapter that is named after its first section."""
    return Chapter(sections[0].key, sections[0].title, part, about, sections)


def cover_of(model: type[AnyPack]) -> Chapter:
    about = "This campaign’s own copy. No other campaign sees it."
    return chapter_of("Content", about, Section(COVER, "The whole pack", (), model))

"""How a pack is laid out for editing: its chapters, and the sections of each."""

from dataclasses import dataclass

from rules.engine.refusal import Refusal
from rules.engine.salt import SIDES
from rules.packs import schema
from rules.packs.ink import schema as ink_schema
from rules.packs.ink.schema import MAX_CHOICES, Pack, ScholarClass
from rules.packs.references import PackPath
from rules.packs.salt.schema import SaltList, SaltPack
from rules.packs.schema import PackModel

COVER = "pack"
TREES, SKILLS = "All seven trees", "All Class Skills"
ELEMENTS, LISTS = "All four element tables", "All four lists"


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

    @property
    def can_hide(self) -> bool:
        return issubclass(self.model, schema.Hideable)

    @property
    def is_tree(self) -> bool:
        return self.model is ink_schema.Pigmentation


@dataclass(frozen=True)
class Chapter:
    key: str
    title: str
    part: str
    about: str
    sections: tuple[Section, ...]
    # A path under static/.
    picture: str = ""


def find_section(chapters: list[Chapter], key: str) -> tuple[Chapter, Section]:
    for chapter in chapters:
        for section in chapter.sections:
            if section.key == key:
                return chapter, section
    raise Refusal("That part of the pack is no longer there.")


def sections_in_group(chapters: list[Chapter], section: Section) -> list[Section]:
    sections = (each for chapter in chapters for each in chapter.sections)
    return [
        each for each in sections if each.paste_group and each.paste_group == section.paste_group
    ]


def chapters_of(pack: Pack | SaltPack) -> list[Chapter]:
    return ink_chapters(pack) if isinstance(pack, Pack) else salt_chapters(pack)


def ink_chapters(pack: Pack) -> list[Chapter]:
    making, playing = "Making a Scholar", "In play"
    elements = tuple(
        Section(
            element,
            element.capitalize(),
            ("elements", element),
            ink_schema.EffectRow if element == "effect" else ink_schema.RollTableRow,
            "an element",
            ELEMENTS,
            element.capitalize(),
            is_rolled=True,
        )
        for element in ink_schema.ElementTables.model_fields
    )
    suspects = (
        Section(
            f"people-of-{each.key}",
            f"The people of {each.title}",
            ("mysteries", at, "people"),
            ink_schema.Suspect,
            "a person",
        )
        for at, each in enumerate(pack.mysteries)
    )
    chance = (
        _list_section("given_names", "Given names", schema.PackEntry, "a name"),
        _list_section("family_names", "Family names", schema.PackEntry, "a name"),
        _list_section("concepts", "Concepts", schema.SentenceEntry, "a concept"),
        _list_section("people", "People to owe", schema.PackEntry, "a person"),
        _list_section("debt_causes", "Causes of Debts", schema.SentenceEntry, "a cause"),
    )
    return [
        _cover(Pack),
        _chapter(
            making,
            "Where a Scholar grew up. Each adds to the tests that it fits.",
            _list_section("backgrounds", "Backgrounds", ink_schema.Background, "a Background"),
        ),
        _chapter(
            making,
            "A Scholar starts with two. One that applies is a Penalty.",
            _list_section("flaws", "Flaws", ink_schema.PackFlaw, "a Flaw"),
        ),
        _chapter(
            making,
            "What a Weapon Mastery can be of.",
            _list_section(
                "weapon_families", "Weapon families", ink_schema.WeaponFamily, "a family"
            ),
        ),
        Chapter("chance", "Surprise me", making, "What chance draws on for the rest.", chance),
        *(_class_chapter(at, each) for at, each in enumerate(pack.classes)),
        _chapter(
            playing,
            "They stand in the bestiary, after your own.",
            _list_section("foes", "Foes", ink_schema.PackFoe, "a Foe"),
        ),
        Chapter("elements", "Spell elements", playing, "A Spell has one of each.", elements),
        _chapter(
            playing,
            "The die has as many sides as the table has rows.",
            Section(
                "misspells",
                "Misspells",
                ("misspells",),
                ink_schema.RollTableRow,
                "a Misspell",
                is_rolled=True,
            ),
        ),
        _chapter(
            playing,
            "Ready to be studied, or granted outright.",
            _list_section("spells", "Written Spells", ink_schema.WrittenSpell, "a Spell"),
        ),
        _chapter(
            playing,
            "Ready to run. Opening one shows its answers on this screen.",
            _list_section("mysteries", "Mysteries", ink_schema.Mystery, "a mystery"),
            *suspects,
        ),
    ]


def salt_chapters(pack: SaltPack) -> list[Chapter]:
    making = "Making a sailor"
    lists = (
        Chapter(
            f"list-{at + 1}",
            each.title,
            making,
            "The first six lines on offer are the faces of the die. Any more are spares.",
            (
                Section(f"about-{at + 1}", each.title, ("lists", at), SaltList),
                Section(
                    f"list-{at + 1}",
                    f"The lines of “{each.title}”",
                    ("lists", at, "entries"),
                    schema.PackEntry,
                    "a line",
                    LISTS,
                    each.title,
                    is_rolled=True,
                    die=SIDES,
                ),
            ),
        )
        for at, each in enumerate(pack.lists)
    )
    ties = _list_section("ties", "Ties", schema.SentenceEntry, "a question")
    return [
        _cover(SaltPack),
        *lists,
        _chapter(making, "What one sailor is asked about another.", ties),
    ]


def _cover(model: type[PackModel]) -> Chapter:
    about = "This campaign’s own copy. No other campaign sees it."
    return _chapter("Content", about, Section(COVER, "The whole pack", (), model))


def _class_chapter(at: int, scholar_class: ScholarClass) -> Chapter:
    key, name = scholar_class.key, scholar_class.name

    def section(
        word: str, title: str, path: PackPath, model: type[PackModel], singular: str, group: str
    ) -> Section:
        path = ("classes", at, *path)
        return Section(f"{key}-{word}", f"{name} {title}", path, model, singular, group, name)

    choices = len(scholar_class.equipment)
    # Add an empty equipment choice for the Dean to fill, unless there is one already.
    if all(scholar_class.equipment) and choices < MAX_CHOICES:
        choices += 1
    kit = (
        section(
            f"kit-{n + 1}",
            f"kit, choice {n + 1}",
            ("equipment", n),
            ink_schema.Equipment,
            "an item",
            f"All kit, choice {n + 1}",
        )
        for n in range(choices)
    )
    sections = (
        Section(key, f"The {name}", ("classes", at), ScholarClass),
        section(
            "tree", "tree", ("pigmentations",), ink_schema.Pigmentation, "a Pigmentation", TREES
        ),
        section("skills", "Skills", ("skills",), ink_schema.PackSkill, "a Skill", SKILLS),
        *kit,
    )
    about = f"Ink stains {scholar_class.stained}."
    return Chapter(key, name, "The Classes", about, sections, f"art/classes/{key}.svg")


def _list_section(field: str, title: str, model: type[PackModel], singular: str) -> Section:
    return Section(field, title, (field,), model, singular)


def _chapter(part: str, about: str, *sections: Section) -> Chapter:
    return Chapter(sections[0].key, sections[0].title, part, about, sections)

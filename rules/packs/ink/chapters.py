"""How the editor lays out a Blood & Ink pack."""

from dataclasses import replace

from rules.packs.chapters import Chapter, Section, chapter_of, cover_of
from rules.packs.improv import improv_chapter
from rules.packs.ink import schema
from rules.packs.ink.terms import InkTermReader
from rules.packs.references import PackPath
from rules.packs.schema import PackEntry, PackModel, SentenceEntry

MAKING, PLAYING = "Making a Scholar", "In play"
# The outline that the paste page shows for each kind of list.
EXAMPLES: dict[type[PackModel], str] = {
    schema.Pigmentation: (
        "First Blot: It itches near a lie. [+1 Search]\n"
        "  Wet Ink: It never quite dries. [another d10 on Stealth, 1 Stress]\n"
        "  Dry Wit: You are hard to tire. [1 less Stress on Social or Resist]\n"
        "    Last Word: The dead finish a sentence. [needs Wet Ink, 2 Rest, once a session]"
    ),
    schema.PackSkill: (
        "Rowing: Boats and blisters [Mobility]\nHeckling: From the back [Social, Resist]"
    ),
    schema.Equipment: "A cracked oar [Staves]\nA lantern with a green pane",
    schema.Background: "Lock-keeper’s Child: On canals\nWard of Court: Among lawyers",
    schema.PackFlaw: "Pedant: You cannot let it pass\nLight Sleeper: Every stair wakes you",
    schema.WeaponFamily: "Whips: Crops and bell ropes\nThrown: Darts and inkwells",
    schema.PackFoe: (
        "Bulldog: The Proctor’s man. [competence 3, armor 1, attack d4, damage d6, defends]\n"
        "Bookworm: Six feet long. [not folk, damage 2d4, penalty d4, 1 Ink Stain, max stress 8]"
    ),
    schema.RollTableRow: (
        "1. Whispered: Nobody else may hear.\n2. Inverted: It all runs backwards."
    ),
    schema.EffectRow: "1. Lulling: It brings sleep.\n2. Freezing: It bites with cold. [harms]",
    schema.WrittenSpell: (
        "Hush: Nobody can raise their voice. "
        "[preparation Sudden, target Area, component Gestured, effect Binding]"
    ),
    schema.Mystery: "Who Rang the Bell?: It rang at three, and it has no rope.",
    schema.MysteryScene: "The belfry: The ropes are cut.\nThe vestry: Someone has just left.",
    schema.Suspect: "The Verger: Has the only key.\nMiss Orme: Was seen on the stair.",
}


def ink_chapters(pack: schema.Pack) -> list[Chapter]:
    backgrounds = _list("backgrounds", "Backgrounds", schema.Background, "a Background")
    flaws = _list("flaws", "Flaws", schema.PackFlaw, "a Flaw")
    families = _list("weapon_families", "Weapon families", schema.WeaponFamily, "a family")
    chance = (
        _list("given_names", "Given names", PackEntry, "a name"),
        _list("family_names", "Family names", PackEntry, "a name"),
        _list("concepts", "Concepts", SentenceEntry, "a concept"),
        _list("people", "People to owe", PackEntry, "a person"),
        _list("debt_causes", "Causes of Debts", SentenceEntry, "a cause"),
    )
    foes = _list("foes", "Foes", schema.PackFoe, "a Foe")
    elements = tuple(map(_element_table, schema.ElementTables.model_fields))
    misspells = _list("misspells", "Misspells", schema.RollTableRow, "a Misspell")
    misspells = replace(misspells, is_rolled=True)
    spells = _list("spells", "Written Spells", schema.WrittenSpell, "a Spell")
    mysteries = [_list("mysteries", "Mysteries", schema.Mystery, "a mystery")]
    for at, each in enumerate(pack.mysteries):
        title, path = f"The people of {each.title}", ("mysteries", at, "people")
        mysteries.append(_list(f"people-of-{each.key}", title, schema.Suspect, "a person", path))
        title, path = f"The scenes of {each.title}", ("mysteries", at, "scenes")
        mysteries.append(
            _list(f"scenes-of-{each.key}", title, schema.MysteryScene, "a scene", path)
        )
    return [
        cover_of(schema.Pack),
        chapter_of(
            MAKING, "Where a Scholar grew up. Each adds to the tests that it fits.", backgrounds
        ),
        chapter_of(MAKING, "A Scholar starts with two. One that applies is a Penalty.", flaws),
        chapter_of(MAKING, "What a Weapon Mastery can be of.", families),
        Chapter("chance", "Surprise me", MAKING, "What chance draws on for the rest.", chance),
        *(_class_chapter(at, each) for at, each in enumerate(pack.classes)),
        chapter_of(PLAYING, "They stand in the bestiary, after your own.", foes),
        Chapter("elements", "Spell elements", PLAYING, "A Spell has one of each.", elements),
        chapter_of(PLAYING, "The die has as many sides as the table has rows.", misspells),
        chapter_of(PLAYING, "Ready to be studied, or granted outright.", spells),
        replace(
            chapter_of(
                PLAYING, "Ready to run. Opening one shows its answers on this screen.", *mysteries
            ),
            has_spoilers=bool(pack.mysteries),
        ),
        improv_chapter(),
    ]


def _element_table(element: str) -> Section:
    title = element.capitalize()
    model = schema.EffectRow if element == "effect" else schema.RollTableRow
    table = _list(element, title, model, "an element", ("elements", element))
    return replace(table, paste_group="All four element tables", heading=title, is_rolled=True)


def _class_chapter(at: int, scholar_class: schema.ScholarClass) -> Chapter:
    key, name = scholar_class.key, scholar_class.name

    def of_class(section: Section, group: str) -> Section:
        section = replace(section, key=f"{key}-{section.key}", title=f"{name} {section.title}")
        path = ("classes", at, *section.path)
        return replace(section, path=path, paste_group=group, heading=name)

    tree = _list("tree", "tree", schema.Pigmentation, "a Pigmentation", ("pigmentations",))
    sections = [
        Section(key, f"The {name}", ("classes", at), schema.ScholarClass),
        of_class(tree, "All seven trees"),
        of_class(_list("skills", "Skills", schema.PackSkill, "a Skill"), "All Class Skills"),
    ]
    choices = len(scholar_class.equipment)
    # Add an empty equipment choice for the Dean to fill, unless there is one already.
    if all(scholar_class.equipment) and choices < schema.MAX_CHOICES:
        choices += 1
    for n in range(choices):
        title = f"kit, choice {n + 1}"
        kit = _list(f"kit-{n + 1}", title, schema.Equipment, "an item", ("equipment", n))
        sections.append(of_class(kit, f"All {title}"))
    about = f"Ink stains {scholar_class.stained}."
    return Chapter(key, name, "The Classes", about, tuple(sections), f"art/classes/{key}.svg")


def _list(
    key: str, title: str, model: type[PackModel], singular: str, path: PackPath = ()
) -> Section:
    path, example = path or (key,), EXAMPLES.get(model, Section.example)
    return Section(key, title, path, model, singular, example=example, reader=InkTermReader)

"""The pydantic schema of a Blood & Ink pack."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.magic.spells import Elements
from rules.engine.ink.rolls import spec
from rules.engine.ink.rolls.spec import Power, PowerKind, Tag, UseLimit
from rules.packs import normalizing
from rules.packs.chapters import Chapter
from rules.packs.improv import ImprovTables, starter_tables
from rules.packs.references import EntryIndex, PackPath, in_prerequisite_order
from rules.packs.schema import (
    MAX_TREE_ENTRIES,
    ONE_LINE,
    AnyPack,
    Description,
    Entries,
    Hideable,
    KeyedEntries,
    KeyedEntry,
    LineText,
    Name,
    Names,
    PackEntry,
    PackModel,
    SentenceEntry,
    ShortText,
    TreeEntry,
)

MAX_CHOICES = 10
MAX_SUSPECTS = 30
MAX_SCENES = 12
# Short enough for an inquiry's board.
ClueText = Annotated[str, Field(max_length=300), ONE_LINE]
Motive = Annotated[ClueText, Field(title="Motive")]
Implement = Annotated[ClueText, Field(title="Implement")]
Method = Annotated[ClueText, Field(title="Method")]
Perpetrator = Annotated[ClueText, Field(title="Perpetrator")]
Notes = Annotated[str, Field(max_length=2000), BeforeValidator(normalizing.paragraphs)]
Tags = Annotated[
    tuple[Annotated[Tag, normalizing.any_case(Tag)], ...],
    Field(max_length=50, fail_fast=True),
    BeforeValidator(normalizing.split_words),
    AfterValidator(lambda tags: tuple(dict.fromkeys(tags))),
]
SIDES = BeforeValidator(normalizing.parse_sides)
POWER_LABELS: dict[str, Any] = {
    PowerKind.BONUS: "A bonus",
    PowerKind.EXTRA_D10: "Another d10",
    PowerKind.LESS_STRESS: "Less Stress for pushing",
    PowerKind.NOTE: "Nothing: it is for the story",
}

# M4: the Classes, and where ink stains each.
STAINED_BODY_PARTS = {
    "bloodbound": "the torso, from the heart",
    "crafter": "the arms, from the shoulders",
    "gambler": "the head, from the crown",
    "occultist": "the eyes",
    "orator": "the tongue and lips",
    "scribe": "the hands, from the fingertips",
    "seeker": "the nostrils and ears, from within",
}


class Background(KeyedEntry):
    feature: Description = Field(default="", title="The tests that it fits")


class PackSkill(KeyedEntry):
    does: Description = Field(default="", title="What it covers")
    tags: Tags = Field(default=(), title="Its kinds of test")


class PackFlaw(KeyedEntry):
    note: Description = ""


class WeaponFamily(KeyedEntry):
    examples: Description = ""


class Equipment(PackEntry):
    family: ShortText = Field(
        default="",
        title="Weapon family",
        json_schema_extra={"refers_to": "weapon_families", "blank": "Not a weapon"},
    )


class PackPower(PackModel):
    kind: Annotated[PowerKind, normalizing.any_case(PowerKind)] = Field(
        title="On a test",
        json_schema_extra={"labels": POWER_LABELS, "default": PowerKind.NOTE.value},
    )
    tags: Tags = Field(default=(), title="Which tests")
    amount: int = Field(default=1, ge=1, le=10, title="By how much")


class PackCost(PackModel):
    stress: int = Field(default=0, ge=0, le=10, title="Cost in Stress")
    rest: int = Field(default=0, ge=0, le=10, title="Cost in Rest")


class Pigmentation(TreeEntry):
    power: PackPower | None = None
    cost: PackCost = PackCost()
    limit: Annotated[UseLimit | None, normalizing.any_case(UseLimit)] = Field(
        default=None, title="Once in each", json_schema_extra={"blank": "No limit"}
    )

    @field_validator("power")
    @classmethod
    def _drop_story_only_power(cls, power: PackPower | None) -> PackPower | None:
        return None if power and power.kind is PowerKind.NOTE else power

    @classmethod
    def discarded_controls(cls, values: Mapping[str, Any]) -> dict[str, str]:
        if values.get("power.kind") == PowerKind.NOTE:
            return {"power.amount": "power.kind", "power.tags": "power.kind"}
        return {}

    def as_power(self, key: str) -> Power:
        does = self.power or PackPower(kind=PowerKind.NOTE)
        cost = spec.Cost(self.cost.stress, self.cost.rest)
        automatic = bool(does.tags) and not (cost or self.limit)
        return Power(key, self.name, does.kind, does.amount, does.tags, cost, self.limit, automatic)


def class_key(name: str) -> str:
    return normalizing.slug(name).removeprefix("the-")


class ScholarClass(Hideable):
    key: Name
    blurb: Description = ""
    skills: KeyedEntries[PackSkill] = ()
    # A list of choices. A new Scholar takes one item from each.
    equipment: tuple[Entries[Equipment], ...] = Field(default=(), max_length=MAX_CHOICES)
    pigmentations: KeyedEntries[Pigmentation] = ()

    @property
    def name(self) -> str:
        return self.key.capitalize()

    @property
    def stained(self) -> str:
        return STAINED_BODY_PARTS[self.key]

    @model_validator(mode="before")
    @classmethod
    def _accept_name_as_key(cls, data: Any) -> Any:
        if not (isinstance(data, dict) and "name" in data):
            return data
        return {"key": data["name"]} | {field: data[field] for field in data if field != "name"}

    @field_validator("key")
    @classmethod
    def _known_class(cls, key: str) -> str:
        if class_key(key) not in STAINED_BODY_PARTS:
            known = ", ".join(map(str.capitalize, STAINED_BODY_PARTS))
            raise ValueError(f"the Classes are {known}")
        return class_key(key)

    @field_validator("pigmentations")
    @classmethod
    def _resolve_prerequisites(cls, nodes: tuple[Pigmentation, ...]) -> tuple[Pigmentation, ...]:
        if len(nodes) > MAX_TREE_ENTRIES:
            raise ValueError(f"a tree has room for {MAX_TREE_ENTRIES}, hidden ones included")
        tree = EntryIndex({each.key: each.name for each in nodes}, "Pigmentation in this tree")
        needs = {
            each.key: tuple({tree.key_of(word, at, "needs"): None for word in each.needs})
            for at, each in enumerate(nodes)
        }
        by_key = {each.key: each for each in nodes}
        return tuple(
            by_key[key].model_copy(update={"needs": needs[key]})
            for key in in_prerequisite_order(needs, tree.names)
        )


class FoeFigures(PackModel):
    folk: bool = True
    competence: int = Field(default=Figures.competence, ge=0, le=20)
    armor: int | None = Field(default=None, ge=0, le=20, description="Its Competence")
    attack_die: Annotated[Literal[0, 4, 6, 8, 10, 12], SIDES] = 0
    damage_dice: Annotated[
        tuple[Annotated[Literal[4, 6, 8, 10, 12], SIDES], ...],
        Field(max_length=normalizing.MAX_DICE),
        BeforeValidator(normalizing.parse_dice),
    ] = (4,)
    penalty: Annotated[Literal[0, 4, 6, 8], SIDES] = 0
    blood_stain: int = Field(default=0, ge=0, le=5, title="Blood Stain")
    ink_stain: int = Field(default=0, ge=0, le=5, title="Ink Stain")
    max_stress: int = Field(default=Figures.max_stress, ge=1, le=20, title="Max Stress")
    defends: bool = False

    def as_figures(self) -> Figures:
        return Figures(**dict(self))


class PackFoe(KeyedEntry):
    about: Description = ""
    figures: FoeFigures = FoeFigures()


class RollTableRow(PackEntry):
    """One row of a table that is rolled on: a Spell element or a Misspell."""

    text: Description = ""
    # Only Effects use this, so the editor hides it for other rows.
    harms: SkipJsonSchema[bool] = False


class EffectRow(RollTableRow):
    harms: bool = Field(default=False, title="It inflicts Stress")


class ElementTables(PackModel):
    preparation: Entries[RollTableRow] = ()
    target: Entries[RollTableRow] = ()
    component: Entries[RollTableRow] = ()
    effect: Entries[EffectRow] = ()


class WrittenSpell(KeyedEntry):
    preparation: ShortText = ""
    target: ShortText = ""
    component: ShortText = ""
    effect: ShortText = ""
    text: ClueText = ""

    @property
    def elements(self) -> Elements:
        return Elements(self.preparation, self.target, self.component, self.effect)


class Suspect(PackEntry):
    about: LineText = ""
    secret: LineText = ""


class MysteryFight(PackModel):
    name: ShortText = Field(default="", title="Its fight")
    foes: Names = Field(
        default=(),
        title="The fight’s Foes, one on each line",
        json_schema_extra={"refers_to": "foes"},
    )


class MysteryScene(PackEntry):
    words: Description = Field(default="", title="Words to read aloud")
    notes: Description = Field(default="", title="Sealed notes")
    people: Names = Field(default=(), title="Its people, one on each line")
    test: LineText = Field(default="", title="A test, by what it is for")
    tags: Annotated[tuple[Tag, ...], Field(max_length=len(Tag), title="The kind of test")] = ()
    clock: ShortText = Field(default="", title="A clock of six segments")
    has_fight: bool = Field(default=False, title="The mystery’s fight is here")


class Mystery(Hideable):
    key: ShortText = ""
    title: Name
    crux: ClueText = ""
    answers: tuple[Motive, Implement, Method, Perpetrator] = ("", "", "", "")
    false_leads: tuple[Motive, Implement, Method] = ("", "", "")
    people: Entries[Suspect] = Field(default=(), max_length=MAX_SUSPECTS)
    notes: Notes = ""
    fight: MysteryFight = MysteryFight()
    scenes: Entries[MysteryScene] = Field(default=(), max_length=MAX_SCENES)

    @property
    def name(self) -> str:
        return self.title


class Pack(AnyPack):
    game_key = "ink"
    omitted_from_paths = ("classes", "pigmentations")
    heading_filler = ("tree", "trees", "pigmentation", "pigmentations", "class", "skills")
    units = ("stress", "rest", "xp", "blood stain", "ink stain")

    game: Literal["ink"] = "ink"
    backgrounds: KeyedEntries[Background] = ()
    weapon_families: KeyedEntries[WeaponFamily] = ()
    classes: Entries[ScholarClass] = Field(default=(), validate_default=True)
    flaws: KeyedEntries[PackFlaw] = ()
    given_names: Entries[PackEntry] = ()
    family_names: Entries[PackEntry] = ()
    concepts: Entries[SentenceEntry] = ()
    people: Entries[PackEntry] = ()
    debt_causes: Entries[SentenceEntry] = ()
    foes: KeyedEntries[PackFoe] = ()
    elements: ElementTables = ElementTables()
    misspells: Entries[RollTableRow] = ()
    spells: KeyedEntries[WrittenSpell] = ()
    mysteries: KeyedEntries[Mystery] = ()
    improv: ImprovTables = Field(default_factory=partial(starter_tables, "ink"))

    @field_validator("classes")
    @classmethod
    def _complete_classes(
        cls, classes: tuple[ScholarClass, ...], info: ValidationInfo
    ) -> tuple[ScholarClass, ...]:
        """Resolve weapon families, and add any missing Class as hidden: a Scholar may have it."""
        families = _index(info, "weapon_families", "weapon family")

        def with_family_key(item: Equipment, *place: str | int) -> Equipment:
            family = families.key_of(item.family, *place, "family") if item.family else ""
            return item.model_copy(update={"family": family})

        given = {}
        for at, each in enumerate(classes):
            kit = tuple(
                tuple(
                    with_family_key(item, at, "equipment", choice, n)
                    for n, item in enumerate(options)
                )
                for choice, options in enumerate(each.equipment)
            )
            given[each.key] = each.model_copy(update={"equipment": kit})
        absent = (
            ScholarClass(key=key, hidden=True) for key in STAINED_BODY_PARTS if key not in given
        )
        return (*given.values(), *absent)

    @field_validator("mysteries")
    @classmethod
    def _resolve_foes(
        cls, mysteries: tuple[Mystery, ...], info: ValidationInfo
    ) -> tuple[Mystery, ...]:
        foes = _index(info, "foes", "Foe")

        def with_foe_keys(fight: MysteryFight, at: int) -> MysteryFight:
            keys = tuple(foes.key_of(word, at, "fight", "foes") for word in fight.foes)
            return MysteryFight(name=fight.name, foes=keys)

        return tuple(
            each.model_copy(update={"fight": with_foe_keys(each.fight, at)})
            for at, each in enumerate(mysteries)
        )

    def chapters(self) -> list[Chapter]:
        from rules.packs.ink.chapters import ink_chapters  # Avoids a circular import.

        return ink_chapters(self)

    @classmethod
    def drop_references(cls, data: dict[str, Any], path: PackPath, keys: set[str]) -> None:
        if path == ("weapon_families",):
            choices = (choice for each in data["classes"] for choice in each["equipment"])
            for item in (item for choice in choices for item in choice if item["family"] in keys):
                item["family"] = ""
        if path == ("foes",):
            for fight in (each["fight"] for each in data["mysteries"]):
                fight["foes"] = [key for key in fight["foes"] if key not in keys]

    def harms(self, effect: str) -> bool:
        harmful = (row.name for row in self.elements.effect if row.harms)
        return normalizing.entry_identity(effect) in map(normalizing.entry_identity, harmful)

    @property
    def label(self) -> str:
        return self.name if self.official else f"{self.name}, unofficial"

    @property
    def open_classes(self) -> tuple[ScholarClass, ...]:
        return tuple(each for each in self.classes if not each.hidden)

    @property
    def skills(self) -> dict[str, PackSkill]:
        return {skill.key: skill for each in self.open_classes for skill in each.skills}

    def skills_for(self, class_key: str) -> dict[str, PackSkill]:
        """The Skills of the open Classes, overridden by those of this Class even if hidden."""
        own = self.scholar_class(class_key)
        return self.skills | {skill.key: skill for skill in (own.skills if own else ())}

    def scholar_class(self, key: str) -> ScholarClass | None:
        return next((each for each in self.classes if each.key == key), None)


def _index(info: ValidationInfo, field: str, what: str) -> EntryIndex:
    return EntryIndex({each.key: each.name for each in info.data.get(field, ())}, what)

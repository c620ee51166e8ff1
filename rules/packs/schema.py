"""The pydantic schema of a Blood & Ink pack."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from rules.engine import claims
from rules.engine.claims import Gift, Limit, Power, Tag
from rules.engine.figures import Figures
from rules.engine.spells import Elements
from rules.models import DESCRIPTION_LENGTH, NAME_LENGTH
from rules.packs import spelling
from rules.packs.references import Index, keys_for, needed_first, require_distinct

VERSION = 1
MOST_ENTRIES = 1000
MOST_PIGMENTATIONS = 100
MOST_CHOICES = 10
MOST_SUSPECTS = 30

ONE_LINE = BeforeValidator(spelling.one_line)
Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH), ONE_LINE]
Word = Annotated[str, Field(max_length=NAME_LENGTH), ONE_LINE]
Line = Annotated[str, Field(max_length=200), ONE_LINE]
Description = Annotated[str, Field(max_length=DESCRIPTION_LENGTH), ONE_LINE]
# Short enough for an inquiry's board.
Clue = Annotated[str, Field(max_length=300), ONE_LINE]
Motive = Annotated[Clue, Field(title="Motive")]
Implement = Annotated[Clue, Field(title="Implement")]
Method = Annotated[Clue, Field(title="Method")]
Perpetrator = Annotated[Clue, Field(title="Perpetrator")]
Notes = Annotated[str, Field(max_length=2000), BeforeValidator(spelling.paragraphs)]
# Lists use fail_fast, since a report of every error could take hundreds of megabytes.
Tags = Annotated[
    tuple[Annotated[Tag, spelling.any_case(Tag)], ...],
    Field(max_length=50, fail_fast=True),
    BeforeValidator(spelling.words),
    AfterValidator(lambda tags: tuple(dict.fromkeys(tags))),
]
Names = Annotated[
    tuple[Name, ...], Field(max_length=100, fail_fast=True), BeforeValidator(spelling.listed)
]
SIDES = BeforeValidator(spelling.sides)

# M4: the Classes, and where ink stains each.
STAINED = {
    "bloodbound": "the torso, from the heart",
    "crafter": "the arms, from the shoulders",
    "gambler": "the head, from the crown",
    "occultist": "the eyes",
    "orator": "the tongue and lips",
    "scribe": "the hands, from the fingertips",
    "seeker": "the nostrils and ears, from within",
}


class Content(BaseModel):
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


class Hideable(Content):
    hidden: bool = False


class Entry(Hideable):
    name: Name


class Prompt(Entry):
    """An entry that is one sentence."""

    name: Annotated[str, Field(min_length=1, max_length=200, title="Words"), ONE_LINE]


class Keyed(Entry):
    # Sheets refer to an entry by this, so it stays the same when the entry is renamed.
    key: Word = ""


T = TypeVar("T")
E = TypeVar("E", bound="Entry | Mystery")


def _distinct(entries: tuple[E, ...]) -> tuple[E, ...]:
    require_distinct([each.name for each in entries])
    return entries


def _with_keys(entries: tuple[Any, ...]) -> tuple[Any, ...]:
    keys = keys_for([each.name for each in entries], [each.key for each in entries])
    return tuple(
        each.model_copy(update={"key": key}) for each, key in zip(entries, keys, strict=True)
    )


Entries = Annotated[
    tuple[T, ...], Field(max_length=MOST_ENTRIES, fail_fast=True), AfterValidator(_distinct)
]
KeyedEntries = Annotated[Entries[T], AfterValidator(_with_keys)]


class Background(Keyed):
    feature: Description = Field(default="", title="The tests that it fits")


class Skill(Keyed):
    does: Description = Field(default="", title="What it covers")
    tags: Tags = Field(default=(), title="Its kinds of test")


class Flaw(Keyed):
    note: Description = ""


class WeaponFamily(Keyed):
    examples: Description = ""


class Equipment(Entry):
    family: Word = Field(default="", title="Weapon family")


class Does(Content):
    kind: Annotated[Gift, spelling.any_case(Gift)] = Field(title="On a test")
    tags: Tags = Field(default=(), title="Which tests")
    amount: int = Field(default=1, ge=1, le=10, title="By how much")


class Cost(Content):
    stress: int = Field(default=0, ge=0, le=10, title="Cost in Stress")
    rest: int = Field(default=0, ge=0, le=10, title="Cost in Rest")


class Pigmentation(Keyed):
    text: Description = Field(default="", title="In the story")
    needs: Names = ()
    power: Does | None = None
    cost: Cost = Cost()
    limit: Annotated[Limit | None, spelling.any_case(Limit)] = Field(
        default=None, title="Once in each"
    )

    @field_validator("power")
    @classmethod
    def _drop_story_only_power(cls, power: Does | None) -> Does | None:
        return None if power and power.kind is Gift.NOTE else power

    def as_power(self, key: str) -> Power:
        does = self.power or Does(kind=Gift.NOTE)
        cost = claims.Cost(self.cost.stress, self.cost.rest)
        automatic = bool(does.tags) and not (cost or self.limit)
        return Power(key, self.name, does.kind, does.amount, does.tags, cost, self.limit, automatic)


def class_key(name: str) -> str:
    return spelling.slug(name).removeprefix("the-")


class ScholarClass(Hideable):
    key: Name
    blurb: Description = ""
    skills: KeyedEntries[Skill] = ()
    # A list of choices. A new Scholar takes one item from each.
    equipment: tuple[Entries[Equipment], ...] = Field(default=(), max_length=MOST_CHOICES)
    pigmentations: KeyedEntries[Pigmentation] = ()

    @property
    def name(self) -> str:
        return self.key.capitalize()

    @property
    def stained(self) -> str:
        return STAINED[self.key]

    @model_validator(mode="before")
    @classmethod
    def _accept_name_as_key(cls, data: Any) -> Any:
        if not (isinstance(data, dict) and "name" in data):
            return data
        return {"key": data["name"]} | {field: data[field] for field in data if field != "name"}

    @field_validator("key")
    @classmethod
    def _known_class(cls, key: str) -> str:
        if class_key(key) not in STAINED:
            raise ValueError(f"the Classes are {', '.join(map(str.capitalize, STAINED))}")
        return class_key(key)

    @field_validator("pigmentations")
    @classmethod
    def _resolve_prerequisites(cls, nodes: tuple[Pigmentation, ...]) -> tuple[Pigmentation, ...]:
        if len(nodes) > MOST_PIGMENTATIONS:
            raise ValueError(f"a tree has room for {MOST_PIGMENTATIONS}, hidden ones included")
        tree = Index({each.key: each.name for each in nodes}, "Pigmentation in this tree")
        needs = {
            each.key: tuple({tree.key_of(word, at, "needs"): None for word in each.needs})
            for at, each in enumerate(nodes)
        }
        by_key = {each.key: each for each in nodes}
        return tuple(
            by_key[key].model_copy(update={"needs": needs[key]})
            for key in needed_first(needs, tree.names)
        )


class FoeFigures(Content):
    folk: bool = True
    competence: int = Field(default=Figures.competence, ge=0, le=20)
    armor: int | None = Field(default=None, ge=0, le=20, description="Its Competence")
    attack_die: Annotated[Literal[0, 4, 6, 8, 10, 12], SIDES] = 0
    damage_dice: Annotated[
        tuple[Annotated[Literal[4, 6, 8, 10, 12], SIDES], ...],
        Field(max_length=spelling.MOST_DICE),
        BeforeValidator(spelling.dice),
    ] = (4,)
    penalty: Annotated[Literal[0, 4, 6, 8], SIDES] = 0
    blood_stain: int = Field(default=0, ge=0, le=5, title="Blood Stain")
    ink_stain: int = Field(default=0, ge=0, le=5, title="Ink Stain")
    max_stress: int = Field(default=Figures.max_stress, ge=1, le=20, title="Max Stress")
    defends: bool = False

    def as_figures(self) -> Figures:
        return Figures(**dict(self))


class Foe(Keyed):
    about: Description = ""
    figures: FoeFigures = FoeFigures()


class Row(Entry):
    """One row of a table that is rolled on: a Spell element or a Misspell."""

    text: Description = ""
    # Only Effects use this, so the editor hides it for other rows.
    harms: SkipJsonSchema[bool] = False


class EffectRow(Row):
    harms: bool = Field(default=False, title="It inflicts Stress")


class ElementTables(Content):
    preparation: Entries[Row] = ()
    target: Entries[Row] = ()
    component: Entries[Row] = ()
    effect: Entries[EffectRow] = ()


class WrittenSpell(Keyed):
    preparation: Word = ""
    target: Word = ""
    component: Word = ""
    effect: Word = ""
    text: Clue = ""

    @property
    def elements(self) -> Elements:
        return Elements(self.preparation, self.target, self.component, self.effect)


class Suspect(Entry):
    about: Line = ""
    secret: Line = ""


class Fight(Content):
    name: Word = Field(default="", title="Its fight")
    foes: Names = Field(default=(), title="The fight’s Foes, one on each line")


class Mystery(Hideable):
    key: Word = ""
    title: Name
    crux: Clue = ""
    answers: tuple[Motive, Implement, Method, Perpetrator] = ("", "", "", "")
    false_leads: tuple[Motive, Implement, Method] = ("", "", "")
    people: Entries[Suspect] = Field(default=(), max_length=MOST_SUSPECTS)
    notes: Notes = ""
    fight: Fight = Fight()

    @property
    def name(self) -> str:
        return self.title


class Pack(Content):
    version: Literal[1]
    game: Literal["ink"] = "ink"
    name: Name
    official: bool = Field(default=False, title="It is the official content")
    backgrounds: KeyedEntries[Background] = ()
    weapon_families: KeyedEntries[WeaponFamily] = ()
    classes: Entries[ScholarClass] = Field(default=(), validate_default=True)
    flaws: KeyedEntries[Flaw] = ()
    given_names: Entries[Entry] = ()
    family_names: Entries[Entry] = ()
    concepts: Entries[Prompt] = ()
    people: Entries[Entry] = ()
    debt_causes: Entries[Prompt] = ()
    foes: KeyedEntries[Foe] = ()
    elements: ElementTables = ElementTables()
    misspells: Entries[Row] = ()
    spells: KeyedEntries[WrittenSpell] = ()
    mysteries: KeyedEntries[Mystery] = ()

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
        absent = (ScholarClass(key=key, hidden=True) for key in STAINED if key not in given)
        return (*given.values(), *absent)

    @field_validator("mysteries")
    @classmethod
    def _resolve_foes(
        cls, mysteries: tuple[Mystery, ...], info: ValidationInfo
    ) -> tuple[Mystery, ...]:
        foes = _index(info, "foes", "Foe")

        def with_foe_keys(fight: Fight, at: int) -> Fight:
            keys = tuple(foes.key_of(word, at, "fight", "foes") for word in fight.foes)
            return Fight(name=fight.name, foes=keys)

        return tuple(
            each.model_copy(update={"fight": with_foe_keys(each.fight, at)})
            for at, each in enumerate(mysteries)
        )

    def harms(self, effect: str) -> bool:
        harmful = (row.name for row in self.elements.effect if row.harms)
        return spelling.identity(effect) in map(spelling.identity, harmful)

    @property
    def label(self) -> str:
        return self.name if self.official else f"{self.name}, unofficial"

    @property
    def open_classes(self) -> tuple[ScholarClass, ...]:
        return tuple(each for each in self.classes if not each.hidden)

    @property
    def skills(self) -> dict[str, Skill]:
        return {skill.key: skill for each in self.open_classes for skill in each.skills}

    def skills_for(self, class_key: str) -> dict[str, Skill]:
        """The Skills of the open Classes, overridden by those of this Class even if hidden."""
        own = self.scholar_class(class_key)
        return self.skills | {skill.key: skill for skill in (own.skills if own else ())}

    def scholar_class(self, key: str) -> ScholarClass | None:
        return next((each for each in self.classes if each.key == key), None)


def _index(info: ValidationInfo, field: str, what: str) -> Index:
    return Index({each.key: each.name for each in info.data.get(field, ())}, what)

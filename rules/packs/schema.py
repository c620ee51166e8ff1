from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from rules.engine import claims
from rules.engine.claims import Gift, Limit, Power, Tag
from rules.engine.figures import Figures
from rules.engine.spells import Elements
from rules.models import NAME_LENGTH

Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH)]
Line = Annotated[str, Field(max_length=200)]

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


class Keyed(Content):
    key: Name
    name: Name


class Background(Keyed):
    feature: Line


class Skill(Keyed):
    tags: tuple[Tag, ...]
    does: Line


class Flaw(Keyed):
    note: Line


class WeaponFamily(Keyed):
    examples: Line


class Equipment(Content):
    name: Name
    family: str = ""


class Does(Content):
    kind: Gift
    amount: int = Field(default=1, ge=1, le=10)
    tags: tuple[Tag, ...]


class Cost(Content):
    stress: int = Field(default=0, ge=0, le=10)
    rest: int = Field(default=0, ge=0, le=10)


class Pigmentation(Keyed):
    text: Line
    needs: tuple[str, ...]
    power: Does | None = None
    cost: Cost = Cost()
    limit: Limit | None = None

    def as_power(self, key: str) -> Power:
        does = self.power or Does(kind=Gift.NOTE, tags=())
        cost = claims.Cost(self.cost.stress, self.cost.rest)
        automatic = bool(does.tags) and not (cost or self.limit)
        return Power(key, self.name, does.kind, does.amount, does.tags, cost, self.limit, automatic)


class ScholarClass(Content):
    key: str
    blurb: Line
    skills: tuple[Skill, ...]
    # Each is one choice among its options.
    equipment: tuple[tuple[Equipment, ...], ...]
    pigmentations: tuple[Pigmentation, ...]

    @property
    def name(self) -> str:
        return self.key.capitalize()

    @property
    def stained(self) -> str:
        return STAINED[self.key]

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if self.key not in STAINED:
            raise ValueError(f"{self.key} is not one of the seven Classes")
        earlier: set[str] = set()
        for each in self.pigmentations:
            if missing := set(each.needs) - earlier:
                raise ValueError(f"{each.name} needs {min(missing)}, which is not listed before it")
            earlier.add(each.key)
        return self


Die = Literal[4, 6, 8, 10, 12]


class FoeFigures(Content):
    folk: bool = True
    competence: int = Field(default=Figures.competence, ge=0, le=20)
    armor: int | None = Field(default=None, ge=0, le=20)
    attack_die: Die | Literal[0] = 0
    damage_dice: tuple[Die, ...] = Field(default=(4,), max_length=4)
    penalty: Literal[0, 4, 6, 8] = 0
    blood_stain: int = Field(default=0, ge=0, le=5)
    ink_stain: int = Field(default=0, ge=0, le=5)
    max_stress: int = Field(default=Figures.max_stress, ge=1, le=20)
    defends: bool = False

    def plain(self) -> Figures:
        return Figures(**dict(self))


class Foe(Keyed):
    about: Line
    figures: FoeFigures = FoeFigures()


class Row(Content):
    """One row of a table."""

    name: Name
    text: Line
    harms: bool = False


Table = Annotated[tuple[Row, ...], Field(min_length=1)]
Clue = Annotated[str, Field(max_length=300)]


class ElementTables(Content):
    preparation: Table
    target: Table
    component: Table
    effect: Table


class WrittenSpell(Keyed):
    preparation: Name
    target: Name
    component: Name
    effect: Name
    text: Line

    @property
    def elements(self) -> Elements:
        return Elements(self.preparation, self.target, self.component, self.effect)


class Suspect(Content):
    name: Name
    about: Line
    secret: Line


class Fight(Content):
    name: Name
    foes: tuple[Name, ...]


class Mystery(Content):
    key: Name
    title: Name
    crux: Line
    answers: tuple[Clue, Clue, Clue, Clue]
    false_leads: tuple[Clue, Clue, Clue]
    people: tuple[Suspect, ...]
    notes: Annotated[str, Field(max_length=2000)]
    fight: Fight


class Pack(Content):
    version: Literal[1]
    name: Name
    official: bool
    backgrounds: tuple[Background, ...]
    classes: tuple[ScholarClass, ...]
    flaws: tuple[Flaw, ...]
    weapon_families: tuple[WeaponFamily, ...]
    given_names: tuple[Name, ...]
    family_names: tuple[Name, ...]
    concepts: tuple[Line, ...]
    people: tuple[Name, ...]
    debt_causes: tuple[Line, ...]
    foes: tuple[Foe, ...]
    elements: ElementTables
    misspells: Table
    spells: tuple[WrittenSpell, ...]
    mysteries: tuple[Mystery, ...]

    def harms(self, effect: str) -> bool:
        return any(each.harms and each.name == effect for each in self.elements.effect)

    @property
    def label(self) -> str:
        return self.name if self.official else f"{self.name}, unofficial"

    @property
    def skills(self) -> dict[str, Skill]:
        return {skill.key: skill for each in self.classes for skill in each.skills}

    def scholar_class(self, key: str) -> ScholarClass | None:
        return next((each for each in self.classes if each.key == key), None)

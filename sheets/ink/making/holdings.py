"""What a Scholar has (Skills, Flaws, kit, Debts), and which steps of making are done."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from rules.engine.ink.character.advancement import (
    STARTING_CLASS_SKILLS,
    STARTING_FLAWS,
    PurchaseTarget,
    ScholarBuild,
)
from rules.engine.ink.character.tracks import CharacterStats
from rules.packs.ink.schema import Equipment, Pack
from sheets.ink.party import debts_at
from sheets.models import Advance, Debt, Flaw, Item, Scholar, Skill, Spell, Talent, Trait

T = TypeVar("T", bound=Trait)

KIT_KEY_PREFIX = "kit-"


class MakingStep(StrEnum):
    """The values appear in addresses, so they must not change."""

    SELF = "Self"
    PAST = "Past"
    CLASS = "Class"
    SKILLS = "Skills"
    KIT = "Kit"
    XP = "XP"
    FLAWS = "Flaws"
    DEBTS = "Debts"


MAKING_STEPS = tuple(MakingStep)


@dataclass
class Holdings:
    """A Scholar's rows, cached so that one action can make many changes and see them all."""

    scholar: Scholar
    pack: Pack
    traits: list[Trait]
    debts: list[Debt]

    @classmethod
    def of(cls, scholar: Scholar, pack: Pack) -> "Holdings":
        traits: list[Trait] = []
        for model in (Skill, Flaw, Talent, Item, Spell, Advance):
            traits += model.objects.filter(scholar=scholar, removed=False)
        for trait in traits:
            trait.scholar = scholar
        debts = [debt for debt in debts_at(scholar.table) if scholar in debt.scholars]
        return cls(scholar, pack, traits, debts)

    def all(self, model: type[T]) -> list[T]:
        return [each for each in self.traits if isinstance(each, model) and not each.removed]

    def starting_skills(self, origin: Skill.Origin) -> list[Skill]:
        return [skill for skill in self.all(Skill) if skill.origin == origin]

    def talents(self, kind: Talent.Kind) -> dict[str, Talent]:
        return {each.key: each for each in self.all(Talent) if each.kind == kind}

    def kit_item(self, choice: int) -> Item | None:
        return next((item for item in self.all(Item) if item.key == kit_key(choice)), None)

    @property
    def kit_choices(self) -> dict[int, tuple[Equipment, ...]]:
        """The options for each of the Class's equipment choices, leaving out empty choices."""
        scholar_class = self.pack.scholar_class(self.scholar.class_key)
        choices = enumerate(scholar_class.equipment if scholar_class else ())
        return {choice: offered for choice, offered in choices if offered}

    def has_debt(self, *, as_debtor: bool) -> bool:
        return any((debt.debtor_scholar == self.scholar) == as_debtor for debt in self.debts)

    def build(self, stats: CharacterStats) -> ScholarBuild:
        """The input from which the engine works out what XP can buy (rule M2)."""
        scholar_class = self.pack.scholar_class(self.scholar.class_key)
        own = {skill.key for skill in scholar_class.skills} if scholar_class else set()
        held = {word for skill in self.all(Skill) for word in (skill.key, skill.name.casefold())}
        unheld = [
            PurchaseTarget(key, each.name, each.does)
            for key, each in self.pack.skills_for(self.scholar.class_key).items()
            if held.isdisjoint((key, each.name.casefold()))
        ]
        mastered = self.talents(Talent.Kind.MASTERY)
        # A Mastery can still be raised when its family has left the pack.
        families = {key: PurchaseTarget(key, each.name) for key, each in mastered.items()} | {
            each.key: PurchaseTarget(each.key, each.name, each.examples)
            for each in self.pack.weapon_families
        }
        spells = self.talents(Talent.Kind.SPELL_MASTERY)
        return ScholarBuild(
            stats,
            skills={PurchaseTarget(skill.uid, skill.name): skill.die for skill in self.all(Skill)},
            class_skills=tuple(each for each in unheld if each.key in own),
            other_skills=tuple(
                sorted((each for each in unheld if each.key not in own), key=lambda each: each.name)
            ),
            has_class=scholar_class is not None,
            abilities=frozenset(self.talents(Talent.Kind.ABILITY)),
            masteries={
                each: mastered[key].die if key in mastered else 0 for key, each in families.items()
            },
            spell_masteries={
                PurchaseTarget(each.uid, each.name): spells[each.uid].die
                if each.uid in spells
                else 0
                for each in self.all(Spell)
                if each.harms
            },
        )

    def steps_done(self) -> dict[str, bool]:
        """Whether each step of making a Scholar is complete (rule M1)."""
        scholar = self.scholar
        scholar_class = self.pack.scholar_class(scholar.class_key)
        has_class_skills = len(
            self.starting_skills(Skill.Origin.CLASS)
        ) == STARTING_CLASS_SKILLS or (scholar_class and not self.build(scholar.stats).class_skills)
        return {
            MakingStep.SELF: bool(scholar.concept),
            MakingStep.PAST: bool(scholar.background),
            MakingStep.CLASS: bool(scholar_class),
            MakingStep.SKILLS: bool(has_class_skills and self.starting_skills(Skill.Origin.CUSTOM)),
            MakingStep.KIT: bool(scholar_class) and all(map(self.kit_item, self.kit_choices)),
            MakingStep.XP: not scholar.xp,
            MakingStep.FLAWS: len(self.all(Flaw)) >= STARTING_FLAWS,
            MakingStep.DEBTS: self.has_debt(as_debtor=True) and self.has_debt(as_debtor=False),
        }


def kit_key(choice: int) -> str:
    return f"{KIT_KEY_PREFIX}{choice}"

"""What a Scholar has (Skills, Flaws, kit, Debts), and which steps of making are done."""

from enum import StrEnum
from typing import TypeVar

from rules.engine.ink.character import advancement
from rules.engine.ink.character.advancement import PurchaseTarget, ScholarBuild
from rules.packs.ink.schema import Equipment, Pack, ScholarClass
from sheets.ink.debts.queries import debts_at
from sheets.models import Advance, Flaw, Item, Scholar, Skill, Spell, Talent, Trait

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


class Holdings:
    """A Scholar's rows, cached so that one action can make many changes and see them all."""

    def __init__(self, scholar: Scholar, pack: Pack) -> None:
        self.scholar, self.pack = scholar, pack
        self.traits: list[Trait] = []
        for model in (Skill, Flaw, Talent, Item, Spell, Advance):
            self.traits += model.objects.filter(scholar=scholar, removed=False)
        scholar.attach_traits(self.traits)
        self.debts = [debt for debt in debts_at(scholar.table) if scholar in debt.scholars]

    @property
    def scholar_class(self) -> ScholarClass | None:
        return self.pack.scholar_class(self.scholar.class_key)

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
        choices = enumerate(self.scholar_class.equipment if self.scholar_class else ())
        return {choice: offered for choice, offered in choices if offered}

    def has_debt(self, *, as_debtor: bool) -> bool:
        return any((debt.debtor_scholar == self.scholar) == as_debtor for debt in self.debts)

    def build(self) -> ScholarBuild:
        """The input from which the engine works out what XP can buy (rule M2)."""
        own = {skill.key for skill in self.scholar_class.skills} if self.scholar_class else set()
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
        dice = {key: each.die for key, each in mastered.items()}
        spell_dice = {uid: row.die for uid, row in self.talents(Talent.Kind.SPELL_MASTERY).items()}
        harmful = [PurchaseTarget(each.uid, each.name) for each in self.all(Spell) if each.harms]
        others = [each for each in unheld if each.key not in own]
        return ScholarBuild(
            self.scholar.stats,
            skills={PurchaseTarget(skill.uid, skill.name): skill.die for skill in self.all(Skill)},
            class_skills=tuple(each for each in unheld if each.key in own),
            other_skills=tuple(sorted(others, key=lambda each: each.name)),
            has_class=self.scholar_class is not None,
            abilities=frozenset(self.talents(Talent.Kind.ABILITY)),
            masteries={family: dice.get(key, 0) for key, family in families.items()},
            spell_masteries={spell: spell_dice.get(spell.key, 0) for spell in harmful},
        )

    def lacks_class_skills(self) -> bool:
        """Whether a starting Class Skill is still to be picked, and the Class has one left."""
        picked = len(self.starting_skills(Skill.Origin.CLASS))
        return picked < advancement.STARTING_CLASS_SKILLS and bool(self.build().class_skills)

    def steps_done(self) -> dict[str, bool]:
        """Whether each step of making a Scholar is complete (rule M1)."""
        scholar, scholar_class = self.scholar, self.scholar_class
        picked = len(self.starting_skills(Skill.Origin.CLASS))
        has_both = picked == advancement.STARTING_CLASS_SKILLS
        has_class_skills = has_both or (scholar_class and not self.build().class_skills)
        return {
            MakingStep.SELF: bool(scholar.concept),
            MakingStep.PAST: bool(scholar.background),
            MakingStep.CLASS: bool(scholar_class),
            MakingStep.SKILLS: bool(has_class_skills and self.starting_skills(Skill.Origin.CUSTOM)),
            MakingStep.KIT: bool(scholar_class) and all(map(self.kit_item, self.kit_choices)),
            MakingStep.XP: not scholar.xp,
            MakingStep.FLAWS: len(self.all(Flaw)) >= advancement.STARTING_FLAWS,
            MakingStep.DEBTS: self.has_debt(as_debtor=True) and self.has_debt(as_debtor=False),
        }


def kit_key(choice: int) -> str:
    return f"{KIT_KEY_PREFIX}{choice}"

"""Spending XP: what 1 XP can buy, and why anything else is refused (rule M2)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.engine.dice import TIERS
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.character.tracks import TRACKS, CharacterStats
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.magic.spells import Family
from rules.engine.ink.rolls.dice_pool import SKILL_DICE
from rules.engine.labelled_keys import LabelledKey
from rules.engine.refusal import Refusal, first_or_refuse

STARTING_CLASS_SKILLS = 2
STARTING_FLAWS = 2
ALL_AT_D12 = "All are at d12."


class PurchaseKind(LabelledKey):
    RAISE = "Raise a Skill"
    CLASS_SKILL = "Class Skill"
    CUSTOM_SKILL = "Custom Skill"
    COMPETENCE = "Competence"
    SPELL_SLOT = "Spell Slot"
    AFFINITY = "An Affinity"
    SYNTHESIS = "Synthesis"
    MASTERY = "Weapon Mastery"
    SPELL_MASTERY = "Spell Mastery"
    PIGMENTATION = "Pigmentation"

    @property
    def is_ability(self) -> bool:
        return self in (PurchaseKind.AFFINITY, PurchaseKind.SYNTHESIS)


@dataclass(frozen=True)
class PurchaseTarget:
    key: str
    name: str
    does: str = ""


@dataclass(frozen=True)
class ScholarBuild:
    stats: CharacterStats
    # Each held Skill with its die, then the Skills not yet held.
    skills: Mapping[PurchaseTarget, int]
    class_skills: tuple[PurchaseTarget, ...]
    other_skills: tuple[PurchaseTarget, ...]
    has_class: bool
    abilities: frozenset[str]
    # Each weapon family with its Mastery die, or 0.
    masteries: Mapping[PurchaseTarget, int]
    # Each Spell that inflicts Stress with its Mastery die, or 0.
    spell_masteries: Mapping[PurchaseTarget, int]


@dataclass(frozen=True)
class PurchaseOption:
    buy: PurchaseKind
    targets: tuple[PurchaseTarget, ...] = ()
    why_not: str = ""

    @property
    def is_custom_skill(self) -> bool:
        return self.buy is PurchaseKind.CUSTOM_SKILL


def tier_above(sides: int) -> int:
    return TIERS[TIERS.index(sides) + 1] if sides else TIERS[0]


def tier_below(sides: int) -> int:
    return (0, *TIERS)[TIERS.index(sides)]


def options(
    build: ScholarBuild, switches: Switches, *, ruling: bool = False
) -> tuple[PurchaseOption, ...]:
    """With `ruling`, the Dean overrides the rules' limits, but not the sheet's."""
    competence, slots = build.stats.competence, build.stats.spell_slots
    capped = switches.competence_cap != "none" and not ruling
    cap = int(switches.competence_cap) if capped else TRACKS["competence"].most
    affinities, features = [], []
    for name, ability in ABILITIES.items():
        if name in build.abilities:
            continue
        if ability.family == Family.AFFINITY:
            affinities.append(PurchaseTarget(name, name, ability.does))
        else:
            features.append(PurchaseTarget(name, name, ability.does))
    has_affinity = any(ABILITIES[name].family == Family.AFFINITY for name in build.abilities)
    raises = _raisable(build.skills, SKILL_DICE[-1])
    weapons = _raisable(build.masteries, TIERS[-1])
    spells = _raisable(build.spell_masteries, TIERS[-1])

    no_raise = "" if raises else "No Skill is below d8."
    if not build.has_class:
        no_class = no_other = "Choose a Class first."
    elif left := len(build.class_skills):
        no_class, no_other = "", f"First hold every Class Skill: {left} to go."
    else:
        no_class, no_other = "Every Class Skill is held.", ""
    if ruling:
        no_other = ""
    at_cap = f"This table stops it at {cap}." if competence >= cap else ""
    no_slot = "The sheet holds no more." if slots >= TRACKS["spell_slots"].most else ""
    no_affinity = "A Scholar only ever has one." if has_affinity and not ruling else ""
    no_feature = "" if features else "All are held."
    no_weapon = no_spell = ""
    if not weapons:
        no_weapon = ALL_AT_D12 if build.masteries else "This table has no weapon families."
    if not spells:
        no_spell = ALL_AT_D12 if build.spell_masteries else "It needs a Spell that inflicts Stress."
    return (
        PurchaseOption(PurchaseKind.RAISE, raises, no_raise),
        PurchaseOption(PurchaseKind.CLASS_SKILL, build.class_skills, no_class),
        PurchaseOption(PurchaseKind.CUSTOM_SKILL, build.other_skills, no_other),
        PurchaseOption(PurchaseKind.COMPETENCE, why_not=at_cap),
        PurchaseOption(PurchaseKind.SPELL_SLOT, why_not=no_slot),
        PurchaseOption(PurchaseKind.AFFINITY, tuple(affinities), no_affinity),
        PurchaseOption(PurchaseKind.SYNTHESIS, tuple(features), no_feature),
        PurchaseOption(PurchaseKind.MASTERY, weapons, no_weapon),
        PurchaseOption(PurchaseKind.SPELL_MASTERY, spells, no_spell),
        PurchaseOption(PurchaseKind.PIGMENTATION, (), "XP cannot buy it. Five Ink Stain do."),
    )


def check_purchase(
    build: ScholarBuild,
    buy: PurchaseKind,
    key: str,
    switches: Switches,
    *,
    invented: str = "",
    ruling: bool = False,
) -> PurchaseTarget:
    """Refuse an illegal purchase, or return what it buys."""
    option = next(each for each in options(build, switches, ruling=ruling) if each.buy is buy)
    if option.why_not:
        raise Refusal(option.why_not)
    if not (ruling or build.stats.xp):
        raise Refusal(f"{build.stats.name} has no XP to spend.")
    if buy in (PurchaseKind.COMPETENCE, PurchaseKind.SPELL_SLOT):
        return PurchaseTarget("", buy.label)
    if buy is PurchaseKind.CUSTOM_SKILL and invented and not key:
        return invented_skill(build, invented)
    matches = (target for target in option.targets if target.key == key)
    return first_or_refuse(matches, "That is not on offer: it may be held already.")


def invented_skill(build: ScholarBuild, name: str) -> PurchaseTarget:
    """A name that matches one of the pack's Skills, in any case, gives that Skill."""
    if any(held.name.casefold() == name.casefold() for held in build.skills):
        raise Refusal(f"{name} is already on the sheet.", "name")
    for skill in (*build.class_skills, *build.other_skills):
        if skill.name.casefold() == name.casefold():
            return skill
    return PurchaseTarget("", name)


def _raisable(dice: Mapping[PurchaseTarget, int], top: int) -> tuple[PurchaseTarget, ...]:
    return tuple(
        replace(each, does=f"d{sides} → d{tier_above(sides)}") if sides else each
        for each, sides in dice.items()
        if sides < top
    )

"""Builds the RollSpec for a Foe's Attack or Defense (rule F2)."""

from dataclasses import replace

from rules.engine.ink.character.status_effects import conditions_on
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.hit_resolution import has_floor, target_of
from rules.engine.ink.combat.strikes import DamageDie, Strike, Weapon
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.spec import RolledSkill, RollSpec, SpecialRoll, Tag, with_implied_tags


def attack(
    foe: CharacterStats, target: CharacterStats, switches: Switches, penalties: tuple[int, ...] = ()
) -> RollSpec:
    figures = foe.figures
    assert figures
    strike = Strike(
        foe.named,
        figures.competence,
        (target_of(target, attacked=True),),
        Weapon("", "", tuple(DamageDie("Damage", sides) for sides in figures.damage_dice)),
        eldritch=not figures.folk,
        blood_stain=figures.blood_stain,
        ink_stain=figures.ink_stain,
        floored=has_floor(switches, by_foe=True),
    )
    return replace(_base_spec(foe, Tag.ATTACK), strike=strike, penalties=penalties)


def defense(foe: CharacterStats, against: int) -> RollSpec:
    return replace(_base_spec(foe, Tag.DEFENSE), special_roll=SpecialRoll.DEFENSE, against=against)


def _base_spec(foe: CharacterStats, tag: Tag) -> RollSpec:
    assert foe.figures
    sides = foe.figures.attack_die
    skill = RolledSkill("attack-die", "Attack", sides) if sides else None
    tags = with_implied_tags({tag})
    conditions = conditions_on(foe.statuses, tags)
    return RollSpec(
        skill=skill, tags=tags, conditions=conditions, by_foe=True, redacted=foe.redacted
    )

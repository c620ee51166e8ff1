"""Builds the RollSpec for a Foe's Attack or Defense (rule F2)."""

from dataclasses import replace

from rules.engine.blows import has_floor, target_of
from rules.engine.claims import Claim, ClaimedSkill, Tag, Trial, tagged
from rules.engine.figures import Figures
from rules.engine.strikes import DamageDie, Strike, Weapon
from rules.engine.switches import Switches
from rules.engine.tracks import Standing


def attack(
    foe: Standing, target: Standing, switches: Switches, penalties: tuple[int, ...] = ()
) -> Claim:
    figures = _figures(foe)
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


def defense(foe: Standing, against: int) -> Claim:
    return replace(_base_spec(foe, Tag.DEFENSE), trial=Trial.DEFENSE, against=against)


def _base_spec(foe: Standing, tag: Tag) -> Claim:
    sides = _figures(foe).attack_die
    skill = ClaimedSkill("attack-die", "Attack", sides) if sides else None
    return Claim(skill=skill, tags=tagged({tag}), by_foe=True, veiled=foe.veiled)


def _figures(foe: Standing) -> Figures:
    assert foe.figures is not None
    return foe.figures

"""A Scholar's Spells, Spell Slots and passives, converted to the engine's values."""

from dataclasses import replace

from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.combat.strikes import DamageDie, Weapon
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.magic import spells
from rules.engine.ink.magic.spells import SYNTHESIS_FAMILIES, Casting, Family
from rules.engine.named import Named
from rules.engine.refusal import first_or_refuse
from sheets.models import Scholar, Spell, Talent


def families_of(scholar: Scholar) -> tuple[Family, ...]:
    held = scholar.talents_of(Talent.Kind.ABILITY)
    families = dict.fromkeys(ABILITIES[each.key].family for each in held)
    return tuple(family for family in families if family in SYNTHESIS_FAMILIES)


def passives_of(scholar: Scholar, switches: Switches) -> tuple[Family, ...]:
    return spells.passives(families_of(scholar), scholar.passive, switches)


def empty_slots(scholar: Scholar) -> int:
    return max(scholar.spell_slots - len(scholar.spells), 0)


def spell_of(scholar: Scholar, uid: str) -> Spell:
    matches = (spell for spell in scholar.spells if spell.uid == uid)
    return first_or_refuse(matches, "That Spell is no longer on the sheet.")


def as_weapon(scholar: Scholar, spell: Spell) -> Weapon:
    masteries = (each for each in scholar.talents if each.key == spell.uid)
    dice = tuple(DamageDie("Mastery", each.die) for each in masteries)
    return Weapon(spell.uid, spell.name, dice)


def casting_of(scholar: Scholar, spell: Spell, switches: Switches) -> Casting:
    heals = spell.elements.has("effect", "Healing") and not spell.harms
    return Casting(
        spell.uid,
        spell.name,
        spell.elements,
        spell.penalty,
        (spell.heals or scholar.competence) if heals else 0,
        passives_of(scholar, switches),
    )


def with_sacrifice(casting: Casting, victim: Named, amount: int) -> Casting:
    if Family.GORE not in casting.passives:
        return casting
    return replace(casting, victim=victim, sacrifice=max(amount, 1))

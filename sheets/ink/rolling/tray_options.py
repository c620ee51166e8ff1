"""The Skills, Flaws, powers and weapons that the roll tray offers.

`was` is the spec being amended. What it uses stays on offer, even if it has left the sheet.
"""

from rules.engine.ink.abilities import ABILITIES, abilities_of
from rules.engine.ink.character.status_effects import Condition, conditions_on
from rules.engine.ink.combat.strikes import DamageDie, Weapon
from rules.engine.ink.rolls.spec import Load, Power, PowerKind, RolledSkill, RollSpec, Tag
from rules.engine.named import Named
from rules.models import Table
from sheets.ink.table import period_at, periods_at
from sheets.models import Scholar, Talent

# Offered as a Flaw while the Load is Heavy (E2).
ENCUMBERED = Named("encumbered", "Encumbered")
UNNAMED_BACKGROUND = "Background"
IMPROVISED = Weapon("improvised", "Whatever is to hand")


def skills_on_offer(scholar: Scholar, was: RollSpec) -> list[RolledSkill]:
    skills = {each.uid: RolledSkill(each.uid, each.name, each.die) for each in scholar.skills}
    if was.skill:
        skills[was.skill.key] = was.skill
    return list(skills.values())


def flaws_on_offer(scholar: Scholar, was: RollSpec) -> list[Named]:
    flaws = {flaw.uid: Named(flaw.uid, flaw.name) for flaw in scholar.flaws}
    if was.load is Load.HEAVY:
        flaws[ENCUMBERED.key] = ENCUMBERED
    return list((flaws | {flaw.key: flaw for flaw in was.flaws}).values())


def powers_on_offer(table: Table, scholar: Scholar, spec: RollSpec) -> tuple[Power, ...]:
    """The powers of abilities, Pigmentations and perfect items that fit the spec's tags."""
    stats = scholar.stats
    powers = [power for each in abilities_of(stats) if (power := each.power(stats, spec))]
    for talent in scholar.talents_of(Talent.Kind.PIGMENTATION):
        if not is_spent(table, talent) and talent.power.kind is not PowerKind.NOTE:
            powers.append(talent.power)
    perfect = (item for item in scholar.items if item.perfect_in in periods_at(table, scholar.uid))
    powers += [Power(item.uid, item.name, PowerKind.BONUS) for item in perfect]
    by_key = {power.key: power for power in (*powers, *spec.powers)}
    return tuple(power for power in by_key.values() if power.fits(spec.tags))


def conditions_on_offer(scholar: Scholar, spec: RollSpec) -> tuple[Condition, ...]:
    held = conditions_on(scholar.stats.statuses, spec.tags) if scholar.states else ()
    used = (each for each in spec.conditions if each.fits(spec.tags))
    return tuple({each.key: each for each in (*held, *used)}.values())


def weapons_on_offer(scholar: Scholar, was: RollSpec) -> list[Weapon]:
    """Largest damage dice first. A Mastery is listed even if no weapon of its kind is carried."""
    masteries = scholar.talents_of(Talent.Kind.MASTERY)
    mastered = {each.name: (DamageDie("Mastery", each.die),) for each in masteries}
    carried = [item for item in scholar.items if item.family or item.damage_dice]
    weapons = []
    for item in carried:
        magic = (DamageDie("Magic", sides) for sides in item.damage_dice)
        weapons.append(Weapon(item.uid, item.name, (*mastered.get(item.family, ()), *magic)))
    unarmed = (each for each in masteries if each.name not in {item.family for item in carried})
    weapons += [Weapon(each.uid, each.name, mastered[each.name]) for each in unarmed]
    weapons.sort(key=lambda weapon: -sum(die.sides for die in weapon.dice))
    held = [was.strike.weapon] if was.strike and was.strike.weapon else []
    return list({each.key: each for each in (*weapons, IMPROVISED, *held)}.values())


def usual_skill(scholar: Scholar, *tags: Tag | None) -> str:
    fitting = (skill for skill in scholar.skills if any(tag in skill.tags for tag in tags))
    best = max(fitting, key=lambda skill: skill.die, default=None)
    return best.uid if best else ""


def asked_skill(scholar: Scholar, name: str, tags: tuple[Tag, ...]) -> str:
    """The uid of the Skill of that name, or else of their best of those kinds."""
    named = {each.name.casefold(): each.uid for each in scholar.skills}
    return named.get(name.casefold()) or usual_skill(scholar, *tags)


def weapon_for(scholar: Scholar, skill_uid: str) -> str:
    """A Skill that is named after a weapon family goes with such a weapon, if one is carried."""
    names = {skill.name.casefold() for skill in scholar.skills if skill.uid == skill_uid}
    return next((item.uid for item in scholar.items if item.family.casefold() in names), "")


def is_spent(table: Table, pigmentation: Talent) -> bool:
    limit, scholar = pigmentation.power.limit, pigmentation.scholar.uid
    return limit is not None and pigmentation.used == period_at(table, limit, scholar)


def background_of(scholar: Scholar, was: RollSpec) -> str:
    return was.background or scholar.background or UNNAMED_BACKGROUND


def default_tags(scholar: Scholar, skill_uid: str) -> tuple[Tag, ...]:
    skills = (skill for skill in scholar.skills if skill.uid == skill_uid)
    return tuple(Tag(tag) for skill in skills for tag in skill.tags)


def usable_abilities(scholar: Scholar) -> list[Named]:
    stats = scholar.stats
    held = scholar.talents_of(Talent.Kind.ABILITY)
    return [Named(each.uid, each.name) for each in held if ABILITIES[each.key].uses(stats)]

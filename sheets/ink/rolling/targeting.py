"""Resolves the weapon or Spell of a test, and its targets."""

from dataclasses import replace

from rules.engine.ink.combat.hit_resolution import has_floor, target_of
from rules.engine.ink.combat.strikes import Strike, Target
from rules.engine.ink.magic.spells import Casting
from rules.engine.ink.rolls.spec import RollSpec
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.models import Seat
from sheets.ink.log.queries import sacrifice_limits
from sheets.ink.magic.spellcasting import as_weapon, casting_of, spell_of, with_sacrifice
from sheets.ink.party import Party
from sheets.ink.rolling.choices import NOBODY, USUAL, RollChoices, find_chosen
from sheets.ink.rolling.tray_options import usual_skill, weapon_for, weapons_on_offer
from sheets.ink.table import switches_at
from sheets.models import Scholar


def with_default_choices(party: Party, scholar: Scholar, choices: RollChoices) -> RollChoices:
    """For the USUAL Skill: pick the best that fits, its weapon, and a lone Foe as target."""
    if choices.skill != USUAL:
        return choices
    skill = usual_skill(scholar, choices.tagged_by_purpose)
    attacks = choices.attack or (choices.spell and spell_of(scholar, choices.spell).harms)
    foes = [foe.uid for foe in party.foes if not foe.stats.is_out] if attacks else []
    return replace(
        choices,
        skill=skill,
        weapon=choices.weapon or (weapon_for(scholar, skill) if choices.attack else ""),
        targets=choices.targets or (tuple(foes) if len(foes) == 1 else ()),
    )


def casting_and_strike(
    seat: Seat, party: Party, scholar: Scholar, choices: RollChoices, was: RollSpec
) -> tuple[Casting | None, Strike | None]:
    """An amendment keeps the Spell as it was cast, whatever has become of it since."""
    casting, weapon = was.casting, was.strike.weapon if was.strike else None
    if choices.spell and not casting:
        spell = spell_of(scholar, choices.spell)
        casting = casting_of(scholar, spell, switches_at(party.table))
        weapon = as_weapon(scholar, spell) if spell.harms else None
    elif choices.attack and not casting:
        weapons = weapons_on_offer(scholar, was)
        weapon = find_chosen(weapons, choices.weapon, "weapon") if choices.weapon else weapons[0]
    uids = [uid for uid in choices.targets if uid != NOBODY]
    if casting:
        kept = {each.key: each for each in casting.subjects}
        subjects = (kept.get(uid) or party.character(uid).named for uid in uids)
        casting = replace(casting, subjects=() if weapon else tuple(subjects))
        victim = _victim(seat, party, scholar, choices, casting)
        casting = with_sacrifice(casting, victim, choices.sacrifice)
    if not weapon:
        return casting, None
    targets = tuple(_target(party, uid, was) for uid in uids)
    amount, floored = scholar.competence, has_floor(switches_at(party.table), by_foe=False)
    if was.strike:
        amount, floored = was.strike.amount, was.strike.floored
    return casting, Strike(scholar.named, amount, targets, weapon, floored=floored)


def check_has_target(party: Party, choices: RollChoices, spec: RollSpec) -> None:
    if spec.strike and not (spec.strike.targets or choices.targets) and party.foes:
        raise Refusal("Pick a target.")
    if spec.casting and spec.casting.heals and not choices.targets:
        raise Refusal("Pick whom it heals.")


def _victim(
    seat: Seat, party: Party, scholar: Scholar, choices: RollChoices, casting: Casting
) -> Named:
    """Who marks the sacrifice (G5): the chosen target if their player agrees, else the caster."""
    target = next((each for each in casting.subjects if each.key == choices.victim), None)
    if target is None:
        return scholar.named
    if target.key in party.uids_played_by(seat) or target == casting.victim:
        return target
    agreed = sacrifice_limits(party.table, scholar.uid).get(target.key)
    if agreed and agreed < choices.sacrifice:
        raise Refusal(f"{target.name} has agreed to bear only {agreed} Stress.")
    return target if agreed else scholar.named


def _target(party: Party, uid: str, was: RollSpec) -> Target:
    """On an amendment, an existing target keeps their answers."""
    kept = was.strike.target(uid) if was.strike else None
    return kept or target_of(party.character(uid).stats, attacked=True)

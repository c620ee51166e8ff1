"""Removes a hidden Foe's figures from the players' copy of a card."""

from dataclasses import replace

from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.mark_stress import harm_left
from rules.engine.ink.combat.strikes import Harm, HarmTerm, Strike, TermKind, Weapon
from rules.engine.ink.rolls.consequence_diffs import Consequence
from rules.engine.ink.rolls.roll import Roll
from rules.engine.ink.rolls.spec import RollSpec

# The terms that give away nothing about a hidden Foe. Any other kind is hidden.
PUBLIC_WHEN_FOE_IS_HIT = {
    TermKind.COMPETENCE,
    TermKind.DAMAGE_DIE,
    TermKind.DEALT,
    TermKind.CRITICAL_HIT,
    TermKind.ABILITY,
    TermKind.AEGIS,
}
PUBLIC_WHEN_FOE_ATTACKS = {
    TermKind.ARMOR,
    TermKind.CRITICAL_HIT,
    TermKind.ABILITY,
    TermKind.AEGIS,
    TermKind.OVERFLOW,
}


def redact_roll(roll: Roll) -> Roll:
    spec, consequences = redact_targets(roll.spec, roll.consequences)
    roll = replace(roll, at_roll=without_hidden_foes(roll.at_roll))
    if not spec.redacted:
        return replace(roll, spec=spec, consequences=consequences)
    # Any one die beside the total would give away the rest of the sum.
    breakdown = replace(roll.breakdown, lines=(), rolled=roll.breakdown.total)
    if strike := spec.strike:
        strike = Strike(strike.source, 0, strike.targets, Weapon("", ""))
    spec = replace(spec, skill=None, stress=0, strike=strike)
    others = tuple(
        replace(each, harm=_with_hidden_terms_summed(each.harm))
        for each in consequences
        if each.scholar.key != roll.scholar.key
    )
    return replace(roll, spec=spec, breakdown=breakdown, throws=(), damage=(), consequences=others)


def without_hidden_foes(characters: tuple[CharacterStats, ...]) -> tuple[CharacterStats, ...]:
    return tuple(each for each in characters if not each.redacted)


def redact_targets(
    spec: RollSpec, consequences: tuple[Consequence, ...]
) -> tuple[RollSpec, tuple[Consequence, ...]]:
    """What a hidden target marked is removed too, or players could subtract to get its Armor."""
    if strike := spec.strike:
        targets = [replace(each, armor=()) if each.redacted else each for each in strike.targets]
        spec = replace(spec, strike=replace(strike, targets=tuple(targets)))
    return spec, tuple(_redacted(each) if each.redacted else each for each in consequences)


def _redacted(consequence: Consequence) -> Consequence:
    if harm := consequence.harm:
        terms = tuple(term for term in harm.terms if term.kind in PUBLIC_WHEN_FOE_IS_HIT)
        harm = replace(harm, terms=terms, marked=min(harm.marked, 1), dropped=0, withheld=True)
    statuses_added = tuple(
        replace(status, locked_stress=0) for status in consequence.statuses_added
    )
    return replace(
        consequence, track_changes=(), statuses_added=statuses_added, harm=harm, at_roll=None
    )


def _with_hidden_terms_summed(harm: Harm | None) -> Harm | None:
    if not harm or not harm.terms:
        return harm
    public = tuple(term for term in harm.terms if term.kind in PUBLIC_WHEN_FOE_ATTACKS)
    hidden = HarmTerm("from the blow", harm_left(harm.terms) - harm_left(public))
    return replace(harm, terms=(hidden, *public))

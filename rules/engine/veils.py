"""Removes a hidden Foe's figures from the players' copy of a card."""

from dataclasses import replace

from rules.engine.claims import Claim
from rules.engine.differences import Consequence
from rules.engine.marking import left
from rules.engine.rolls import Roll
from rules.engine.strikes import Harm, Strike, Term, TermKind, Weapon
from rules.engine.tracks import Standing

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


def veiled_roll(roll: Roll) -> Roll:
    claim, consequences = veiled_blows(roll.claim, roll.consequences)
    roll = replace(roll, stood=unveiled(roll.stood))
    if not claim.veiled:
        return replace(roll, claim=claim, consequences=consequences)
    # Any one die beside the total would give away the rest of the sum.
    breakdown = replace(roll.working, lines=(), rolled=roll.working.total)
    strike = claim.strike
    if strike:
        strike = Strike(strike.source, 0, strike.targets, Weapon("", ""))
    return replace(
        roll,
        claim=replace(claim, skill=None, stress=0, strike=strike),
        working=breakdown,
        throws=(),
        damage=(),
        consequences=tuple(
            replace(each, harm=_with_hidden_terms_summed(each.harm))
            for each in consequences
            if each.scholar.key != roll.scholar.key
        ),
    )


def unveiled(characters: tuple[Standing, ...]) -> tuple[Standing, ...]:
    return tuple(each for each in characters if not each.veiled)


def veiled_blows(
    claim: Claim, consequences: tuple[Consequence, ...]
) -> tuple[Claim, tuple[Consequence, ...]]:
    """What a hidden target marked is removed too, or players could subtract to get its Armor."""
    if strike := claim.strike:
        targets = tuple(replace(it, armor=()) if it.veiled else it for it in strike.targets)
        claim = replace(claim, strike=replace(strike, targets=targets))
    return claim, tuple(_redacted(each) if each.veiled else each for each in consequences)


def _redacted(consequence: Consequence) -> Consequence:
    if harm := consequence.harm:
        terms = tuple(term for term in harm.terms if term.kind in PUBLIC_WHEN_FOE_IS_HIT)
        harm = replace(harm, terms=terms, marked=min(harm.marked, 1), dropped=0, withheld=True)
    begun = tuple(replace(status, holds=0) for status in consequence.begun)
    return replace(consequence, shifts=(), begun=begun, harm=harm, stood=None)


def _with_hidden_terms_summed(harm: Harm | None) -> Harm | None:
    if not harm or not harm.terms:
        return harm
    public = tuple(term for term in harm.terms if term.kind in PUBLIC_WHEN_FOE_ATTACKS)
    return replace(harm, terms=(Term("from the blow", left(harm.terms) - left(public)), *public))

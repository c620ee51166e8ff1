"""What the players are shown of a card that holds a Foe's hidden figures."""

from dataclasses import replace

from rules.engine.claims import Claim
from rules.engine.differences import Consequence
from rules.engine.marking import left
from rules.engine.rolls import Roll
from rules.engine.strikes import Harm, Term, TermKind, Weapon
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
    working = replace(roll.working, lines=(), rolled=roll.working.total)
    strike = claim.strike and replace(
        claim.strike,
        amount=0,
        weapon=Weapon("", ""),
        eldritch=False,
        floored=False,
        blood_stain=0,
        ink_stain=0,
    )
    return replace(
        roll,
        claim=replace(claim, skill=None, stress=0, strike=strike),
        working=working,
        throws=(),
        damage=(),
        consequences=tuple(
            replace(each, harm=_with_hidden_terms_summed(each.harm))
            for each in consequences
            if each.scholar.key != roll.scholar.key
        ),
    )


def unveiled(standings: tuple[Standing, ...]) -> tuple[Standing, ...]:
    return tuple(each for each in standings if not each.veiled)


def veiled_blows(
    claim: Claim, consequences: tuple[Consequence, ...]
) -> tuple[Claim, tuple[Consequence, ...]]:
    """What a veiled target marked is withheld too, or its Armor would be a subtraction away."""
    strike = claim.strike
    for target in strike.targets if strike else ():
        strike = strike.answered(target.key, armor=()) if strike and target.veiled else strike
    withheld = tuple(_withheld(each) if each.veiled else each for each in consequences)
    return replace(claim, strike=strike), withheld


def _withheld(each: Consequence) -> Consequence:
    harm = each.harm and replace(
        each.harm,
        terms=tuple(term for term in each.harm.terms if term.kind in PUBLIC_WHEN_FOE_IS_HIT),
        marked=min(each.harm.marked, 1),
        dropped=0,
        withheld=True,
    )
    begun = tuple(replace(state, holds=0) for state in each.begun)
    return replace(each, shifts=(), begun=begun, harm=harm, stood=None)


def _with_hidden_terms_summed(harm: Harm | None) -> Harm | None:
    if not harm or not harm.terms:
        return harm
    public = tuple(term for term in harm.terms if term.kind in PUBLIC_WHEN_FOE_ATTACKS)
    return replace(harm, terms=(Term("from the blow", left(harm.terms) - left(public)), *public))

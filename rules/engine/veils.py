"""What the players are shown of a card that holds a Foe's hidden figures."""

from dataclasses import replace

from rules.engine.blows import ARMOR, FLOOR
from rules.engine.claims import Claim
from rules.engine.differences import Consequence
from rules.engine.marking import OVERFLOW, left
from rules.engine.rolls import Roll
from rules.engine.strikes import Harm, Term, Weapon
from rules.engine.tracks import Standing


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
            replace(each, harm=each.harm and _in_one_blow(each.harm, len(roll.damage)))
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
        terms=tuple(
            term for term in each.harm.terms if term.source not in (ARMOR, FLOOR, OVERFLOW)
        ),
        marked=min(each.harm.marked, 1),
        dropped=0,
        withheld=True,
    )
    begun = tuple(replace(state, holds=0) for state in each.begun)
    return replace(each, shifts=(), begun=begun, harm=harm, stood=None)


def _in_one_blow(harm: Harm, own_terms: int) -> Harm:
    own = (*harm.terms[:own_terms], *(each for each in harm.terms if each.source == FLOOR))
    rest = tuple(each for each in harm.terms[own_terms:] if each.source != FLOOR)
    return replace(harm, terms=(Term("from the blow", left(own)), *rest)) if harm.terms else harm

"""What the players are shown of a card that holds a Foe's hidden figures."""

from dataclasses import replace

from rules.engine.blows import FLOOR
from rules.engine.claims import Claim
from rules.engine.consequences import Consequence
from rules.engine.marking import left
from rules.engine.rolls import Roll
from rules.engine.strikes import Harm, Term, Weapon


def veiled_roll(roll: Roll) -> Roll:
    claim, consequences = veiled_blows(roll.claim, roll.consequences)
    if not claim.veiled:
        return replace(roll, claim=claim, consequences=consequences)
    # Any one die beside the total would give away the rest of the sum.
    working = replace(roll.working, lines=(), rolled=roll.working.total)
    strike = claim.strike and replace(
        claim.strike, amount=0, weapon=Weapon("", ""), eldritch=False, blood_stain=0, ink_stain=0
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


def veiled_blows(
    claim: Claim, consequences: tuple[Consequence, ...]
) -> tuple[Claim, tuple[Consequence, ...]]:
    """What a veiled target marked is withheld too, or its Armor would be a subtraction away."""
    if not (strike := claim.strike):
        return claim, consequences
    hidden = {each.key for each in strike.targets if each.veiled}
    for key in hidden:
        strike = strike.answered(key, armor=())
    return replace(claim, strike=strike), tuple(
        _withheld(each) if each.scholar.key in hidden else each for each in consequences
    )


def _withheld(each: Consequence) -> Consequence:
    harm = each.harm and replace(
        each.harm, terms=(), marked=min(each.harm.marked, 1), dropped=0, withheld=True
    )
    begun = tuple(replace(state, holds=0) for state in each.begun)
    return replace(each, key=each.key.partition("-")[0], shifts=(), begun=begun, harm=harm)


def _in_one_blow(harm: Harm, own_terms: int) -> Harm:
    own = (*harm.terms[:own_terms], *(each for each in harm.terms if each.source == FLOOR))
    rest = tuple(each for each in harm.terms[own_terms:] if each.source != FLOOR)
    return replace(harm, terms=(Term("Its blow", left(own)), *rest)) if harm.terms else harm

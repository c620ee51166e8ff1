"""Consequences and blows, in words."""

from dataclasses import dataclass

from rules.engine.claims import Claim
from rules.engine.consequences import Consequence
from rules.engine.rolls import Roll
from rules.engine.strikes import Blow, Owed, Strike, Target, Upshot
from rules.engine.tracks import worded


@dataclass(frozen=True)
class ToldBlow:
    blow: Blow
    result: str
    # What else came of it for the target.
    also: tuple[str, ...]
    # While it waits: what a hit would deal.
    threat: str
    defense: Roll | None

    @property
    def gist(self) -> str:
        return ", ".join((self.result, *self.also))


def moved_by(consequence: Consequence) -> str:
    words = [*worded(consequence.shifts), *(state.name for state in consequence.begun)]
    words += ["Aegis covers it"] * consequence.uses_aegis
    words += [consequence.last_slot.told] if consequence.last_slot else []
    return ", ".join((*words, *consequence.reminders))


def is_harm(consequence: Consequence) -> bool:
    return consequence.key.startswith("harm")


def told_blows(
    claim: Claim,
    blows: tuple[Blow, ...],
    consequences: tuple[Consequence, ...],
    defenses: tuple[Roll, ...] = (),
) -> tuple[ToldBlow, ...]:
    told = []
    for blow in blows:
        target = blow.target
        own = [each for each in consequences if is_harm(each) and each.scholar.key == target.key]
        also = [words for each in own for words in worded(each.shifts)]
        also += [blow.harm.condition] if blow.harm and blow.harm.condition else []
        also += ["a Resist (Flaw) waits"] * (Owed.RESIST in blow.owed())
        if blow.harm and blow.harm.lands:
            also.append(f"the strike lands: {target.fate}" if target.fate else "the strike lands")
        defense = next((each for each in defenses if each.scholar.key == target.key), None)
        threat = threat_to(target, claim) if blow.upshot is Upshot.WAITING else ""
        told.append(ToldBlow(blow, _result(blow), tuple(also), threat, defense))
    return tuple(told)


def damage_of(strike: Strike) -> str:
    dice = strike.weapon.dice if strike.weapon else ()
    return " + ".join((str(strike.amount), *(f"{die.source} d{die.sides}" for die in dice)))


def threat_to(target: Target, claim: Claim) -> str:
    assert claim.strike
    strike, armor = claim.strike, sum(term.amount for term in target.armor)
    dealt = damage_of(strike) if strike.amount or not claim.veiled else "Its damage"
    stains = {"Blood": strike.blood_stain, "Ink": strike.ink_stain}
    stain = [f"{amount} {what} Stain" for what, amount in stains.items() if amount]
    return ", and ".join((f"{dealt} − Armor {armor}" if target.armor else dealt, *stain))


def _result(blow: Blow) -> str:
    name = blow.target.name
    if blow.upshot is not Upshot.HIT:
        return {
            Upshot.MISSED: f"It misses {name}",
            Upshot.WAITING: f"{name} may Defend",
            Upshot.NEGATED: f"{name} turns it aside",
        }[blow.upshot]
    if blow.harm and blow.harm.withheld:
        return f"{name} marks {'Stress' if blow.marked else 'nothing'}"
    return f"{name} marks {blow.marked or 'nothing'}"

"""The text on a card for its consequences, its targets and a casting."""

from dataclasses import dataclass

from rules.engine.claims import Claim
from rules.engine.differences import Consequence, StepKind
from rules.engine.rolls import Roll
from rules.engine.strikes import Blow, Owed, Strike, Target, Upshot
from rules.engine.tracks import worded


@dataclass(frozen=True)
class ToldBlow:
    target_result: Blow
    result: str
    # What else came of it for the target.
    also: tuple[str, ...]
    # Until the target answers: what a hit would deal.
    threat: str
    defense: Roll | None

    @property
    def gist(self) -> str:
        return ", ".join((self.result, *self.also))


def moved_by(consequence: Consequence) -> str:
    words = [*worded(consequence.shifts), *(s.name for s in consequence.begun if s.cause)]
    if consequence.kind is StepKind.GIFT:
        words += [f"+{item.amount} to the next test" for item in consequence.banked]
    if consequence.uses_aegis:
        words.append("Aegis covers it")
    if consequence.last_slot:
        words.append(consequence.last_slot.last_slot_text)
    return ", ".join((*words, *consequence.reminders))


def is_harm(consequence: Consequence) -> bool:
    return consequence.kind is StepKind.HARM


def told_blows(
    claim: Claim,
    results: tuple[Blow, ...],
    consequences: tuple[Consequence, ...],
    defenses: tuple[Roll, ...] = (),
    critical: bool = False,
) -> tuple[ToldBlow, ...]:
    told = []
    for result in results:
        target = result.target
        own = [each for each in consequences if is_harm(each) and each.scholar.key == target.key]
        also = [words for each in own for words in worded(each.shifts)]
        if result.harm and result.harm.condition:
            also.append(result.harm.condition)
        if Owed.RESIST in result.owed():
            also.append("a Resist (Flaw) waits")
        if result.harm and result.harm.lands:
            also = [target.fate or "the Dean decides what it means", *also]
        defense = next((each for each in defenses if each.scholar.key == target.key), None)
        threat = _threat(target, claim, critical) if result.hit_status is Upshot.WAITING else ""
        told.append(ToldBlow(result, _result(result), tuple(also), threat, defense))
    return tuple(told)


def told_casting(roll: Roll) -> list[str]:
    if not (casting := roll.claim.casting):
        return []
    if roll.failed:
        return ["The Spell fizzles"]
    lines = []
    if roll.misspells:
        lines.append(f"Misspell: {casting.misspell or 'the Dean is to say what'}")
    if casting.glamour and casting.gains_glamour(roll.working.total):
        lines.append(f"Glam: it is also {casting.glamour}")
    return lines


def damage_of(strike: Strike) -> str:
    dice = strike.weapon.dice if strike.weapon else ()
    return " + ".join((str(strike.amount), *(f"{die.source} d{die.sides}" for die in dice)))


def _threat(target: Target, claim: Claim, critical: bool) -> str:
    assert claim.strike
    strike, armor = claim.strike, sum(term.amount for term in target.armor)
    dealt = damage_of(strike) if strike.amount or not claim.veiled else "its damage"
    less = ", less its Armor" if target.veiled and not target.armor else f" − Armor {armor}"
    stains = {"Blood": strike.blood_stain, "Ink": strike.ink_stain}
    stain = [f"{amount} {what} Stain" for what, amount in stains.items() if amount]
    floor = f", but at least {strike.amount}" if strike.floored else ""
    return ", and ".join((dealt if critical else f"{dealt}{less}{floor}", *stain))


def _result(result: Blow) -> str:
    name = result.target.name
    if result.hit_status is not Upshot.HIT:
        return {
            Upshot.MISSED: f"It misses {name}",
            Upshot.WAITING: f"{name} may Defend",
            Upshot.NEGATED: f"{name} turns it aside",
        }[result.hit_status]
    if not result.harm:
        return f"{name} is stained"
    if result.harm.lands:
        return f"The strike lands on {name}"
    if result.harm.withheld:
        return f"{name} marks {'Stress' if result.marked else 'nothing'}"
    return f"{name} marks {result.marked or 'nothing'}"

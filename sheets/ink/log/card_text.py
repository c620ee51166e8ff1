"""The text on a card for its consequences, its targets and a casting."""

from dataclasses import dataclass

from rules.engine.ink.character.tracks import describe_changes
from rules.engine.ink.combat.strikes import HitStatus, OwedAnswer, Strike, Target, TargetResult
from rules.engine.ink.rolls.consequence_diffs import Consequence, StepKind
from rules.engine.ink.rolls.roll import Roll
from rules.engine.ink.rolls.spec import RollSpec


@dataclass(frozen=True)
class TargetText:
    target_result: TargetResult
    result: str
    # What else came of it for the target.
    also: tuple[str, ...]
    # Until the target answers: what a hit would deal.
    threat: str
    defense: Roll | None

    @property
    def gist(self) -> str:
        return ", ".join((self.result, *self.also))


def describe_consequence(consequence: Consequence) -> str:
    words = [*describe_changes(consequence.shifts), *(s.name for s in consequence.begun if s.cause)]
    if consequence.kind is StepKind.GIFT:
        words += [f"+{item.amount} to the next test" for item in consequence.banked]
    if consequence.uses_aegis:
        words.append("Aegis covers it")
    if consequence.last_slot:
        words.append(consequence.last_slot.last_slot_text)
    return ", ".join((*words, *consequence.reminders))


def is_harm(consequence: Consequence) -> bool:
    return consequence.kind is StepKind.HARM


def describe_targets(
    spec: RollSpec,
    results: tuple[TargetResult, ...],
    consequences: tuple[Consequence, ...],
    defenses: tuple[Roll, ...] = (),
    critical: bool = False,
) -> tuple[TargetText, ...]:
    told = []
    for result in results:
        target = result.target
        own = [each for each in consequences if is_harm(each) and each.scholar.key == target.key]
        also = [words for each in own for words in describe_changes(each.shifts)]
        if result.harm and result.harm.condition:
            also.append(result.harm.condition)
        if OwedAnswer.RESIST in result.owed():
            also.append("a Resist (Flaw) waits")
        if result.harm and result.harm.lands:
            also = [target.fate or "the Dean decides what it means", *also]
        defense = next((each for each in defenses if each.scholar.key == target.key), None)
        threat = _threat(target, spec, critical) if result.hit_status is HitStatus.WAITING else ""
        told.append(TargetText(result, _result(result), tuple(also), threat, defense))
    return tuple(told)


def describe_casting(roll: Roll) -> list[str]:
    if not (casting := roll.spec.casting):
        return []
    if roll.failed:
        return ["The Spell fizzles"]
    lines = []
    if roll.misspells:
        lines.append(f"Misspell: {casting.misspell or 'the Dean is to say what'}")
    if casting.glamour and casting.gains_glamour(roll.breakdown.total):
        lines.append(f"Glam: it is also {casting.glamour}")
    return lines


def damage_formula(strike: Strike) -> str:
    dice = strike.weapon.dice if strike.weapon else ()
    return " + ".join((str(strike.amount), *(f"{die.source} d{die.sides}" for die in dice)))


def _threat(target: Target, spec: RollSpec, critical: bool) -> str:
    assert spec.strike
    strike, armor = spec.strike, sum(term.amount for term in target.armor)
    dealt = damage_formula(strike) if strike.amount or not spec.redacted else "its damage"
    less = ", less its Armor" if target.redacted and not target.armor else f" − Armor {armor}"
    stains = {"Blood": strike.blood_stain, "Ink": strike.ink_stain}
    stain = [f"{amount} {what} Stain" for what, amount in stains.items() if amount]
    floor = f", but at least {strike.amount}" if strike.floored else ""
    return ", and ".join((dealt if critical else f"{dealt}{less}{floor}", *stain))


def _result(result: TargetResult) -> str:
    name = result.target.name
    if result.hit_status is not HitStatus.HIT:
        return {
            HitStatus.MISSED: f"It misses {name}",
            HitStatus.WAITING: f"{name} may Defend",
            HitStatus.NEGATED: f"{name} turns it aside",
        }[result.hit_status]
    if not result.harm:
        return f"{name} is stained"
    if result.harm.lands:
        return f"The strike lands on {name}"
    if result.harm.withheld:
        return f"{name} marks {'Stress' if result.marked else 'nothing'}"
    return f"{name} marks {result.marked or 'nothing'}"

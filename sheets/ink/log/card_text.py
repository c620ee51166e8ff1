"""The text on a test’s or a Deal’s card: its title, outcomes and targets."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.ink.character.tracks import describe_changes
from rules.engine.ink.combat.direct_harm import DirectHarm
from rules.engine.ink.combat.strikes import (
    HitStatus,
    OwedAnswer,
    Strike,
    Target,
    TargetResult,
    fate_label,
)
from rules.engine.ink.rolls.consequence_diffs import Consequence, StepKind
from rules.engine.ink.rolls.help_and_advantage import HELP_BONUS
from rules.engine.ink.rolls.roll import Roll
from rules.engine.ink.rolls.spec import RollAnswer, RollSpec
from rules.engine.ink.rolls.special_rolls import MEANINGS
from rules.engine.named import Named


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


def roll_title(roll: Roll, targets: Sequence[Named]) -> str:
    name, spec = roll.scholar.name, roll.spec
    if spec.casting:
        title = f"{name} casts {spec.casting.name}"
        preposition = "at" if spec.strike else "on"
        return f"{title} {preposition} {join_names(targets)}" if targets else title
    if spec.strike:
        return f"{name} attacks {join_names(targets)}".strip()
    if spec.is_defense:
        return f"{name} Defends against {spec.against}"
    if spec.helps:
        return f"{name} helps {spec.helps.name}"
    if spec.wanted:
        return f"{name} reaches for {spec.wanted.name}"
    if spec.special_roll:
        return f"{name} tests {spec.special_roll.label}"
    if spec.skill:
        return f"{name} tests {spec.skill.name}"
    return f"{name} pushes" if spec.push else f"{name} tests with no Skill"


def describe_outcomes(roll: Roll, defenses: Sequence[Roll]) -> list[str]:
    spec, lines = roll.spec, []
    if spec.void:
        lines.append("The Attack was amended and no longer hits, so this costs nothing")
    if spec.answer is RollAnswer.MAKESHIFT:
        lines.append("Makes do, and gives up the Triumph")
    if spec.special_roll:
        lines.append(MEANINGS.get((spec.special_roll, roll.band), ""))
    if spec.helps:
        lines.append(f"+{HELP_BONUS[roll.breakdown.band]} to {spec.helps.name}’s test")
    if spec.casting and roll.failed:
        lines.append("The Spell fizzles")
    elif casting := spec.casting:
        if roll.misspells:
            lines.append(f"Misspell: {casting.misspell or 'the Dean is to say what'}")
        if casting.glamour and casting.gains_glamour(roll.breakdown.total):
            lines.append(f"Glam: it is also {casting.glamour}")
    lines += [_outcome(each, roll.scholar) for each in roll.consequences]
    voided = (each.scholar.name for each in defenses if each.spec.void)
    lines += [f"{name}’s Defense is not needed, and is taken back" for name in voided]
    if spec.answer is RollAnswer.LEAVE:
        lines.append("Does not buy it" if spec.wanted else "Leaves the Stain")
    return [line for line in lines if line]


def describe_deal_outcomes(deal: DirectHarm) -> list[str]:
    if deal.spec.void:
        return ["Taken back: the casting no longer Misspells"]
    others = (each for each in deal.consequences if each.kind is not StepKind.HARM)
    return [f"{_cause_with_name(each)}: {_changes(each)}" for each in others if _changes(each)]


def describe_targets(
    source: Roll | DirectHarm, defenses: Sequence[Roll] = ()
) -> tuple[TargetText, ...]:
    spec, critical = source.spec, isinstance(source, Roll) and source.is_critical
    harms = [each for each in source.consequences if each.kind is StepKind.HARM]
    texts = []
    for result in source.target_results:
        target = result.target
        own = [each for each in harms if each.scholar.key == target.key]
        also = [words for each in own for words in describe_changes(each.track_changes)]
        if result.harm and result.harm.condition:
            also.append(result.harm.condition)
        if OwedAnswer.RESIST in result.owed():
            also.append("a Resist (Flaw) waits")
        if result.harm and result.harm.lands:
            also = [fate_label(target.fate) or "the Dean decides what it means", *also]
        defense = next((each for each in defenses if each.scholar.key == target.key), None)
        threat = _threat(target, spec, critical) if result.hit_status is HitStatus.WAITING else ""
        texts.append(TargetText(result, _result(result), tuple(also), threat, defense))
    return tuple(texts)


def damage_formula(strike: Strike) -> str:
    dice = strike.weapon.dice if strike.weapon else ()
    return " + ".join((str(strike.amount), *(f"{die.source} d{die.sides}" for die in dice)))


def join_names(people: Sequence[Named]) -> str:
    names = [each.name for each in people]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def _outcome(consequence: Consequence, roller: Named) -> str:
    if consequence.kind in (StepKind.BONUS_SPENT, StepKind.HARM):
        return ""
    is_own, changes = consequence.scholar.key == roller.key, _changes(consequence)
    cause = consequence.cause if is_own else _cause_with_name(consequence)
    if consequence.kind is StepKind.ADDITIONAL_EFFECT:
        return f"Takes {cause} ({changes})" if changes else f"Takes {cause}"
    if consequence.kind is StepKind.SERENDIPITY:
        spent = consequence.track_changes[-1]
        return str(spent) if spent.after else f"The last Serendipity: Cursed ({changes})"
    return f"{cause}: {changes}" if changes else ""


def _cause_with_name(consequence: Consequence) -> str:
    given = consequence.statuses_added or consequence.kind in (StepKind.HEALING, StepKind.GIFT)
    return f"{consequence.cause} {'for' if given else 'from'} {consequence.scholar.name}"


def _changes(consequence: Consequence) -> str:
    words = [
        *describe_changes(consequence.track_changes),
        *(s.name for s in consequence.statuses_added if s.cause),
    ]
    if consequence.kind is StepKind.GIFT:
        words += [f"+{item.amount} to the next test" for item in consequence.banked]
    if consequence.uses_aegis:
        words.append("Aegis covers it")
    if consequence.last_slot:
        words.append(consequence.last_slot.last_slot_text)
    return ", ".join((*words, *consequence.reminders))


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

"""Runs a roll's steps, and records what each one changed as a Consequence."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from rules.engine.ink.abilities import abilities_of
from rules.engine.ink.character import tracks
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.mark_stress import StressResult
from rules.engine.ink.combat.strikes import Harm
from rules.engine.ink.rolls.consequence_diffs import (
    AllStats,
    Consequence,
    StepKind,
    clamped,
    for_character,
    replace_consequences,
    require_present,
)
from rules.engine.ink.rolls.spec import BonusKind


@dataclass(frozen=True)
class RollStep:
    # Includes the step's inputs, so that an equal key means the old result can be reused.
    key: str
    cause: str
    scholar: str
    apply: Callable[[CharacterStats], CharacterStats | StressResult]
    # Identifies the step when its key changes, as when harm is reduced or a price corrected.
    anchor: str = ""
    # True for a choice made after the roll. It starts from the character's stats at that time.
    late: bool = False
    kind: StepKind = StepKind.OTHER


@dataclass(frozen=True)
class AfterHarmStep:
    """A step that needs the Harm from an earlier step, whose key is `follows`."""

    key: str
    cause: str
    scholar: str
    follows: str
    apply: Callable[[CharacterStats, Harm], CharacterStats]
    kind: StepKind = StepKind.OTHER

    def after(self, harm: Harm) -> RollStep:
        def apply(stats: CharacterStats) -> CharacterStats:
            return self.apply(stats, harm)

        key = f"{self.key}-{harm.marked}-{harm.lands}"
        return RollStep(key, self.cause, self.scholar, apply, self.key, late=True, kind=self.kind)


def run_steps(
    party: AllStats,
    starting: Iterable[CharacterStats],
    done: tuple[Consequence, ...],
    steps: Iterable[RollStep | AfterHarmStep],
) -> tuple[Consequence, ...]:
    """Run `steps` in order, from `starting`: the characters' stats when the card was made.

    `party` is their stats now, which include the consequences already `done`. One of those
    is reused if its step is unchanged, and so are all the earlier ones for that character.
    """
    at_roll = {each.key: each for each in starting}
    places = {each.anchor or each.key: index for index, each in enumerate(done)}
    applied: dict[str, Consequence] = {}
    for step in steps:
        if isinstance(step, AfterHarmStep):
            step = step.after(applied[step.follows].harm or Harm((), 0))
        place = places.get(step.anchor or step.key)
        old = None if place is None else done[place]
        earlier_then = for_character(step.scholar, done[:place])
        earlier_now = for_character(step.scholar, applied.values())
        if old and old.key == step.key and earlier_then == earlier_now:
            applied[step.key] = old
            continue
        own = for_character(step.scholar, done)
        if old and old.at_roll:
            before = replace_consequences(old.at_roll, earlier_then, earlier_now)
        elif (step.late and not old) or step.scholar not in at_roll:
            before = replace_consequences(require_present(party, step.scholar), own, earlier_now)
        else:
            before = replace_consequences(at_roll[step.scholar], (), earlier_now)
        before = _without_spent_aegis(clamped(before), party, own)
        consequence = _consequence_of(step, before, as_stress_result(step.apply(before)))
        if step.late or (old and old.at_roll):
            consequence = replace(consequence, at_roll=before)
        applied[step.key] = consequence
    return tuple(applied.values())


def as_stress_result(result: CharacterStats | StressResult) -> StressResult:
    return result if isinstance(result, StressResult) else StressResult(result)


def reminders(before: CharacterStats, after: CharacterStats) -> tuple[str, ...]:
    return tuple(filter(None, (each.reminder(before, after) for each in abilities_of(after))))


def _without_spent_aegis(
    then: CharacterStats, party: AllStats, done: list[Consequence]
) -> CharacterStats:
    """T5: Aegis that has since covered something else cannot cover this as well."""
    spent_here = (item for each in done for item in each.bonuses_spent)
    left = (*party.get(then.key, then).bank, *spent_here)
    kept = (item for item in then.bank if item.kind is not BonusKind.AEGIS or item in left)
    return replace(then, bank=tuple(kept))


def _consequence_of(step: RollStep, before: CharacterStats, result: StressResult) -> Consequence:
    after = result.after
    return Consequence(
        step.key,
        step.cause,
        before.named,
        tracks.track_changes(before, after),
        banked=tuple(item for item in after.bank if item not in before.bank),
        bonuses_spent=tuple(item for item in before.bank if item not in after.bank),
        statuses_added=tuple(status for status in after.statuses if status not in before.statuses),
        harm=result.harm,
        last_slot=result.last_slot,
        reminders=reminders(before, after),
        redacted=before.redacted,
        anchor=step.anchor,
        kind=step.kind,
    )

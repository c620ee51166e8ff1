"""Runs a roll's steps, and records what each one changed as a Consequence."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from rules.engine import tracks
from rules.engine.abilities import held_by
from rules.engine.claims import Boon
from rules.engine.differences import Consequence, Standings, StepKind, carried, clamped, present
from rules.engine.marking import Marked
from rules.engine.strikes import Harm
from rules.engine.tracks import Standing


@dataclass(frozen=True)
class Step:
    # Includes the step's inputs, so that an equal key means the old result can be reused.
    key: str
    cause: str
    scholar: str
    apply: Callable[[Standing], Standing | Marked]
    # Identifies the step when its key changes, as when harm is reduced or a price corrected.
    anchor: str = ""
    # True for a choice made after the roll. It starts from the character's state at that time.
    late: bool = False
    kind: StepKind = StepKind.OTHER


@dataclass(frozen=True)
class Sequel:
    """A step that needs the Harm from an earlier step, whose key is `follows`."""

    key: str
    cause: str
    scholar: str
    follows: str
    apply: Callable[[Standing, Harm], Standing]
    kind: StepKind = StepKind.OTHER

    def after(self, harm: Harm) -> Step:
        key = f"{self.key}-{harm.marked}-{harm.lands}"
        return Step(
            key,
            self.cause,
            self.scholar,
            lambda state: self.apply(state, harm),
            anchor=self.key,
            late=True,
            kind=self.kind,
        )


def settle(
    party: Standings,
    stood: Iterable[Standing],
    done: tuple[Consequence, ...],
    steps: Iterable[Step | Sequel],
) -> tuple[Consequence, ...]:
    """Run `steps` in order, starting from `stood`: the characters' states when the card was made.

    `party` is their present state, which includes the consequences already `done`. One of those
    is reused if its step is unchanged, and so are all the earlier ones for that character.
    """
    at_roll = {each.key: each for each in stood}
    places = {each.anchor or each.key: index for index, each in enumerate(done)}
    applied: dict[str, Consequence] = {}
    for due in steps:
        step = due if isinstance(due, Step) else due.after(applied[due.follows].harm or Harm((), 0))
        place = places.get(step.anchor or step.key)
        old = None if place is None else done[place]
        earlier_then, earlier_now = (
            _for_same_character(step, done[:place]),
            _for_same_character(step, applied.values()),
        )
        if old and old.key == step.key and earlier_then == earlier_now:
            applied[step.key] = old
            continue
        if old and old.stood:
            before = carried(old.stood, earlier_then, earlier_now)
        elif (step.late and not old) or step.scholar not in at_roll:
            before = carried(
                present(party, step.scholar), _for_same_character(step, done), earlier_now
            )
        else:
            before = carried(at_roll[step.scholar], (), earlier_now)
        before = _without_spent_aegis(clamped(before), party, _for_same_character(step, done))
        consequence = _consequence_of(step, before, marked(step.apply(before)))
        if step.late or (old and old.stood):
            consequence = replace(consequence, stood=before)
        applied[step.key] = consequence
    return tuple(applied.values())


def marked(result: Standing | Marked) -> Marked:
    return result if isinstance(result, Marked) else Marked(result)


def reminders(before: Standing, after: Standing) -> tuple[str, ...]:
    return tuple(filter(None, (each.reminder(before, after) for each in held_by(after))))


def _for_same_character(step: Step, consequences: Iterable[Consequence]) -> list[Consequence]:
    return [each for each in consequences if each.scholar.key == step.scholar]


def _without_spent_aegis(then: Standing, party: Standings, done: Sequence[Consequence]) -> Standing:
    """T5: Aegis that has since covered something else cannot cover this as well."""
    left = (*party.get(then.key, then).bank, *(item for each in done for item in each.drawn))
    kept = (item for item in then.bank if item.boon is not Boon.AEGIS or item in left)
    return replace(then, bank=tuple(kept))


def _consequence_of(step: Step, before: Standing, result: Marked) -> Consequence:
    after = result.after
    return Consequence(
        step.key,
        step.cause,
        before.named,
        tracks.shifts(before, after),
        banked=tuple(item for item in after.bank if item not in before.bank),
        drawn=tuple(item for item in before.bank if item not in after.bank),
        begun=tuple(state for state in after.states if state not in before.states),
        harm=result.harm,
        last_slot=result.last_slot,
        reminders=reminders(before, after),
        veiled=before.veiled,
        anchor=step.anchor,
        kind=step.kind,
    )

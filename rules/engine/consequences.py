"""Works out a card's consequences, each from how things stood when it came about."""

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
    # It changes whenever the step would do something else.
    key: str
    cause: str
    scholar: str
    apply: Callable[[Standing], Standing | Marked]
    # Names the step across changes of key, as when a blow is eased or a price corrected.
    anchor: str = ""
    # A choice that can be made after the roll starts from how things stood when it was made.
    late: bool = False
    kind: StepKind = StepKind.OTHER


@dataclass(frozen=True)
class Sequel:
    """A step that reads what an earlier one's harm came to."""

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
    """What `steps` come to, in order, for those who `stood` so when the card was made.

    `party` is how they stand now, with the consequences already `done`. One of those is kept as
    it is if its step is unchanged, and so is all that came before it for that person.
    """
    then = {each.key: each for each in stood}
    places = {each.anchor or each.key: index for index, each in enumerate(done)}
    applied: dict[str, Consequence] = {}
    for due in steps:
        step = due if isinstance(due, Step) else due.after(applied[due.follows].harm or Harm((), 0))
        place = places.get(step.anchor or step.key)
        old = None if place is None else done[place]
        preceded, so_far = _own(step, done[:place]), _own(step, applied.values())
        if old and old.key == step.key and preceded == so_far:
            applied[step.key] = old
            continue
        if old and old.stood:
            before = carried(old.stood, preceded, so_far)
        elif (step.late and not old) or step.scholar not in then:
            before = carried(present(party, step.scholar), _own(step, done), so_far)
        else:
            before = carried(then[step.scholar], (), so_far)
        before = _without_spent_aegis(clamped(before), party, _own(step, done))
        consequence = _difference(step, before, marked(step.apply(before)))
        keeps = step.late or (old and old.stood)
        applied[step.key] = replace(consequence, stood=before) if keeps else consequence
    return tuple(applied.values())


def marked(result: Standing | Marked) -> Marked:
    return result if isinstance(result, Marked) else Marked(result)


def reminders(before: Standing, after: Standing) -> tuple[str, ...]:
    return tuple(filter(None, (each.reminder(before, after) for each in held_by(after))))


def _own(step: Step, consequences: Iterable[Consequence]) -> list[Consequence]:
    return [each for each in consequences if each.scholar.key == step.scholar]


def _without_spent_aegis(then: Standing, party: Standings, done: Sequence[Consequence]) -> Standing:
    """T5: Aegis that has since covered something else cannot cover this as well."""
    left = (*party.get(then.key, then).bank, *(item for each in done for item in each.drawn))
    kept = (item for item in then.bank if item.boon is not Boon.AEGIS or item in left)
    return replace(then, bank=tuple(kept))


def _difference(step: Step, before: Standing, result: Marked) -> Consequence:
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

"""Applies a test's consequences, and takes them back for an amendment."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.engine import bank, tracks
from rules.engine.abilities import held_by
from rules.engine.blood_and_ink import STAINS, at_depth, depth
from rules.engine.claims import Banked, Boon
from rules.engine.dice import Throw
from rules.engine.marking import Marked
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.engine.states import State
from rules.engine.strikes import Harm, Term
from rules.engine.switches import Switches
from rules.engine.tally import tallied, untallied
from rules.engine.tracks import Shift, Standing

Standings = Mapping[str, Standing]


@dataclass(frozen=True)
class Consequence:
    key: str
    cause: str
    scholar: Named
    shifts: tuple[Shift, ...] = ()
    banked: tuple[Banked, ...] = ()
    drawn: tuple[Banked, ...] = ()
    begun: tuple[State, ...] = ()
    harm: Harm | None = None
    last_slot: Term | None = None
    reminders: tuple[str, ...] = ()
    # Whether it befell a Foe whose figures are hidden.
    veiled: bool = False
    # Its step's anchor, and how they stood when that was first applied.
    anchor: str = ""
    stood: Standing | None = None

    @property
    def throws(self) -> tuple[Throw, ...]:
        terms = (self.last_slot, *(self.harm.terms if self.harm else ()))
        return tuple(term.thrown for term in terms if term and term.thrown)

    @property
    def moves_stress(self) -> bool:
        return any(shift.track == "stress" for shift in self.shifts)

    @property
    def uses_aegis(self) -> bool:
        return any(item.boon is Boon.AEGIS for item in self.drawn)


@dataclass(frozen=True)
class Step:
    key: str
    cause: str
    scholar: str
    apply: Callable[[Standing], Standing | Marked]
    # Whether it must be worked out again when the Stress marked before it changes.
    clears_stress: bool = False
    # A step that replaces one with the same anchor is worked out from how things stood then,
    # so that easing a blow cannot be changed by what has happened since.
    anchor: str = ""


@dataclass(frozen=True)
class Sequel:
    """A step that reads what an earlier one's harm came to."""

    key: str
    cause: str
    scholar: str
    follows: str
    apply: Callable[[Standing, Harm], Standing]

    @property
    def anchor(self) -> str:
        return self.key


def settle(
    party: Standings,
    done: tuple[Consequence, ...],
    steps: Sequence[Step | Sequel],
    switches: Switches,
) -> tuple[Standings, tuple[Consequence, ...]]:
    """Bring the party from the consequences already `done` to those that `steps` call for.

    Those that are still called for stand, so a cost is never charged twice. The rest are taken
    back as differences, which leaves alone whatever else has happened since.
    """
    now, wanted = dict(party), {step.key for step in steps}
    standing = {each.key: each for each in done if each.key in wanted}
    gone = [each for each in reversed(done) if each.key not in wanted]
    for consequence in gone:
        now[consequence.scholar.key] = _take_back(
            _seated(now, consequence.scholar.key), consequence
        )

    stress_moved = any(each.moves_stress for each in gone)
    anchored = {each.anchor: each for each in done if each.anchor}
    applied: dict[str, Consequence] = {}
    for step in steps:
        if stands := standing.get(step.key):
            if isinstance(step, Sequel):
                harm = applied[step.follows]
                stale = _upshot(harm) != _upshot(anchored.get(harm.anchor))
            else:
                stale = step.clears_stress and stress_moved
            if not stale:
                applied[step.key] = stands
                continue
            now[step.scholar] = _take_back(_seated(now, step.scholar), stands)
        present, earlier = _seated(now, step.scholar), anchored.get(step.anchor)
        before = earlier.stood if earlier and earlier.stood else present
        if isinstance(step, Sequel):
            result = marked(step.apply(before, applied[step.follows].harm or Harm((), 0)))
        else:
            result = marked(step.apply(before))
        applied[step.key] = consequence = _difference(step, before, result)
        if earlier:
            now[present.key] = _put_on(present, consequence, earlier, party[present.key])
        else:
            now[present.key] = result.after
        stress_moved |= consequence.moves_stress
    bounded = {key: _in_bounds(now[key], party[key], switches) for key in now}
    return bounded, tuple(applied.values())


def _upshot(consequence: Consequence | None) -> tuple[int, bool] | None:
    harm = consequence and consequence.harm
    return (harm.marked, harm.lands) if harm else None


def _put_on(scholar: Standing, new: Consequence, old: Consequence, was: Standing) -> Standing:
    """A bonus that has been used since the old one, or a state or tally that has ended, is over."""
    for shift in new.shifts:
        scholar = scholar.at(shift.track, scholar.value(shift.track) + shift.after - shift.before)
    for item in new.drawn:
        scholar = bank.withdraw(scholar, item.key)
    if all(item in was.bank for item in old.banked):
        for item in new.banked:
            scholar = bank.deposit(scholar, item)
    if all(state in was.states for state in old.begun):
        for state in new.begun:
            scholar = scholar.entering(state)
    if new.harm and old.harm and new.harm.source:
        counted = any(each.key == new.harm.source.key for each in was.tally)
        if counted or not old.harm.marked:
            scholar = tallied(scholar, new.harm)
    return scholar


def marked(result: Standing | Marked) -> Marked:
    return result if isinstance(result, Marked) else Marked(result)


def reminders(before: Standing, after: Standing) -> tuple[str, ...]:
    return tuple(filter(None, (each.reminder(before, after) for each in held_by(after))))


def _difference(step: Step | Sequel, before: Standing, result: Marked) -> Consequence:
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
        stood=before if step.anchor else None,
    )


def _seated(party: Standings, key: str) -> Standing:
    if key not in party:
        raise Refusal("Someone on this card has left the table.")
    return party[key]


def _take_back(scholar: Standing, consequence: Consequence) -> Standing:
    was = scholar
    for shift in consequence.shifts:
        scholar = scholar.at(shift.track, scholar.value(shift.track) - shift.after + shift.before)
    if scholar.hormetic < 0:
        # Those slots have lapsed by themselves since.
        return was
    for track in STAINS:
        if depth(scholar, track) != depth(was, track):
            scholar = at_depth(scholar, track, depth(scholar, track))
    for item in consequence.banked:
        scholar = bank.withdraw(scholar, item.key)
    for state in consequence.begun:
        scholar = scholar.leaving(state.key)
    if consequence.harm:
        scholar = untallied(scholar, consequence.harm)
    return replace(scholar, bank=consequence.drawn + scholar.bank)


def _in_bounds(scholar: Standing, was: Standing, switches: Switches) -> Standing:
    """Differences may overshoot, since the tracks have moved in the meantime."""
    if scholar == was:
        return was
    if scholar.upgrades < 0:
        raise Refusal(
            "That test’s Ink Stain is no longer there to take back: it may have gone into a "
            "Pigmentation. Undo that first, or have the Dean set the Stain."
        )
    if scholar.blood_marks < 0:
        scholar = at_depth(scholar, "blood_stain", 0)
    for name, track in tracks.TRACKS.items():
        scholar = scholar.at(name, min(max(scholar.value(name), track.least), scholar.most(name)))
    if scholar.cursed:
        return replace(
            scholar,
            stress=max(scholar.stress, min(was.stress, tracks.held_by_curse(was, switches))),
        )
    return scholar

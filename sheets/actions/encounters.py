"""Staging an encounter, beginning it, adding to it and ending it."""

from rules.engine.figures import Figures
from rules.engine.refusal import Refusal
from rules.engine.states import Ending, State
from rules.models import Card, Entry, Seat
from rules.recording import Recording, recording, require_dean
from sheets.actions.clocks import change_scene, next_scene
from sheets.actions.foes import ICON, free_names, make_foes, meet, without_number
from sheets.actions.turns import running
from sheets.fight import turn_order
from sheets.models import Encounter, Foe
from sheets.party import Party


def add_foes(
    seat: Seat, name: str, count: int = 1, figures: Figures | None = None, *, staged_in: str = ""
) -> list[Foe]:
    """Add Foes to the encounter `staged_in`, or else to the fight, starting one if need be."""
    with recording(seat) as entry:
        require_dean(seat)
        if staged_in:
            encounter = _find_staged(entry, staged_in)
            entry.depend_on(encounter)
            foes = make_foes(entry, encounter, name, count, figures)
            entry.sealed_note(f"Staged in {encounter.name}", _names(foes))
            return foes
        party = Party(entry.table)
        round_now, encounter = _current_round(party), party.encounter or entry.create(Encounter())
        foes = make_foes(entry, encounter, name, count, figures)
        _enter_fight(entry, party, encounter, foes, round_now)
        return foes


def stage(seat: Seat, name: str) -> Encounter:
    with recording(seat) as entry:
        require_dean(seat)
        entry.sealed_note(f"An encounter is staged: {name}")
        return entry.create(Encounter(name=name))


def discard(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        encounter = _find_staged(entry, uid)
        entry.set(encounter, removed=True)
        entry.sealed_note(f"{encounter.name} is discarded")


def reveal(seat: Seat, uid: str) -> None:
    """Start a staged encounter. If a fight is running already, the staged Foes join it."""
    with recording(seat) as entry:
        require_dean(seat)
        party, encounter = Party(entry.table), _find_staged(entry, uid)
        foes = list(Foe.objects.filter(encounter=encounter, removed=False))
        if not foes:
            raise Refusal("Give it a Foe first.")
        if party.encounter:
            entry.set(encounter, removed=True)
            _move_foes_into(entry, party.encounter, foes)
        _enter_fight(entry, party, party.encounter or encounter, foes, _current_round(party))


def end(seat: Seat) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        running(party)
        ended = change_scene(entry, party, entry.table.scene_name)
        return entry.note(ICON, "The encounter ends", *ended, undo=Entry.Undo.DEAN)


def _move_foes_into(entry: Recording, encounter: Encounter, foes: list[Foe]) -> None:
    present = Foe.objects.filter(encounter=encounter, removed=False).values_list("name", flat=True)
    taken = set(present)
    free = [free_names(encounter, without_number(foe, foe.name), len(foes)) for foe in foes]
    for foe, others in zip(foes, free, strict=True):
        names = (foe.name, *others)
        name = next(each for each in names if each not in taken)
        taken.add(name)
        entry.set(foe, encounter=encounter, name=name)


def _enter_fight(
    entry: Recording, party: Party, encounter: Encounter, foes: list[Foe], round_now: int
) -> None:
    meet(entry, foes)
    if party.encounter:
        entry.depend_on(encounter, field="stage")
        for foe in foes:
            entry.set(foe, turn={"encounter": encounter.uid, "round": round_now - 1})
        verb = "join" if len(foes) > 1 else "joins"
        entry.note(ICON, f"{_names(foes)} {verb} the fight", undo=Entry.Undo.DEAN)
        return
    # A fight counts as a new scene, for B7 and for abilities that work once an encounter.
    next_scene(entry, party)
    party.end_statuses(entry, lambda each: each.without_statuses(_is_left_over))
    entry.set(encounter, stage=Encounter.Stage.RUNNING.value, announced_at=entry.revision)
    entry.note(ICON, "A fight begins", encounter.name, _names(foes), undo=Entry.Undo.DEAN)


def _current_round(party: Party) -> int:
    return turn_order(party, party.encounter).round if party.encounter else 1


def _is_left_over(state: State) -> bool:
    """Whether an earlier fight caused this status. Those that a Scholar chose carry over."""
    return Ending.SCENE in state.ends and not (state.at_will or state.armor)


def _find_staged(entry: Recording, uid: str) -> Encounter:
    encounter = entry.find(Encounter, uid, "encounter")
    if encounter.stage != Encounter.Stage.STAGED:
        raise Refusal("That encounter has been revealed already.")
    return encounter


def _names(foes: list[Foe]) -> str:
    return ", ".join(foe.name for foe in foes)

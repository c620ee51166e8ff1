"""Staging an encounter, beginning it, adding to it and ending it."""

from rules.engine.ink.character.status_effects import Expiry, StatusEffect
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.log.search_index import name_key
from rules.models import Card, Seat, Undo
from sheets.ink.fights.display import turn_order
from sheets.ink.fights.foes import ICON, link_to_people, make_foes, unused_names, without_number
from sheets.ink.fights.pausing import close_encounter
from sheets.ink.fights.turns import running_encounter
from sheets.ink.party import Party
from sheets.ink.timekeeping.actions import clear_tallies, renew_scene
from sheets.models import Encounter, Foe


def add_foes(
    seat: Seat,
    name: str,
    count: int = 1,
    figures: Figures | None = None,
    *,
    staged_in: str = "",
    disguise: str = "",
) -> list[Foe]:
    """Add Foes to the encounter `staged_in`, or else to the fight, starting one if need be."""
    with recording(seat) as action:
        require_dean(seat)
        if staged_in:
            encounter = _find_staged(action, staged_in)
            action.depend_on(encounter)
            foes = make_foes(action, encounter, name, count, figures, disguise)
            action.sealed_note(f"Staged in {encounter.name}", _names(foes))
            return foes
        party = Party(action.table)
        round_now, encounter = _current_round(party), party.encounter or action.create(Encounter())
        foes = make_foes(action, encounter, name, count, figures, disguise)
        _enter_fight(action, party, encounter, foes, round_now)
        return foes


def stage_encounter(seat: Seat, name: str) -> Encounter:
    with recording(seat) as action:
        require_dean(seat)
        action.sealed_note(f"An encounter is staged: {name}")
        return action.create(Encounter(name=name))


def discard_encounter(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        encounter = _find_staged(action, uid)
        action.set(encounter, removed=True)
        action.sealed_note(f"{encounter.name} is discarded")


def reveal_encounter(seat: Seat, uid: str) -> None:
    """Start a staged encounter. If a fight is running already, the staged Foes join it."""
    with recording(seat) as action:
        require_dean(seat)
        party, encounter = Party(action.table), _find_staged(action, uid)
        foes = list(Foe.objects.filter(encounter=encounter, removed=False))
        if not foes:
            raise Refusal("Give it a Foe first.")
        if is_named_after_foe(encounter):
            # That Foe may have been renamed or disguised since.
            action.set(encounter, name="")
        if party.encounter:
            action.set(encounter, removed=True)
            _move_foes_into(action, party.encounter, foes)
        _enter_fight(action, party, party.encounter or encounter, foes, _current_round(party))


def is_named_after_foe(encounter: Encounter) -> bool:
    kinds = Foe.objects.filter(encounter=encounter).values_list("kind", flat=True)
    return name_key(encounter.name) in map(name_key, kinds)


def end_encounter(seat: Seat) -> Card:
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        encounter = running_encounter(party)
        ended = renew_scene(action, party, [*party.present, *(foe.uid for foe in party.foes)])
        close_encounter(action, encounter)
        return action.note(ICON, "The encounter ends", *ended, undo=Undo.DEAN)


def _move_foes_into(action: Recording, encounter: Encounter, foes: list[Foe]) -> None:
    present = Foe.objects.filter(encounter=encounter, removed=False).values_list("name", flat=True)
    taken = set(present)
    free = [unused_names(encounter, without_number(foe, foe.name), len(foes)) for foe in foes]
    for foe, others in zip(foes, free, strict=True):
        name = next(each for each in (foe.name, *others) if each not in taken)
        taken.add(name)
        action.set(foe, encounter=encounter, name=name)


def _enter_fight(
    action: Recording, party: Party, encounter: Encounter, foes: list[Foe], round_now: int
) -> None:
    link_to_people(action, foes)
    if party.encounter:
        action.depend_on(encounter, field="stage")
        for foe in foes:
            action.set(foe, turn={"encounter": encounter.uid, "round": round_now - 1})
        verb = "join" if len(foes) > 1 else "joins"
        action.note(ICON, f"{_names(foes)} {verb} the fight", undo=Undo.DEAN)
        return
    # A fight counts as a new scene, for B7 and for abilities that work once an encounter.
    clear_tallies(action, party, party.present)
    party.end_statuses(action, lambda each: each.without_statuses(_is_left_over), party.present)
    action.set(encounter, stage=Encounter.Stage.RUNNING.value, announced_at=action.revision)
    action.note(ICON, "A fight begins", encounter.name, _names(foes), undo=Undo.DEAN)


def _current_round(party: Party) -> int:
    return turn_order(party, party.encounter).round if party.encounter else 1


def _is_left_over(status: StatusEffect) -> bool:
    """Whether an earlier fight caused this status. What a Scholar chose or the Dean gave stays."""
    return Expiry.SCENE in status.ends and not (status.at_will or status.armor or status.condition)


def _find_staged(action: Recording, uid: str) -> Encounter:
    encounter = action.find(Encounter, uid, "encounter")
    if encounter.stage != Encounter.Stage.STAGED:
        raise Refusal("That encounter has been revealed already.")
    return encounter


def _names(foes: list[Foe]) -> str:
    return ", ".join(foe.name for foe in foes)

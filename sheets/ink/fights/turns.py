"""Beginning and ending turns in a fight, and marking the Scholars as Surprised."""

from rules.engine.ink.character.status_effects import Expiry
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.models import Card, Seat, Undo
from sheets.ink.fights.display import as_combatant, surprise_reminders, turn_order
from sheets.ink.party import Party
from sheets.models import Character, Encounter


def begin_turn(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        party = Party(action.table)
        character, encounter = _fighter(party, seat, uid), running_encounter(party)
        was = as_combatant(encounter, character)
        turn = {"round": was.round, "acted_at": was.acted_at, "picked_at": action.revision}
        action.set(character, turn={"encounter": encounter.uid, **turn})
        ended = party.end_statuses(action, lambda each: each.expire_statuses(Expiry.TURN, uid))
        _log(action, encounter, "; ".join((f"It is {character.name}’s turn", *ended)), uid)


def end_turn(seat: Seat, uid: str, seen: int | None = None) -> None:
    """`seen` is the fighter's `acted_at` on the tapped screen, so two taps end only one turn."""
    with recording(seat) as action:
        party = Party(action.table)
        character, encounter = _fighter(party, seat, uid), running_encounter(party)
        if seen not in (None, as_combatant(encounter, character).acted_at):
            raise AlreadyDone(None, f"{character.name}’s turn had just ended.")
        count_as_turn(action, party, character)
        _log(action, encounter, f"{character.name}’s turn ends", uid)


def set_surprise(seat: Seat, *, surprised: bool) -> None:
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        encounter = running_encounter(party)
        if encounter.surprised != surprised:
            action.set(encounter, surprised=surprised)
            title = f"The Scholars are {'' if surprised else 'not '}Surprised"
            reminders = surprise_reminders(party) if surprised else []
            opens = f"The {'Foes' if surprised else 'Scholars'} open"
            action.note("swords", title, opens, *reminders, undo=Undo.DEAN)


def count_as_turn(action: Recording, party: Party, character: Character) -> None:
    """If a fight is running, count this action as the character's turn."""
    if not (encounter := party.encounter) or not _is_on_screen(party, character):
        return
    action.depend_on(encounter, field="stage")
    turn = {"round": turn_order(party, encounter).round, "acted_at": action.revision}
    action.set(character, turn={"encounter": encounter.uid, **turn})
    party.end_statuses(action, lambda each: each.expire_statuses(Expiry.TURN, character.uid))
    if now := turn_order(party, encounter).now:
        party.end_statuses(action, lambda each: each.expire_statuses(Expiry.TURN, now.key))


def running_encounter(party: Party) -> Encounter:
    if not party.encounter:
        raise Refusal("The encounter is over.")
    return party.encounter


def _is_on_screen(party: Party, character: Character) -> bool:
    return character.uid in party.present or character in party.foes


def _fighter(party: Party, seat: Seat, uid: str) -> Character:
    character = party.acted_for_by(seat, uid)
    if party.encounter and not _is_on_screen(party, character):
        raise Refusal(f"{character.name} is not in this fight.")
    return character


def _log(action: Recording, encounter: Encounter, words: str, subject: str) -> None:
    """Turns are all logged on the encounter's first card, so that they do not flood the log."""
    card = Card.objects.get(table=action.table, position=encounter.announced_at)
    action.log(card, words, undo=Undo.AUTHOR, subject=subject)

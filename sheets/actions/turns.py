"""Beginning and ending turns in a fight, and marking the Scholars as Surprised."""

from rules.engine.refusal import Refusal
from rules.engine.states import Ending
from rules.models import Card, Entry, Seat
from rules.recording import AlreadyDone, Recording, recording, require_dean
from sheets.fight import fighter, surprise_reminders, turn_order
from sheets.models import Character, Encounter
from sheets.party import Party


def begin_turn(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        party = Party(entry.table)
        character, encounter = party.acted_for_by(seat, uid), running(party)
        was = fighter(encounter, character)
        turn = {"round": was.round, "acted_at": was.acted_at, "picked_at": entry.revision}
        entry.set(character, turn={"encounter": encounter.uid, **turn})
        ended = party.end_statuses(entry, lambda each: each.expire_statuses(Ending.TURN, uid))
        _log(entry, encounter, "; ".join((f"It is {character.name}’s turn", *ended)), uid)


def end_turn(seat: Seat, uid: str, seen: int | None = None) -> None:
    """`seen` is the fighter's `acted_at` on the tapped screen, so two taps end only one turn."""
    with recording(seat) as entry:
        party = Party(entry.table)
        character, encounter = party.acted_for_by(seat, uid), running(party)
        if seen not in (None, fighter(encounter, character).acted_at):
            raise AlreadyDone(None, f"{character.name}’s turn had just ended.")
        act(entry, party, character)
        _log(entry, encounter, f"{character.name}’s turn ends", uid)


def set_surprise(seat: Seat, *, surprised: bool) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        encounter = running(party)
        if encounter.surprised != surprised:
            entry.set(encounter, surprised=surprised)
            title = f"The Scholars are {'' if surprised else 'not '}Surprised"
            reminders = surprise_reminders(party) if surprised else []
            opens = f"The {'Foes' if surprised else 'Scholars'} open"
            entry.note("swords", title, opens, *reminders, undo=Entry.Undo.DEAN)


def act(entry: Recording, party: Party, character: Character) -> None:
    """If a fight is running, count this action as the character's turn."""
    if not (encounter := party.encounter):
        return
    entry.depend_on(encounter, field="stage")
    turn = {"round": turn_order(party, encounter).round, "acted_at": entry.revision}
    entry.set(character, turn={"encounter": encounter.uid, **turn})
    party.end_statuses(entry, lambda each: each.expire_statuses(Ending.TURN, character.uid))
    if now := turn_order(party, encounter).now:
        party.end_statuses(entry, lambda each: each.expire_statuses(Ending.TURN, now.key))


def running(party: Party) -> Encounter:
    if not party.encounter:
        raise Refusal("The encounter is over.")
    return party.encounter


def _log(entry: Recording, encounter: Encounter, words: str, subject: str) -> None:
    """Turns are all logged on the encounter's first card, so that they do not flood the log."""
    card = Card.objects.get(table=entry.table, position=encounter.announced_at)
    entry.log(card, words, undo=Entry.Undo.AUTHOR, subject=subject)

"""Making a sailor: picking from the four lists, and choosing the number (rule Z7)."""

from rules import packs
from rules.engine import salt
from rules.engine.dice import Dice
from rules.models import Card, Entry, Seat
from rules.recording import Recording, recording
from rules.seen import require_as_seen
from sheets.models import Pick, Sailor
from sheets.salt.crew import Crew

ICON = "anchor"


def sign_on(seat: Seat, name: str) -> Sailor:
    """A sailor made by the GM has no player until someone claims them."""
    with recording(seat) as entry:
        sailor = entry.create(Sailor(name=name, player=None if seat.is_dean else seat))
        for place, each in enumerate(packs.salt_pack_of(entry.table).lists):
            entry.create(Pick(sailor=sailor, place=place, title=each.title, question=each.question))
        entry.note(ICON, f"{name} signs on", undo=Entry.Undo.AUTHOR, subject=sailor.uid)
        return sailor


def pick(seat: Seat, uid: str, place: int, face: int) -> None:
    """Pick line `face` of list `place`. If the 4d6 were rolled, swap a matching die to it."""
    with recording(seat) as entry:
        sailor = Crew(entry.table).played_by(seat, uid)
        if sailor.list_dice:
            shared = salt.share(sailor.list_dice, place, face)
            moved = {at: die for at, die in enumerate(shared) if die != sailor.list_dice[at]}
            entry.set(sailor, list_dice=shared)
            _log(entry, sailor, _apply_faces(entry, sailor, moved | {place: face}))
        else:
            _log(entry, sailor, _apply_faces(entry, sailor, {place: face}))


def write_own(seat: Seat, uid: str, place: int, words: str) -> None:
    with recording(seat) as entry:
        sailor = Crew(entry.table).played_by(seat, uid)
        line = sailor.picks.all()[place]
        entry.set_from_form(line, text=words)
        if entry.has_changes:
            _log(entry, sailor, f"{line.title}: {words}")


def roll_for_lists(seat: Seat, uid: str, dice: Dice) -> None:
    with recording(seat) as entry:
        sailor = Crew(entry.table).played_by(seat, uid)
        faces = salt.roll_for_lists(dice)
        entry.set(sailor, list_dice=faces)
        _apply_faces(entry, sailor, dict(enumerate(faces)))
        _log(
            entry, sailor, f"4d6: {', '.join(map(str, faces))}{' (own dice)' if dice.typed else ''}"
        )


def put_dice_down(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        sailor = Crew(entry.table).played_by(seat, uid)
        if sailor.list_dice:
            entry.set(sailor, list_dice=[])
            _log(entry, sailor, "Picks freely")


def choose_number(seat: Seat, uid: str, number: int) -> None:
    with recording(seat) as entry:
        sailor = Crew(entry.table).played_by(seat, uid)
        if number == sailor.number:
            return
        require_as_seen(seat, sailor, "number", f"{sailor.name}’s number")
        if not seat.is_dean:
            picks = [each.text for each in sailor.picks.all()]
            salt.check_may_choose_number(picks, has_rolled=sailor.has_rolled)
        words = f"Number {sailor.number} → {number}" if sailor.number else f"Number {number}"
        entry.set(sailor, number=number)
        _log(entry, sailor, words)


def _apply_faces(entry: Recording, sailor: Sailor, faces: dict[int, int]) -> str:
    """Copy each list's line for its face onto the sheet. Return a log line of the changes."""
    lists, changed = packs.salt_pack_of(entry.table).lists, []
    for line in (each for each in sailor.picks.all() if each.place in faces):
        source = lists[line.place]
        text = source.faces[faces[line.place] - 1]
        if text and (line.title, line.text) != (source.title, text):
            changed.append(f"{source.title}: {text}")
        # A question that has been answered stays with its answer.
        question = line.question if line.answer else source.question
        entry.set(line, title=source.title, text=text, question=question)
    return " · ".join(changed)


def _log(entry: Recording, sailor: Sailor, words: str) -> None:
    """Until the sailor's first roll, choices are all logged on their first card."""
    if not (words or entry.has_changes):
        return
    if sailor.has_rolled:
        entry.depend_on(sailor)
        title = f"{sailor.name} changes"
        entry.note(ICON, title, words, undo=Entry.Undo.AUTHOR, subject=sailor.uid)
    else:
        first = Card.objects.filter(table=entry.table, subject=sailor.uid).earliest("position")
        entry.log(first, words or "Picks the same lines again", undo=Entry.Undo.AUTHOR)

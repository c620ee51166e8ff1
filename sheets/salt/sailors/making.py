"""Making a sailor: picking from the four lists, and choosing the number (rule Z7)."""

from rules.engine import salt
from rules.engine.dice import Dice
from rules.log.recording import Recording, recording
from rules.log.stale_taps import require_as_seen
from rules.models import Card, Seat, Undo
from rules.packs.salt.loading import salt_pack_of
from sheets.models.salt import Sailor, SailorPick
from sheets.salt.crew import Crew

ICON = "anchor"


def make_sailor(seat: Seat, name: str) -> Sailor:
    """A sailor made by the GM has no player until someone claims them."""
    with recording(seat) as action:
        sailor = action.create(Sailor(name=name, player=None if seat.is_dean else seat))
        for place, each in enumerate(salt_pack_of(action.table).lists):
            row = SailorPick(sailor=sailor, place=place, title=each.title, question=each.question)
            action.create(row)
        action.note(ICON, f"{name} signs on", undo=Undo.AUTHOR, subject=sailor.uid)
        return sailor


def pick(seat: Seat, uid: str, place: int, face: int) -> None:
    """Pick line `face` of list `place`. If the 4d6 were rolled, swap a matching die to it."""
    with recording(seat) as action:
        sailor = Crew(action.table).played_by(seat, uid)
        moved = {}
        if sailor.list_dice:
            dice = salt.assign_die_to_list(sailor.list_dice, place, face)
            moved = {at: die for at, die in enumerate(dice) if die != sailor.list_dice[at]}
            action.set(sailor, list_dice=dice)
        _log(action, sailor, _apply_faces(action, sailor, moved | {place: face}))


def write_own(seat: Seat, uid: str, place: int, words: str) -> None:
    with recording(seat) as action:
        sailor = Crew(action.table).played_by(seat, uid)
        line = sailor.picks.all()[place]
        action.set_from_form(line, text=words)
        if action.has_changes:
            _log(action, sailor, f"{line.title}: {words}")


def roll_for_lists(seat: Seat, uid: str, dice: Dice) -> None:
    with recording(seat) as action:
        sailor = Crew(action.table).played_by(seat, uid)
        faces = salt.roll_for_lists(dice)
        action.set(sailor, list_dice=faces)
        _apply_faces(action, sailor, dict(enumerate(faces)))
        shown = ", ".join(map(str, faces))
        _log(action, sailor, f"4d6: {shown} (own dice)" if dice.typed else f"4d6: {shown}")


def discard_list_dice(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        sailor = Crew(action.table).played_by(seat, uid)
        if sailor.list_dice:
            action.set(sailor, list_dice=[])
            _log(action, sailor, "Picks freely")


def choose_number(seat: Seat, uid: str, number: int) -> None:
    with recording(seat) as action:
        sailor = Crew(action.table).played_by(seat, uid)
        if number == sailor.number:
            return
        require_as_seen(seat, sailor, "number", f"{sailor.name}’s number")
        if not seat.is_dean:
            picks = [each.text for each in sailor.picks.all()]
            salt.check_may_choose_number(picks, has_rolled=sailor.has_rolled)
        words = f"Number {sailor.number} → {number}" if sailor.number else f"Number {number}"
        action.set(sailor, number=number)
        _log(action, sailor, words)


def _apply_faces(action: Recording, sailor: Sailor, faces: dict[int, int]) -> str:
    """Copy each list's line for its face onto the sheet. Return a log line of the changes."""
    lists, changed = salt_pack_of(action.table).lists, []
    for line in (each for each in sailor.picks.all() if each.place in faces):
        source = lists[line.place]
        text = source.faces[faces[line.place] - 1]
        if text and (line.title, line.text) != (source.title, text):
            changed.append(f"{source.title}: {text}")
        # Keep an answered question, even if the pack's has changed, so that the answer still fits.
        question = line.question if line.answer else source.question
        action.set(line, title=source.title, text=text, question=question)
    return " · ".join(changed)


def _log(action: Recording, sailor: Sailor, words: str) -> None:
    """Until the sailor's first roll, choices are all logged on their first card."""
    if not (words or action.has_changes):
        return
    if sailor.has_rolled:
        action.depend_on(sailor)
        title = f"{sailor.name} changes"
        action.note(ICON, title, words, undo=Undo.AUTHOR, subject=sailor.uid)
    else:
        first = Card.objects.filter(table=action.table, subject=sailor.uid).earliest("position")
        action.log(first, words or "Picks the same lines again", undo=Undo.AUTHOR)

"""Importing a character from another table. A player's import needs the Dean's approval."""

import json

from campaigns.files.characters import MOST_BYTES, Luggage, read_character, write_character
from campaigns.files.trying import try_pages
from campaigns.games import game_of
from campaigns.models import Arrival
from rules.engine.refusal import Refusal
from rules.models import Entry, Offer, Seat
from rules.recording import Recording, recording, require_dean

ADMIT = "admit"
ICON = "upload"
MOST_WAITING = 5


def bring(seat: Seat, data: bytes) -> str:
    """Admit the character, or ask the Dean to. Return a message that says which."""
    if len(data) > MOST_BYTES:
        raise Refusal("A character’s file is at most 1 MB.", "file")
    luggage = read_character(data, seat.table)
    with recording(seat) as entry:
        game_of(entry.table).declare(luggage)
        name, dean = name_of(luggage), entry.table.terms.dean
        if seat.is_dean:
            _admit(entry, luggage, None)
            return f"{name} has joined {entry.table.campaign.name}."
        waiting = names_waiting(seat)
        if name in waiting:
            raise Refusal(f"{name} is already waiting for the {dean}.", "file")
        if len(waiting) >= MOST_WAITING:
            raise Refusal(f"You already have {MOST_WAITING} waiting for the {dean}.", "file")
        content = write_character(entry.table, luggage, indent=None).decode()
        arrival = entry.create(Arrival(seat=seat, content=content))
        title = f"{seat.name} brings {name} from another table"
        card = entry.note(ICON, title, undo=Entry.Undo.AUTHOR)
        entry.create_offers(card, Offer.DEAN, kind=ADMIT, about=arrival.uid)
        return f"{name} is waiting for the {dean} of {entry.table.campaign.name}."


def decide(seat: Seat, uid: str, *, admit: bool) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        arrival = entry.find(Arrival, uid, "request")
        luggage = read_character(arrival.content.encode(), entry.table)
        entry.set(arrival, removed=True)
        entry.close_offers(uid)
        if admit:
            _admit(entry, luggage, arrival.seat)
        else:
            entry.note(ICON, f"{seat.title} turns {name_of(luggage)} away", undo=Entry.Undo.DEAN)


def names_waiting(seat: Seat) -> list[str]:
    waiting = Arrival.objects.filter(seat=seat, removed=False).values_list("content", flat=True)
    return [json.loads(content)["character"]["name"] for content in waiting]


def name_of(luggage: Luggage) -> str:
    return str(vars(luggage.character)["name"])


def _admit(entry: Recording, luggage: Luggage, player: Seat | None) -> None:
    game_of(entry.table).admit(entry, luggage, player)
    title, uid = f"{name_of(luggage)} comes from another table", luggage.character.uid
    played_by = f"Played by {player.name}" if player else ""
    entry.note(ICON, title, played_by, undo=Entry.Undo.DEAN, subject=uid)
    try_pages(entry.seat)

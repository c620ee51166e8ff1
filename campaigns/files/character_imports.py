"""Importing a character from another table. A player's import needs the Dean's approval."""

import json

from campaigns.files.characters import MAX_BYTES, read_character, write_character
from campaigns.files.records.fields import CharacterExport
from campaigns.files.trial_render import check_pages_render
from campaigns.games.interface import game_of
from campaigns.models import CharacterImportRequest
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.models import Offer, Seat, Undo

ADMIT = "admit"
ICON = "upload"
MAX_PENDING = 5


def import_character(seat: Seat, data: bytes) -> str:
    """Admit the character, or ask the Dean to. Return a message that says which."""
    if len(data) > MAX_BYTES:
        raise Refusal("A character’s file is at most 1 MB.", "file")
    exported = read_character(data, seat.table)
    with recording(seat) as action:
        game_of(action.table).check_and_describe(exported)
        name, dean = character_name(exported), action.table.terms.dean
        if seat.is_dean:
            _admit(action, exported, None)
            return f"{name} has joined {action.table.campaign.name}."
        waiting = pending_character_names(seat)
        if name in waiting:
            raise Refusal(f"{name} is already waiting for the {dean}.", "file")
        if len(waiting) >= MAX_PENDING:
            raise Refusal(f"You already have {MAX_PENDING} waiting for the {dean}.", "file")
        content = write_character(action.table, exported, indent=None).decode()
        request = action.create(CharacterImportRequest(seat=seat, content=content))
        title = f"{seat.name} brings {name} from another table"
        card = action.note(ICON, title, undo=Undo.AUTHOR)
        action.create_offers(card, Offer.DEAN, kind=ADMIT, about=request.uid)
        return f"{name} is waiting for the {dean} of {action.table.campaign.name}."


def answer_import_request(seat: Seat, uid: str, *, admit: bool) -> None:
    with recording(seat) as action:
        require_dean(seat)
        request = action.find(CharacterImportRequest, uid, "request")
        exported = read_character(request.content.encode(), action.table)
        action.set(request, removed=True)
        action.close_offers(uid)
        if admit:
            _admit(action, exported, request.seat)
        else:
            action.note(ICON, f"{seat.title} turns {character_name(exported)} away", undo=Undo.DEAN)


def pending_character_names(seat: Seat) -> list[str]:
    waiting = CharacterImportRequest.objects.filter(seat=seat, removed=False)
    return [json.loads(each.content)["character"]["name"] for each in waiting]


def character_name(exported: CharacterExport) -> str:
    return str(vars(exported.character)["name"])


def _admit(action: Recording, exported: CharacterExport, player: Seat | None) -> None:
    game_of(action.table).import_character(action, exported, player)
    name = character_name(exported)
    # A player's request has already said whose they are, and where from.
    title = f"{action.seat.title} admits {name}" if player else f"{name} comes from another table"
    action.note(ICON, title, undo=Undo.DEAN, subject=exported.character.uid)
    check_pages_render(action.seat)

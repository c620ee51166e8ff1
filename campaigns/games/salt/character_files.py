"""Exporting a sailor to a character file, and checking and importing one."""

from campaigns.files.records.fields import CharacterExport, ExportedBond
from rules.engine.refusal import Refusal
from rules.engine.salt import LISTS
from rules.log.recording import Recording
from rules.models import Seat
from sheets.models.people import Portrait
from sheets.models.salt import NOTES_LENGTH, Sailor, SailorPick
from sheets.salt.crew import Crew


def export_character(seat: Seat, uid: str) -> CharacterExport:
    sailor = Sailor.objects.filter(table=seat.table, uid=uid, removed=False).first()
    if not (sailor and sailor.is_playable_by(seat)):
        raise Refusal("That is not one of your sailors.")
    bonds = []
    for tie in Crew(seat.table).ties:
        if tie.sailor == sailor:
            words = f"{tie.question} {tie.answer}".strip()
            bonds.append(ExportedBond(other=tie.other.name, outward=True, words=words))
    portrait = Portrait.objects.filter(table=seat.table, uid=sailor.portrait).first()
    image = bytes(portrait.image) if portrait else None
    return CharacterExport(sailor, list(sailor.picks.all()), bonds, image)


def check_and_describe(exported: CharacterExport) -> list[str]:
    sailor, picks = _sailor_and_picks(exported)
    if sorted(each.place for each in picks) != list(range(LISTS)):
        raise Refusal(f"A sailor has one pick for each place from 0 to {LISTS - 1}.", "file")
    if len(_notes_with_ties(exported)) > NOTES_LENGTH:
        raise Refusal(f"With their ties, the notes are over {NOTES_LENGTH:,} characters.", "file")
    return [f"Number {sailor.number or 'not yet chosen'}", *(f"{p.title}: {p.text}" for p in picks)]


def import_character(action: Recording, exported: CharacterExport, player: Seat | None) -> None:
    sailor, picks = _sailor_and_picks(exported)
    sailor.notes, sailor.player = _notes_with_ties(exported), player
    if exported.portrait:
        sailor.portrait = action.create(Portrait(image=exported.portrait)).uid
    action.create(sailor)
    for pick in picks:
        pick.sailor = sailor
        action.create(pick)


def _notes_with_ties(exported: CharacterExport) -> str:
    """The sailors they are tied to are not imported, so the ties become notes."""
    ties = (f"A tie to {each.other}: {each.words}" for each in exported.bonds)
    return "\n\n".join(filter(None, (_sailor_and_picks(exported)[0].notes, *ties)))


def _sailor_and_picks(exported: CharacterExport) -> tuple[Sailor, list[SailorPick]]:
    assert isinstance(exported.character, Sailor)
    return exported.character, [each for each in exported.lines if isinstance(each, SailorPick)]

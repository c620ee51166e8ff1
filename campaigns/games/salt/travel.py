"""Exporting a sailor to a character file, and checking and importing one."""

from campaigns.files.characters import KeptBond, Luggage
from rules.engine.refusal import Refusal
from rules.engine.salt import LISTS
from rules.models import Seat
from rules.recording import Recording
from sheets.models import Pick, Sailor
from sheets.models.sailors import NOTES_LENGTH
from sheets.salt.crew import Crew


def luggage_of(seat: Seat, uid: str) -> Luggage:
    sailor = Sailor.objects.filter(table=seat.table, uid=uid, removed=False).first()
    if not (sailor and sailor.answers_to(seat)):
        raise Refusal("That is not one of your sailors.")
    bonds = [
        KeptBond(other=tie.other.name, outward=True, words=f"{tie.question} {tie.answer}".strip())
        for tie in Crew(seat.table).ties
        if tie.sailor == sailor
    ]
    return Luggage(sailor, list(sailor.picks.all()), bonds)


def declare(luggage: Luggage) -> list[str]:
    sailor, picks = _sailor_and_picks(luggage)
    if sorted(each.place for each in picks) != list(range(LISTS)):
        raise Refusal(f"A sailor has one pick for each place from 0 to {LISTS - 1}.", "file")
    if len(_notes_with_ties(luggage)) > NOTES_LENGTH:
        raise Refusal(f"With their ties, the notes are over {NOTES_LENGTH:,} characters.", "file")
    return [f"Number {sailor.number or 'not yet chosen'}", *(f"{p.title}: {p.text}" for p in picks)]


def admit(entry: Recording, luggage: Luggage, player: Seat | None) -> None:
    sailor, picks = _sailor_and_picks(luggage)
    sailor.notes, sailor.player = _notes_with_ties(luggage), player
    entry.create(sailor)
    for pick in picks:
        pick.sailor = sailor
        entry.create(pick)


def _notes_with_ties(luggage: Luggage) -> str:
    """The sailors they are tied to are not imported, so the ties become notes."""
    ties = (f"A tie to {each.other}: {each.words}" for each in luggage.bonds)
    return "\n\n".join(filter(None, (_sailor_and_picks(luggage)[0].notes, *ties)))


def _sailor_and_picks(luggage: Luggage) -> tuple[Sailor, list[Pick]]:
    assert isinstance(luggage.character, Sailor)
    return luggage.character, [each for each in luggage.lines if isinstance(each, Pick)]

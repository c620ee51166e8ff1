"""Making and removing ties between sailors (rule Z7)."""

from rules import packs
from rules.engine.refusal import Refusal
from rules.models import Entry, Seat
from rules.recording import Recording, recording
from sheets.models import Tie
from sheets.salt.crew import Crew


def tie(seat: Seat, uid: str, other_uid: str) -> Tie:
    with recording(seat) as entry:
        crew = Crew(entry.table)
        sailor, other = crew.played_by(seat, uid), crew.sailor(other_uid)
        if sailor == other or any((t.sailor, t.other) == (sailor, other) for t in crew.ties):
            raise Refusal(f"{sailor.name} cannot have another tie to {other.name}.")
        questions = packs.salt_pack_of(entry.table).questions
        question = questions[len(crew.ties) % len(questions)]
        entry.depend_on(sailor, other)
        made = entry.create(Tie(sailor=sailor, other=other, question=question))
        title = f"{sailor.name} has a tie to {other.name}"
        entry.note("link", title, undo=Entry.Undo.AUTHOR, subject=uid)
        return made


def another_question(seat: Seat, tie_uid: str) -> None:
    with recording(seat) as entry:
        found, questions = _own_tie(entry, tie_uid), packs.salt_pack_of(entry.table).questions
        if found.answer:
            raise Refusal("That question has its answer. Clear the answer to have another.")
        after = questions.index(found.question) + 1 if found.question in questions else 0
        entry.touch(found, question=questions[after % len(questions)])


def cut_tie(seat: Seat, tie_uid: str) -> None:
    with recording(seat) as entry:
        found = _own_tie(entry, tie_uid)
        entry.set(found, removed=True)
        title = f"{found.sailor.name}’s tie to {found.other.name} is cut"
        entry.note("link", title, undo=Entry.Undo.AUTHOR, subject=found.sailor.uid)


def _own_tie(entry: Recording, uid: str) -> Tie:
    found = entry.find(Tie, uid, "tie")
    Crew(entry.table).played_by(entry.seat, found.sailor.uid)
    return found

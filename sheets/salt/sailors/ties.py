"""Making and removing ties between sailors (rule Z7)."""

from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording
from rules.models import Seat, Undo
from rules.packs.salt.loading import salt_pack_of
from sheets.models.salt import Tie
from sheets.salt.crew import Crew


def make_tie(seat: Seat, uid: str, other_uid: str) -> Tie:
    with recording(seat) as action:
        crew = Crew(action.table)
        sailor, other = crew.played_by(seat, uid), crew.sailor(other_uid)
        if sailor == other or any((t.sailor, t.other) == (sailor, other) for t in crew.ties):
            raise Refusal(f"{sailor.name} cannot have another tie to {other.name}.")
        questions = salt_pack_of(action.table).questions
        question = questions[len(crew.ties) % len(questions)]
        action.depend_on(sailor, other)
        tie = action.create(Tie(sailor=sailor, other=other, question=question))
        title = f"{sailor.name} has a tie to {other.name}"
        action.note("link", title, undo=Undo.AUTHOR, subject=uid)
        return tie


def another_question(seat: Seat, tie_uid: str) -> None:
    with recording(seat) as action:
        tie, questions = _own_tie(action, tie_uid), salt_pack_of(action.table).questions
        if tie.answer:
            raise Refusal("That question has its answer. Clear the answer to have another.")
        after = questions.index(tie.question) + 1 if tie.question in questions else 0
        action.touch(tie, question=questions[after % len(questions)])


def remove_tie(seat: Seat, tie_uid: str) -> None:
    with recording(seat) as action:
        tie = _own_tie(action, tie_uid)
        action.set(tie, removed=True)
        title = f"{tie.sailor.name}’s tie to {tie.other.name} is cut"
        action.note("link", title, undo=Undo.AUTHOR, subject=tie.sailor.uid)


def _own_tie(action: Recording, uid: str) -> Tie:
    tie = action.find(Tie, uid, "tie")
    Crew(action.table).played_by(action.seat, tie.sailor.uid)
    return tie

"""What the learner can ask of the lesson: to go on, and to resume it."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.lesson.dean import answer_what_waits, dean_of, play_beat, say
from campaigns.lesson.outcomes import progress_of
from campaigns.lesson.script import Line, script
from campaigns.lesson.starting import make_ready_made
from campaigns.models.lesson import Lesson
from campaigns.x_card.actions import lift_x_card
from rules.db.transactions import write_transaction
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Seat, Table
from sheets.ink.party import Party
from sheets.ink.roster.actions import recall_scholar
from sheets.models import Scholar


def go_on(seat: Seat, seen_beat: str, choice: int = 0) -> None:
    """Leave the beat that the learner saw. All the Dean's moves happen, or none does."""
    with _locked(seat) as (lesson, dean):
        if lesson.beat != seen_beat:
            raise AlreadyDone(None)
        if dean.table.paused:
            raise Refusal("The X-card has paused the lesson.")
        beat, party = script().beats[lesson.beat], Party(dean.table)
        party.scholar(lesson.scholar)
        if beat.task:
            if not (outcome := progress_of(lesson, beat.task.kind, party).outcome):
                raise Refusal("The story is waiting for your roll.")
            say(dean, Line(text=beat.results[outcome].line))
            next_beat = beat.results[outcome].to
        elif choice < len(beat.choices):
            next_beat = beat.choices[choice].to
        else:
            raise Refusal("That is not one of the choices.")
        answer_what_waits(dean)
        play_beat(dean, lesson, next_beat)


def resume(seat: Seat) -> str:
    """Lift the X-card, and bring back a Scholar who has left. Return the Scholar's uid."""
    with _locked(seat) as (lesson, dean):
        if dean.table.paused:
            lift_x_card(dean)
        scholar = Scholar.objects.get(table=dean.table, uid=lesson.scholar)
        if scholar.removed:
            ready_made = script().ready_made(lesson.ready_made)
            lesson.scholar = make_ready_made(seat, ready_made, scholar.name)
            lesson.save()
        elif scholar.fate:
            recall_scholar(dean, scholar.uid)
        return lesson.scholar


@contextmanager
def _locked(seat: Seat) -> Iterator[tuple[Lesson, Seat]]:
    with write_transaction():
        table = Table.objects.select_for_update().get(pk=seat.table_id)
        if not (lesson := Lesson.objects.filter(table=table).first()):
            raise Refusal("This table is not a lesson.")
        yield lesson, dean_of(table)

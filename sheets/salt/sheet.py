"""What a Seat may see of a sailor: everything but another player's notes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.engine.named import Named
from rules.models import Offer, Rival, Seat
from rules.prose import Prose, prose
from sheets.models import Sailor
from sheets.salt.crew import Crew
from sheets.salt.planning import calls_on


@dataclass(frozen=True)
class Line:
    title: str
    text: str
    question: str
    answer: Prose


@dataclass(frozen=True)
class TieLine:
    uid: str
    other: str
    question: str
    answer: Prose


@dataclass(frozen=True)
class Shipmate:
    """A sailor as the crew list shows them."""

    uid: str
    name: str
    number: int | None
    picks: tuple[str, ...]
    helpers: tuple[Named, ...]
    held: bool
    player: Named | None
    # The uid of the first call that they have yet to answer.
    call: str


@dataclass(frozen=True)
class Sheet:
    uid: str
    name: Prose
    number: int | None
    fate: str
    lines: tuple[Line, ...]
    ties: tuple[TieLine, ...]
    # `untied`: sailors to whom they have no tie yet. `tied_by`: other sailors' ties to them.
    untied: tuple[Named, ...]
    tied_by: tuple[TieLine, ...]
    notes: Prose | None
    notes_folded: bool
    may_change_number: bool


def shipmate(
    seat: Seat, crew: Crew, sailor: Sailor, seats: Mapping[int, Seat], waiting: Iterable[Offer]
) -> Shipmate:
    player = seats.get(sailor.player_id or 0)
    return Shipmate(
        sailor.uid,
        sailor.name,
        sailor.number,
        tuple(each.text for each in sailor.picks.all() if each.text),
        crew.helpers_of(sailor),
        sailor.is_held_by(seat),
        Named(player.uid, player.name) if player else None,
        next((each.card.uid for each in calls_on(sailor, waiting)), ""),
    )


def sheet_for(seat: Seat, crew: Crew, sailor: Sailor, rivals: Iterable[Rival] = ()) -> Sheet:
    own = sailor.is_playable_by(seat)
    rivals = tuple(rivals) if own else ()
    ties = [each for each in crew.ties if each.sailor == sailor]
    return Sheet(
        sailor.uid,
        prose(sailor, "name", rivals),
        sailor.number,
        sailor.get_fate_display(),
        tuple(
            Line(each.title, each.text, each.question, prose(each, "answer", rivals))
            for each in sailor.picks.all()
        ),
        tuple(TieLine(t.uid, t.other.name, t.question, prose(t, "answer", rivals)) for t in ties),
        tuple(each.named for each in crew if each not in (sailor, *(t.other for t in ties))),
        tuple(
            TieLine(t.uid, t.sailor.name, t.question, prose(t, "answer", ()))
            for t in crew.ties
            if t.other == sailor
        ),
        prose(sailor, "notes", rivals) if own else None,
        seat.oversees(sailor.player_id),
        own and (seat.is_dean or not sailor.has_rolled),
    )

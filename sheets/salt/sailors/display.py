"""What a Seat may see of a sailor: everything but another player's notes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.engine.named import Named
from rules.models import EditConflict, Offer, Seat
from rules.text.display import AutosavedText, autosaved_text
from sheets.models.salt import Sailor, Tie
from sheets.salt.crew import Crew
from sheets.salt.rolling.planning import calls_on


@dataclass(frozen=True)
class PickLine:
    title: str
    text: str
    question: str
    answer: AutosavedText


@dataclass(frozen=True)
class TieLine:
    uid: str
    other: str
    question: str
    answer: AutosavedText


@dataclass(frozen=True)
class SailorSummary:
    """A sailor as the crew list shows them."""

    uid: str
    name: str
    number: int | None
    picks: tuple[str, ...]
    helpers: tuple[Named, ...]
    conditions: tuple[str, ...]
    held: bool
    player: Named | None
    # The uid of the first call that they have yet to answer.
    call: str


@dataclass(frozen=True)
class SailorSheet:
    uid: str
    name: AutosavedText
    number: int | None
    fate: str
    lines: tuple[PickLine, ...]
    ties: tuple[TieLine, ...]
    # `untied`: sailors to whom they have no tie yet. `tied_by`: other sailors' ties to them.
    untied: tuple[Named, ...]
    tied_by: tuple[TieLine, ...]
    notes: AutosavedText | None
    notes_folded: bool
    may_change_number: bool


def sailor_summary(
    seat: Seat, crew: Crew, sailor: Sailor, seats: Mapping[int, Seat], waiting: Iterable[Offer]
) -> SailorSummary:
    player = seats.get(sailor.player_id or 0)
    return SailorSummary(
        sailor.uid,
        sailor.name,
        sailor.number,
        tuple(each.text for each in sailor.picks.all() if each.text),
        crew.helpers_of(sailor),
        tuple(sorted(sailor.conditions)),
        sailor.is_held_by(seat),
        Named(player.uid, player.name) if player else None,
        next((each.card.uid for each in calls_on(sailor, waiting)), ""),
    )


def sheet_for(
    seat: Seat, crew: Crew, sailor: Sailor, conflicts: Iterable[EditConflict] = ()
) -> SailorSheet:
    own = sailor.is_playable_by(seat)
    conflicts = tuple(conflicts) if own else ()
    ties = [each for each in crew.ties if each.sailor == sailor]
    return SailorSheet(
        sailor.uid,
        autosaved_text(sailor, "name", conflicts),
        sailor.number,
        sailor.get_fate_display(),
        tuple(
            PickLine(row.title, row.text, row.question, autosaved_text(row, "answer", conflicts))
            for row in sailor.picks.all()
        ),
        tuple(_tie_line(tie, tie.other, conflicts) for tie in ties),
        tuple(each.named for each in crew if each not in (sailor, *(tie.other for tie in ties))),
        tuple(_tie_line(tie, tie.sailor, ()) for tie in crew.ties if tie.other == sailor),
        autosaved_text(sailor, "notes", conflicts) if own else None,
        seat.oversees(sailor.player_id),
        own and (seat.is_dean or not sailor.has_rolled),
    )


def _tie_line(tie: Tie, other: Sailor, conflicts: Iterable[EditConflict]) -> TieLine:
    return TieLine(tie.uid, other.name, tie.question, autosaved_text(tie, "answer", conflicts))

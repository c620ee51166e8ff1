"""What a Seat may see of a Scholar. A new field stays hidden until it is copied out here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.engine.pool import background_bonus
from rules.engine.tracks import Standing
from rules.models import Rival, Row, Seat
from sheets.models import Scholar
from sheets.party import load_traits


@dataclass(frozen=True)
class Prose:
    row: str
    field: str
    text: str
    # Each overwritten text, with its uid.
    rivals: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Companion:
    """What the whole table sees of a Scholar."""

    uid: str
    name: str
    stress: int
    max_stress: int
    held: bool


@dataclass(frozen=True)
class Summary:
    """A Scholar on the Dean's Table."""

    standing: Standing
    background: str
    player: str
    borrower: str
    # The uid of the Seat whose presence matters tonight.
    seat: str


@dataclass(frozen=True)
class SkillLine:
    uid: str
    name: Prose
    die: int
    tags: tuple[str, ...]


@dataclass(frozen=True)
class FlawLine:
    uid: str
    name: Prose
    note: Prose


@dataclass(frozen=True)
class Sheet:
    standing: Standing
    name: Prose
    concept: Prose
    background: Prose
    background_feature: Prose
    notes: Prose | None
    bonus: int
    skills: tuple[SkillLine, ...]
    flaws: tuple[FlawLine, ...]


def companion(seat: Seat, scholar: Scholar) -> Companion:
    held = scholar.is_held_by(seat)
    return Companion(scholar.uid, scholar.name, scholar.stress, scholar.max_stress, held)


def summary(scholar: Scholar, standing: Standing, seats: Mapping[int, Seat]) -> Summary:
    """`seats` holds those still at the table, by primary key."""
    player, borrower = (seats.get(pk or 0) for pk in (scholar.player_id, scholar.borrower_id))
    holder = borrower or player
    return Summary(
        standing,
        scholar.background,
        player.name if player else "",
        borrower.name if borrower else "",
        holder.uid if holder else "",
    )


def prose(row: Row, field: str, rivals: Iterable[Rival]) -> Prose:
    kept = (rival for rival in rivals if (rival.row, rival.field) == (row.uid, field))
    return Prose(row.uid, field, getattr(row, field), tuple((r.uid, r.text) for r in kept))


def sheet_for(seat: Seat, scholar: Scholar, rivals: list[Rival]) -> Sheet | None:
    if not scholar.answers_to(seat):
        return None
    load_traits(scholar)
    return Sheet(
        standing=scholar.standing,
        bonus=background_bonus(scholar.blood_marks),
        skills=tuple(
            SkillLine(skill.uid, prose(skill, "name", rivals), skill.die, tuple(skill.tags))
            for skill in scholar.skills.all()
        ),
        flaws=tuple(
            FlawLine(flaw.uid, prose(flaw, "name", rivals), prose(flaw, "note", rivals))
            for flaw in scholar.flaws.all()
        ),
        notes=prose(scholar, "notes", rivals) if scholar.confides_in(seat) else None,
        **{field: prose(scholar, field, rivals) for field in Scholar.prose if field != "notes"},
    )

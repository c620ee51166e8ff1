"""Writing on a sheet: Skills, Flaws and words."""

from rules.actions import prose
from rules.engine.claims import Tag, tagged
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Rival, Row, Seat
from rules.recording import Recording, recording
from sheets.cards import storytellers
from sheets.models import Flaw, Scholar, Skill, Trait
from sheets.party import Party

MOST_TRAITS = 30


def add_skill(
    seat: Seat, scholar_uid: str, name: str, die: int = 4, tags: tuple[Tag, ...] = ()
) -> Skill:
    skill = Skill(name=name, die=die, tags=list(tagged(set(tags))))
    _add(seat, scholar_uid, skill)
    return skill


def add_flaw(seat: Seat, scholar_uid: str, name: str, note: str = "") -> Flaw:
    flaw = Flaw(name=name, note=note)
    _add(seat, scholar_uid, flaw)
    return flaw


def change_skill(seat: Seat, skill_uid: str, die: int, tags: tuple[Tag, ...]) -> None:
    with recording(seat) as entry:
        skill = entry.find(Skill, skill_uid, "Skill")
        scholar = Party(entry.table).played_by(seat, skill.scholar.uid)
        names = [tag.value for tag in tagged(set(tags))]
        details = [
            f"d{skill.die} → d{die}" if die != skill.die else "",
            f"Tags: {', '.join(names) or 'none'}" if names != skill.tags else "",
        ]
        if any(details):
            entry.set(skill, die=die, tags=names)
            _note(entry, scholar, f"{scholar.name}’s {skill.name} changes", *details)


def remove_trait(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        trait = _row(entry, uid)
        if not isinstance(trait, Trait):
            raise Refusal("That is no longer on the sheet.")
        entry.set(trait, removed=True)
        title = f"{trait.scholar.name} loses a {type(trait).__name__}"
        _note(entry, trait.scholar, title, trait.name)


def rewrite(seat: Seat, uid: str, field: str, text: str, *, seen: str) -> str:
    with recording(seat) as entry:
        return prose.rewrite(entry, _row(entry, uid, field), field, text, seen=seen)


def settle_rival(seat: Seat, rival_uid: str, *, keep: bool) -> None:
    with recording(seat) as entry:
        rival = entry.find(Rival, rival_uid, "text")
        prose.settle(entry, _row(entry, rival.row, rival.field), rival, keep=keep)


def _add(seat: Seat, scholar_uid: str, trait: Trait) -> None:
    kind = type(trait)
    with recording(seat) as entry:
        trait.scholar = scholar = Party(entry.table).played_by(seat, scholar_uid)
        if kind.objects.filter(scholar=scholar, removed=False).count() >= MOST_TRAITS:
            raise Refusal(f"A sheet holds at most {MOST_TRAITS} {kind.__name__}s.", "name")
        entry.make(trait)
        entry.use(scholar)
        _note(entry, scholar, f"{scholar.name} gains a {kind.__name__}", trait.name)


def _note(entry: Recording, scholar: Scholar, title: str, *details: str) -> None:
    entry.note("feather", title, *details, undo=Entry.Undo.AUTHOR, subject=scholar.uid)


def _row(entry: Recording, uid: str, field: str = "") -> Row:
    """The Scholar, Skill, Flaw or card with this uid, if the Seat may write on it."""
    seat, party = entry.seat, Party(entry.table)
    if (scholar := party.get(uid)) and (field != "notes" or scholar.confides_in(seat)):
        return party.played_by(seat, uid)
    for model in (Skill, Flaw, Card):
        row: Row | None = model.objects.filter(table=entry.table, uid=uid, removed=False).first()
        if isinstance(row, Trait):
            row.scholar = party.played_by(seat, row.scholar.uid)
            return row
        if isinstance(row, Card) and storytellers(row) & party.plays(seat):
            return row
    raise Refusal("That is no longer yours to write on.")

"""Exporting a Scholar to a character file, and checking and importing one."""

from campaigns.files.characters import KeptBond, Luggage
from rules.engine.abilities import ABILITIES
from rules.engine.refusal import Refusal
from rules.engine.tracks import SHOWN_TRACKS
from rules.models import Row, Seat
from rules.recording import Recording
from sheets.models import Advance, Debt, Flaw, Item, Person, Portrait, Scholar, Skill, Spell, Talent
from sheets.party import debts_at, person_called
from sheets.powers import terms_of

LINES: tuple[type[Row], ...] = (Skill, Flaw, Talent, Item, Spell, Advance)
CAUSE_LENGTH = 200
_Described = Skill | Talent | Spell | Flaw | Item
_HEADINGS: dict[type[_Described], str]
_HEADINGS = {Skill: "Skills", Talent: "Talents", Spell: "Spells", Flaw: "Flaws", Item: "Items"}


def luggage_of(seat: Seat, uid: str) -> Luggage:
    scholar = Scholar.objects.filter(table=seat.table, uid=uid, removed=False).first()
    if not (scholar and scholar.confides_in(seat)):
        raise Refusal("That is not one of your Scholars.")
    lines = [row for model in LINES for row in model.objects.filter(scholar=scholar, removed=False)]
    bonds = []
    for debt in debts_at(seat.table):
        if scholar in debt.scholars:
            owes = debt.debtor == scholar
            other = debt.creditor if owes else debt.debtor
            bonds.append(KeptBond(other=other.name, outward=owes, words=debt.cause))
    portrait = Portrait.objects.filter(table=seat.table, uid=scholar.portrait).first()
    return Luggage(scholar, lines, bonds, bytes(portrait.image) if portrait else None)


def declare(luggage: Luggage) -> list[str]:
    scholar = luggage.character
    assert isinstance(scholar, Scholar)
    _check(scholar, luggage)
    # A Token stays with its table, so it is not in the file.
    tracks = (
        f"{track.label} {getattr(scholar, name)}"
        for name, track in SHOWN_TRACKS.items()
        if name != "token"
    )
    lines = [scholar.about, scholar.concept, " · ".join(tracks)]
    for model, heading in _HEADINGS.items():
        if held := [_describe_line(each) for each in luggage.lines if isinstance(each, model)]:
            lines.append(f"{heading}: {', '.join(held)}")
    for bond in luggage.bonds:
        lines.append(f"{'Owes' if bond.outward else 'Is owed by'} {bond.other}")
    return list(filter(None, lines))


def admit(entry: Recording, luggage: Luggage, player: Seat | None) -> None:
    scholar = luggage.character
    assert isinstance(scholar, Scholar)
    if luggage.portrait:
        scholar.portrait = entry.create(Portrait(image=luggage.portrait)).uid
    scholar.player = player
    entry.create(scholar)
    for line in luggage.lines:
        assert isinstance(line, Skill | Flaw | Talent | Item | Spell | Advance)
        line.scholar = scholar
        entry.create(line)
    # The other party to a Debt is not imported, so here they become a Person, even a Scholar.
    for bond in luggage.bonds:
        other = person_called(entry.table, bond.other) or entry.create(Person(name=bond.other))
        own, theirs = ("debtor", "creditor") if bond.outward else ("creditor", "debtor")
        entry.depend_on(other)
        entry.create(
            Debt(cause=bond.words, **{f"{own}_scholar": scholar, f"{theirs}_person": other})
        )


def _check(scholar: Scholar, luggage: Luggage) -> None:
    if scholar.stress > scholar.max_stress:
        raise Refusal(f"{scholar.name} has more Stress than slots.", "file")
    for talent in (each for each in luggage.lines if isinstance(each, Talent)):
        if talent.kind == Talent.Kind.ABILITY and talent.key not in ABILITIES:
            raise Refusal(f"There is no ability called “{talent.key}”.", "file")
        if talent.kind == Talent.Kind.PIGMENTATION and not talent.stored_power:
            raise Refusal(f"The Pigmentation {talent.name} has no stored_power.", "file")
        if talent.kind in (Talent.Kind.MASTERY, Talent.Kind.SPELL_MASTERY) and not talent.die:
            raise Refusal(f"The Mastery {talent.name} has no die.", "file")
    for bond in luggage.bonds:
        if len(bond.words) > CAUSE_LENGTH:
            raise Refusal(f"The Debt with {bond.other} is over {CAUSE_LENGTH} characters.", "file")


def _describe_line(line: _Described) -> str:
    dice = line.damage_dice if isinstance(line, Item) else [getattr(line, "die", 0)]
    words = [line.name, *(f"d{die}" for die in dice if die)]
    if isinstance(line, Talent) and line.stored_power and (terms := terms_of(line.power)):
        words.append(f"({terms})")
    return " ".join(words)

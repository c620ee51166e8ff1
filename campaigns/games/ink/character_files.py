"""Exporting a Scholar to a character file, and checking and importing one."""

from campaigns.files.records.fields import CharacterExport, ExportedBond
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.character.tracks import SHOWN_TRACKS
from rules.engine.refusal import Refusal
from rules.log.recording import Recording
from rules.models import Row, Seat
from sheets.ink.debts.queries import debts_at
from sheets.ink.pigmentations.power_text import describe_power
from sheets.models import Advance, Debt, Flaw, Item, Person, Portrait, Scholar, Skill, Spell, Talent
from sheets.people import find_person

LINE_MODELS: tuple[type[Row], ...] = (Skill, Flaw, Talent, Item, Spell, Advance)
CAUSE_LENGTH = 200
_Described = Skill | Talent | Spell | Flaw | Item
_HEADINGS: dict[type[_Described], str]
_HEADINGS = {Skill: "Skills", Talent: "Talents", Spell: "Spells", Flaw: "Flaws", Item: "Items"}


def export_character(seat: Seat, uid: str) -> CharacterExport:
    scholar = Scholar.objects.filter(table=seat.table, uid=uid, removed=False).first()
    if not (scholar and scholar.shares_notes_with(seat)):
        raise Refusal("That is not one of your Scholars.")
    lines = [
        row for model in LINE_MODELS for row in model.objects.filter(scholar=scholar, removed=False)
    ]
    bonds = []
    for debt in debts_at(seat.table):
        if scholar in debt.scholars:
            owes = debt.debtor == scholar
            other = debt.creditor if owes else debt.debtor
            bonds.append(ExportedBond(other=other.name, outward=owes, words=debt.cause))
    portrait = Portrait.objects.filter(table=seat.table, uid=scholar.portrait).first()
    return CharacterExport(scholar, lines, bonds, bytes(portrait.image) if portrait else None)


def check_and_describe(exported: CharacterExport) -> list[str]:
    scholar = exported.character
    assert isinstance(scholar, Scholar)
    _check(scholar, exported)
    # A Token stays with its table, so it is not in the file.
    tracks = (
        f"{track.label} {getattr(scholar, name)}"
        for name, track in SHOWN_TRACKS.items()
        if name != "token"
    )
    lines = [scholar.about, scholar.concept, " · ".join(tracks)]
    for model, heading in _HEADINGS.items():
        if held := [_describe_line(each) for each in exported.lines if isinstance(each, model)]:
            lines.append(f"{heading}: {', '.join(held)}")
    for bond in exported.bonds:
        lines.append(f"{'Owes' if bond.outward else 'Is owed by'} {bond.other}")
    return list(filter(None, lines))


def import_character(action: Recording, exported: CharacterExport, player: Seat | None) -> None:
    scholar = exported.character
    assert isinstance(scholar, Scholar)
    if exported.portrait:
        scholar.portrait = action.create(Portrait(image=exported.portrait)).uid
    scholar.player = player
    action.create(scholar)
    for line in exported.lines:
        assert isinstance(line, Skill | Flaw | Talent | Item | Spell | Advance)
        line.scholar = scholar
        action.create(line)
    # The other party to a Debt is not imported, so here they become a Person, even a Scholar.
    for bond in exported.bonds:
        other = find_person(action.table, bond.other) or action.create(Person(name=bond.other))
        own, theirs = ("debtor", "creditor") if bond.outward else ("creditor", "debtor")
        action.depend_on(other)
        parties = {f"{own}_scholar": scholar, f"{theirs}_person": other}
        action.create(Debt(cause=bond.words, **parties))


def _check(scholar: Scholar, exported: CharacterExport) -> None:
    if scholar.stress > scholar.max_stress:
        raise Refusal(f"{scholar.name} has more Stress than slots.", "file")
    for talent in (each for each in exported.lines if isinstance(each, Talent)):
        if talent.kind == Talent.Kind.ABILITY and talent.key not in ABILITIES:
            raise Refusal(f"There is no ability called “{talent.key}”.", "file")
        if talent.kind == Talent.Kind.PIGMENTATION and not talent.stored_power:
            raise Refusal(f"The Pigmentation {talent.name} has no stored_power.", "file")
        if talent.kind in (Talent.Kind.MASTERY, Talent.Kind.SPELL_MASTERY) and not talent.die:
            raise Refusal(f"The Mastery {talent.name} has no die.", "file")
    for bond in exported.bonds:
        if len(bond.words) > CAUSE_LENGTH:
            raise Refusal(f"The Debt with {bond.other} is over {CAUSE_LENGTH} characters.", "file")


def _describe_line(line: _Described) -> str:
    dice = line.damage_dice if isinstance(line, Item) else [getattr(line, "die", 0)]
    words = [line.name, *(f"d{die}" for die in dice if die)]
    if isinstance(line, Talent) and line.stored_power and (terms := describe_power(line.power)):
        words.append(f"({terms})")
    return " ".join(words)

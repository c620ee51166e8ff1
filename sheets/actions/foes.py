"""Making Foes, changing them and taking them out."""

import re

from rules.engine import tracks
from rules.engine.figures import Figures
from rules.engine.refusal import Refusal
from rules.engine.states import out_of_the_fight
from rules.engine.strikes import Owed
from rules.models import NAME_LENGTH, Entry, Offer, Seat
from rules.recording import Recording, recording, require_dean
from rules.seen import as_seen, require_as_seen
from sheets.actions.asking import withdraw_all
from sheets.actions.revising import answer_blow
from sheets.bestiary import find_in_bestiary
from sheets.merging import merged_fields
from sheets.models import Encounter, Foe, Person
from sheets.party import Party, person_called

MOST_FOES = 24
ICON = "swords"
# Leaves room after a name for a space and two digits.
_STEM_LENGTH = NAME_LENGTH - 3


def make_foes(
    entry: Recording, encounter: Encounter, name: str, count: int, figures: Figures | None
) -> list[Foe]:
    """With no `figures`, use those of the bestiary entry of that name, or the defaults."""
    known = find_in_bestiary(entry.table, name)
    name = known.name if known else name
    stored = Foe.stored(figures or (known.figures if known else Figures()))
    about = known.about if known else ""
    return [
        entry.create(
            Foe(encounter=encounter, name=each, kind=name, about=about, stored_figures=stored)
        )
        for each in free_names(encounter, name, count)
    ]


def free_names(encounter: Encounter, name: str, count: int) -> list[str]:
    present = Foe.objects.filter(encounter=encounter, removed=False).values_list("name", flat=True)
    taken = [each.casefold() for each in present]
    if len(taken) + count > MOST_FOES:
        raise Refusal(f"An encounter holds at most {MOST_FOES} Foes.")
    numbered = [f"{name[:_STEM_LENGTH]} {number}" for number in range(1, 2 * MOST_FOES)]
    if name.casefold() in taken:
        numbered = numbered[1:]
    elif count == 1 and numbered[0].casefold() not in taken:
        return [name]
    return [each for each in numbered if each.casefold() not in taken][:count]


def without_number(foe: Foe, name: str) -> str:
    """ "Hound", for "Hound 2". Not just `foe.kind`, which a rename may have made a secret."""
    stem = _stem(name)
    if stem != name and stem == foe.kind[:_STEM_LENGTH]:
        return foe.kind
    others = Foe.objects.filter(encounter=foe.encounter_id, removed=False).exclude(pk=foe.pk)
    return stem if any(_stem(each.name) == stem for each in others) else name


def _stem(name: str) -> str:
    return re.sub(r" \d\d?$", "", name)


def meet(entry: Recording, foes: list[Foe]) -> None:
    """Link each Foe to the Person of the same name, whom Debts may already mention."""
    for foe in foes:
        name = without_number(foe, foe.name)
        person = person_called(entry.table, name) or entry.create(Person(name=name))
        entry.set(foe, person=person)
        entry.depend_on(person)
        # Block undoing a rename made while staged, which would reveal the old name.
        entry.depend_on(foe, field="name")


def change_foe(seat: Seat, uid: str, name: str, figures: Figures) -> None:
    with recording(seat) as entry:
        foe = _foe_for_dean(entry, uid)
        was = foe.name
        figures = merged_fields(as_seen(seat, foe).figures, figures, foe.figures)
        entry.set_from_form(foe, name=name)
        entry.set(foe, stored_figures=Foe.stored(figures))
        if entry.has_changes:
            entry.set(foe, stress=min(foe.stress, figures.max_stress))
            renamed = f"Now called {foe.name}" if foe.name != was else ""
            _note(entry, foe, f"The Dean changes {was}", renamed, figures=figures.stat_line)


def set_foe_track(seat: Seat, uid: str, track: str, value: int, seen: int | None = None) -> None:
    with recording(seat) as entry:
        foe = _foe_for_dean(entry, uid)
        if track not in ("stress", "rest"):
            raise Refusal("A Foe has only Stress and Rest.")
        require_as_seen(seat, foe, track, tracks.TRACKS[track].label, shown=seen)
        before = foe.standing
        if moved := tracks.shifts(before, tracks.set_by_dean(before, track, value)):
            entry.set(foe, **{track: value})
            _note(entry, foe, f"The Dean adjusts {foe.name}", figures=str(moved[0]))


def show_figures(seat: Seat, uid: str, *, shown: bool) -> None:
    with recording(seat) as entry:
        foe = _foe_for_dean(entry, uid)
        if foe.shown != shown:
            entry.set(foe, shown=shown)
            _note(entry, foe, f"The Dean {'shows' if shown else 'hides'} {foe.name}’s figures")


def take_out(seat: Seat, uid: str, how: str) -> None:
    """Take a Foe or a Scholar out of the fight (rule S2). `how` is their fate."""
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        character = party.character(uid)
        fates = Offer.objects.filter(table=entry.table, subject=uid, kind=Owed.FATE, removed=False)
        for offer in fates:
            answer_blow(entry, party, offer.card, uid, entry.dice, fate=how)
        party.update(entry, character.standing.with_status(out_of_the_fight(uid, how)))
        entry.note(ICON, f"{character.name}: {how}", undo=Entry.Undo.DEAN, subject=uid)


def remove_foe(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        foe = _foe_for_dean(entry, uid)
        entry.set(foe, removed=True)
        withdraw_all(entry, uid)
        _note(entry, foe, f"{foe.name} is taken off the table")


def _foe_for_dean(entry: Recording, uid: str) -> Foe:
    require_dean(entry.seat)
    return entry.find(Foe, uid, "Foe")


def _note(entry: Recording, foe: Foe, title: str, detail: str = "", *, figures: str = "") -> None:
    """Log a change. Players see nothing of a staged Foe, and figures only if they are shown."""
    if not foe.person_id:
        entry.sealed_note(title, detail, figures)
        return
    seen, hidden = ([figures], []) if foe.shown else ([], [figures])
    entry.note(ICON, title, detail, *seen, undo=Entry.Undo.DEAN, subject=foe.uid, for_dean=hidden)

"""Making Foes, changing them and taking them out."""

import re

from rules.engine.ink.character import tracks
from rules.engine.ink.character.status_effects import out_of_the_fight
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.combat.strikes import OwedAnswer, fate_label
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.log.stale_taps import as_seen, require_as_seen
from rules.models import NAME_LENGTH, Offer, Seat, Undo
from sheets.form_merge import merged_fields
from sheets.ink.amending.card_updates import record_target_answer
from sheets.ink.fights.bestiary import find_in_bestiary, usual_figures
from sheets.ink.party import Party
from sheets.ink.requests.actions import withdraw_offers_of
from sheets.models import Encounter, Foe
from sheets.people import meet_person

MAX_FOES = 24
ICON = "swords"
# Leaves room after a name for a space and two digits.
_STEM_LENGTH = NAME_LENGTH - 3


def make_foes(
    action: Recording,
    encounter: Encounter,
    name: str,
    count: int,
    figures: Figures | None,
    disguise: str = "",
) -> list[Foe]:
    """With no `figures`, use those that are kept under that name, or the defaults."""
    known = find_in_bestiary(action.table, name)
    name = known.name if known else name
    stored = Foe.stored(figures or usual_figures(action.seat, name))
    about = known.about if known else ""
    return [
        action.create(
            Foe(encounter=encounter, name=each, kind=name, about=about, stored_figures=stored)
        )
        for each in unused_names(encounter, disguise or name, count)
    ]


def unused_names(encounter: Encounter, name: str, count: int) -> list[str]:
    present = Foe.objects.filter(encounter=encounter, removed=False).values_list("name", flat=True)
    taken = [each.casefold() for each in present]
    if len(taken) + count > MAX_FOES:
        raise Refusal(f"An encounter holds at most {MAX_FOES} Foes.")
    numbered = [f"{name[:_STEM_LENGTH]} {number}" for number in range(1, 2 * MAX_FOES)]
    if name.casefold() in taken:
        numbered = numbered[1:]
    elif count == 1 and numbered[0].casefold() not in taken:
        return [name]
    return [each for each in numbered if each.casefold() not in taken][:count]


def without_number(foe: Foe, name: str) -> str:
    """Turn "Hound 2" into "Hound". Using `foe.kind` could reveal what a renamed Foe really is."""
    stem = _stem(name)
    if stem != name and stem == foe.kind[:_STEM_LENGTH]:
        return foe.kind
    others = Foe.objects.filter(encounter=foe.encounter_id, removed=False).exclude(pk=foe.pk)
    return stem if any(_stem(each.name) == stem for each in others) else name


def link_to_people(action: Recording, foes: list[Foe]) -> None:
    """Link each Foe to the Person of the same name, whom Debts may already mention."""
    for foe in foes:
        name = without_number(foe, foe.name)
        # Filing a disguised or renamed Foe as a beast would say what it really is.
        person = meet_person(action, name, is_beast=not foe.figures.folk and name == foe.kind)
        action.set(foe, person=person)
        action.depend_on(person)
        # Block undoing a rename made while staged, which would reveal the old name.
        action.depend_on(foe, field="name")


def change_foe(seat: Seat, uid: str, name: str, figures: Figures) -> None:
    with recording(seat) as action:
        foe = _foe_for_dean(action, uid)
        was = foe.name
        figures = merged_fields(as_seen(seat, foe).figures, figures, foe.figures)
        action.set_from_form(foe, name=name)
        action.set(foe, stored_figures=Foe.stored(figures))
        if action.has_changes:
            action.set(foe, stress=min(foe.stress, figures.max_stress))
            renamed = f"Now called {foe.name}" if foe.name != was else ""
            _note(action, foe, f"The Dean changes {was}", renamed, figures=figures.stat_line)


def set_foe_track(seat: Seat, uid: str, track: str, value: int, seen: int | None = None) -> None:
    with recording(seat) as action:
        foe = _foe_for_dean(action, uid)
        if track not in ("stress", "rest"):
            raise Refusal("A Foe has only Stress and Rest.")
        require_as_seen(seat, foe, track, tracks.TRACKS[track].label, shown=seen)
        before = foe.stats
        if moved := tracks.track_changes(before, tracks.set_by_dean(before, track, value)):
            action.set(foe, **{track: value})
            _note(action, foe, f"The Dean adjusts {foe.name}", figures=str(moved[0]))


def show_figures(seat: Seat, uid: str, *, shown: bool) -> None:
    with recording(seat) as action:
        foe = _foe_for_dean(action, uid)
        if foe.shown != shown:
            action.set(foe, shown=shown)
            _note(action, foe, f"The Dean {'shows' if shown else 'hides'} {foe.name}’s figures")


def take_out(seat: Seat, uid: str, how: str) -> None:
    """Take a Foe or a Scholar out of the fight (rule S2). `how` is their fate."""
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        character = party.character(uid)
        owed = Offer.objects.filter(table=action.table, subject=uid, removed=False)
        for offer in owed.filter(kind=OwedAnswer.FATE):
            record_target_answer(action, party, offer.card, uid, action.dice, fate=how)
        label = fate_label(how)
        party.update(action, character.stats.with_status(out_of_the_fight(uid, label)))
        action.note(ICON, f"{character.name}: {label}", undo=Undo.DEAN, subject=uid)


def remove_foe(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        foe = _foe_for_dean(action, uid)
        action.set(foe, removed=True)
        withdraw_offers_of(action, uid)
        _note(action, foe, f"{foe.name} is taken off the table")


def _stem(name: str) -> str:
    return re.sub(r" \d\d?$", "", name)


def _foe_for_dean(action: Recording, uid: str) -> Foe:
    require_dean(action.seat)
    return action.find(Foe, uid, "Foe")


def _note(action: Recording, foe: Foe, title: str, detail: str = "", *, figures: str = "") -> None:
    """Log a change. Players see nothing of a staged Foe, and figures only if they are shown."""
    if not foe.person_id:
        action.sealed_note(title, detail, figures)
        return
    seen, hidden = ([figures], []) if foe.shown else ([], [figures])
    action.note(ICON, title, detail, *seen, undo=Undo.DEAN, subject=foe.uid, for_dean=hidden)

"""The bestiary: the pack’s Foes, and those that the Dean saves."""

from dataclasses import dataclass

from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.refusal import first_or_refuse
from rules.log.recording import recording, require_dean
from rules.log.search_index import name_key
from rules.models import Seat, Table
from rules.packs.ink.loading import pack_of
from sheets.models import BestiaryFoe, Encounter, Foe
from sheets.people import PersonPage, hooks


@dataclass(frozen=True)
class BestiaryEntry:
    """A Foe in the bestiary. One that comes from the pack has no uid."""

    name: str
    about: str
    figures: Figures
    uid: str = ""


@dataclass(frozen=True)
class StagedEncounter:
    uid: str
    name: str
    foes: tuple[CharacterStats, ...]


def bestiary_entries(table: Table) -> list[BestiaryEntry]:
    """The campaign's own Foes, then those of the pack whose names they have not taken."""
    own = BestiaryFoe.objects.filter(table=table, removed=False, page="").order_by("name")
    taken = {name_key(each.name) for each in own}
    return [BestiaryEntry(each.name, each.about, each.figures, each.uid) for each in own] + [
        BestiaryEntry(each.name, each.about, each.figures.as_figures())
        for each in pack_of(table).foes
        if name_key(each.name) not in taken
    ]


def find_in_bestiary(table: Table, name: str) -> BestiaryEntry | None:
    """Prefer the exact spelling: in a pack or an old campaign, two Foes may share a `name_key`."""
    matches = (each for each in bestiary_entries(table) if name_key(each.name) == name_key(name))
    return max(matches, key=lambda each: each.name.casefold() == name.casefold(), default=None)


def usual_figures(seat: Seat, name: str) -> Figures:
    """Those of the Chronicle's person of this name, or else of the bestiary's Foe."""
    known = _saved_person(seat, name) or find_in_bestiary(seat.table, name)
    return known.figures if known else Figures()


def person_page(seat: Seat, uid: str) -> PersonPage:
    matches = (each for each in hooks.person_pages(seat, True) if each.uid == uid)
    return first_or_refuse(matches, "They are no longer in the Chronicle.")


def set_person_figures(seat: Seat, page_uid: str, figures: Figures) -> None:
    """Where they are staged with their usual figures, they get the new ones."""
    with recording(seat) as action:
        require_dean(seat)
        page = person_page(seat, page_uid)
        usual = usual_figures(seat, page.title)
        staged = Foe.objects.filter(table=action.table, encounter__stage=Encounter.Stage.STAGED)
        for foe in staged.filter(removed=False):
            if name_key(foe.kind) == name_key(page.title) and foe.figures == usual:
                action.set(foe, stored_figures=Foe.stored(figures))
        kept = _saved_person(seat, page.title)
        kept = kept or action.create(BestiaryFoe(name=page.title, page=page.uid))
        action.set(kept, stored_figures=BestiaryFoe.stored(figures))
        if action.has_changes:
            action.sealed_note(f"{page.title} has figures for a fight", figures.stat_line)


def _saved_person(seat: Seat, name: str) -> BestiaryFoe | None:
    kept = BestiaryFoe.objects.filter(table=seat.table_id, removed=False)
    return kept.filter(page__in=hooks.pages_of(seat, name)).last()


def staged_encounters(table: Table) -> list[StagedEncounter]:
    encounters = Encounter.objects.filter(table=table, removed=False, stage=Encounter.Stage.STAGED)
    foes = list(Foe.objects.filter(encounter__in=encounters, removed=False))
    staged = []
    for each in encounters:
        stats = tuple(foe.stats for foe in foes if foe.encounter_id == each.pk)
        staged.append(StagedEncounter(each.uid, each.name, stats))
    return staged


def save_to_bestiary(seat: Seat, name: str, figures: Figures, about: str = "") -> None:
    with recording(seat) as action:
        require_dean(seat)
        known = find_in_bestiary(action.table, name)
        if known and known.uid:
            saved = action.find(BestiaryFoe, known.uid, "Foe")
        else:
            saved = action.create(BestiaryFoe(name=name))
        about = about or (known.about if known else "")
        action.set(saved, stored_figures=BestiaryFoe.stored(figures), about=about)
        replaced = f"In place of: {known.figures.stat_line}" if known else ""
        action.sealed_note(f"{name} goes in the bestiary", figures.stat_line, replaced)


def remove_from_bestiary(seat: Seat, uid: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        saved = action.find(BestiaryFoe, uid, "Foe")
        action.set(saved, removed=True)
        action.sealed_note(f"{saved.name} comes out of the bestiary")

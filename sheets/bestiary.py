"""Reading the Dean's bestiary of Foes, and the encounters staged for later."""

from dataclasses import dataclass

from rules.engine.figures import Figures
from rules.engine.tracks import Standing
from rules.index import name_key
from rules.models import Table
from rules.packs import pack_of
from sheets.models import Beast, Encounter, Foe


@dataclass(frozen=True)
class Page:
    """A Foe in the bestiary. One that comes from the pack has no uid."""

    name: str
    about: str
    figures: Figures
    uid: str = ""


@dataclass(frozen=True)
class Staged:
    uid: str
    name: str
    foes: tuple[Standing, ...]


def bestiary_entries(table: Table) -> list[Page]:
    """The campaign's own Foes, then those of the pack whose names they have not taken."""
    own = Beast.objects.filter(table=table, removed=False).order_by("name")
    taken = {name_key(each.name) for each in own}
    return [Page(each.name, each.about, each.figures, each.uid) for each in own] + [
        Page(each.name, each.about, each.figures.as_figures())
        for each in pack_of(table).foes
        if name_key(each.name) not in taken
    ]


def find_in_bestiary(table: Table, name: str) -> Page | None:
    """The exact spelling wins, since a pack or an older campaign may hold two with one key."""
    matches = (each for each in bestiary_entries(table) if name_key(each.name) == name_key(name))
    return max(matches, key=lambda each: each.name.casefold() == name.casefold(), default=None)


def bestiary(table: Table) -> dict[str, Page]:
    return {each.name.casefold(): each for each in bestiary_entries(table)}


def staged(table: Table) -> list[Staged]:
    encounters = Encounter.objects.filter(table=table, removed=False, stage=Encounter.Stage.STAGED)
    foes = list(Foe.objects.filter(encounter__in=encounters, removed=False))
    return [
        Staged(each.uid, each.name, tuple(f.standing for f in foes if f.encounter_id == each.pk))
        for each in encounters
    ]

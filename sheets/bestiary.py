"""The Foes that the Dean has in store."""

from dataclasses import dataclass

from rules.engine.figures import Figures
from rules.engine.tracks import Standing
from rules.models import Table
from rules.packs import pack_of
from sheets.models import Beast, Encounter, Foe


@dataclass(frozen=True)
class Page:
    """A Foe as the bestiary has it. Only the campaign's own have a uid."""

    name: str
    about: str
    figures: Figures
    uid: str = ""


@dataclass(frozen=True)
class Staged:
    uid: str
    name: str
    foes: tuple[Standing, ...]


def bestiary(table: Table) -> dict[str, Page]:
    """By name, in any case. The campaign's own come first, and hide the pack's of that name."""
    own = Beast.objects.filter(table=table, removed=False).order_by("name")
    entries = {b.name.casefold(): Page(b.name, b.about, b.figures, b.uid) for b in own}
    for foe in pack_of(table).foes:
        entries.setdefault(foe.name.casefold(), Page(foe.name, foe.about, foe.figures.plain()))
    return entries


def staged(table: Table) -> list[Staged]:
    encounters = Encounter.objects.filter(table=table, removed=False, stage=Encounter.Stage.STAGED)
    foes = list(Foe.objects.filter(encounter__in=encounters, removed=False))
    return [
        Staged(each.uid, each.name, tuple(f.standing for f in foes if f.encounter_id == each.pk))
        for each in encounters
    ]

"""Saving Foes to the campaign's own bestiary, and removing them."""

from rules.engine.figures import Figures
from rules.models import Seat
from rules.recording import recording, require_dean
from sheets.bestiary import find_in_bestiary
from sheets.models import Beast


def keep_in_bestiary(seat: Seat, name: str, figures: Figures, about: str = "") -> None:
    with recording(seat) as entry:
        require_dean(seat)
        known = find_in_bestiary(entry.table, name)
        if known and known.uid:
            beast = entry.find(Beast, known.uid, "Foe")
        else:
            beast = entry.create(Beast(name=name))
        about = about or (known.about if known else "")
        entry.set(beast, stored_figures=Beast.stored(figures), about=about)
        replaced = f"In place of: {known.figures.stat_line}" if known else ""
        entry.sealed_note(f"{name} goes in the bestiary", figures.stat_line, replaced)


def strike_from_bestiary(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        beast = entry.find(Beast, uid, "Foe")
        entry.set(beast, removed=True)
        entry.sealed_note(f"{beast.name} comes out of the bestiary")

"""The campaign's own bestiary."""

from rules.engine.figures import Figures
from rules.models import Seat
from rules.recording import recording, require_dean
from sheets.bestiary import bestiary
from sheets.models import Beast


def keep_in_bestiary(seat: Seat, name: str, figures: Figures, about: str = "") -> None:
    with recording(seat) as entry:
        require_dean(seat)
        page = bestiary(entry.table).get(name.casefold())
        beast = entry.find(Beast, page.uid, "Foe") if page and page.uid else None
        about = about or (page.about if page else "")
        beast = beast or entry.make(Beast(name=name))
        entry.set(beast, stored_figures=Beast.stored(figures), about=about)
        replaced = f"In place of: {page.figures.in_brief}" if page else ""
        entry.sealed_note(f"{name} goes in the bestiary", figures.in_brief, replaced)


def strike_from_bestiary(seat: Seat, uid: str) -> None:
    with recording(seat) as entry:
        require_dean(seat)
        beast = entry.find(Beast, uid, "Foe")
        entry.set(beast, removed=True)
        entry.sealed_note(f"{beast.name} comes out of the bestiary")

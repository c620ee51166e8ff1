"""The parts of a live page that only Blood & Salt has."""

from django.utils.safestring import SafeString

from campaigns.live.page import Page
from campaigns.live.regions import Region, waiting
from campaigns.live.scene import Scene
from rules.engine.salt import NUMBERS
from rules.models import Seat
from rules.templatetags.fragments import NOTHING, fragment
from sheets.salt.offers import questions_for
from sheets.salt.planning import calls_on, plan_for
from sheets.salt.sheet import sheet_for, shipmate


def _waiting(scene: Scene, seat: Seat, page: Page) -> SafeString:
    sailor = scene.crew.get(page.scholar)
    in_hand = calls_on(sailor, scene.waiting)[:1] if sailor and sailor.number else []
    offers = (each for each in scene.waiting if each not in in_hand)
    return waiting(scene, seat, questions_for(seat, scene.crew, offers))


def _sheet(scene: Scene, seat: Seat, page: Page, part: str = "compass") -> SafeString:
    if not (sailor := scene.crew.get(page.scholar)):
        return NOTHING
    sheet = sheet_for(seat, scene.crew, sailor, scene.rivals)
    template = f"sheets/salt/sheet.html#{part}"
    return fragment(template, table=scene.table.uid, sheet=sheet, numbers=NUMBERS)


def _story(scene: Scene, seat: Seat, page: Page) -> SafeString:
    return _sheet(scene, seat, page, "story")


def _dice(scene: Scene, seat: Seat, page: Page) -> SafeString:
    table = scene.table.uid
    if not (sailor := scene.crew.get(page.scholar)):
        ready = tuple(each.named for each in scene.crew.unplayed())
        return fragment("sheets/salt/sign_on.html#ready", table=table, ready=ready)
    plan = plan_for(seat, scene.crew, sailor, next(iter(calls_on(sailor, scene.waiting)), None))
    return fragment("sheets/salt/dice.html#in_hand", table=table, sailor=sailor.named, plan=plan)


def _crew(scene: Scene, seat: Seat, page: Page) -> SafeString:
    others = (each for each in scene.crew if each.uid != page.scholar)
    return fragment(
        f"sheets/salt/crew.html#{page.name}",
        table=scene.table.uid,
        crew=tuple(shipmate(seat, scene.crew, each, scene.seats, scene.waiting) for each in others),
    )


PAGES: dict[str, dict[str, Region]] = {
    "play": {
        "waiting": _waiting,
        "sheet": _sheet,
        "story": _story,
        "dice": _dice,
        "companions": _crew,
    },
    "table": {"waiting": _waiting, "party": _crew},
    "screen": {"companions": _crew},
}

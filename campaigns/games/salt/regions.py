"""The regions of the live pages that only Blood & Salt has."""

from functools import partial

from django.utils.safestring import SafeString

from campaigns.first_evening.steps import first_evening_region
from campaigns.live.pages import Region, Viewer
from campaigns.live.snapshot import TableSnapshot
from campaigns.models import Clock, Page, RejoinRequest
from campaigns.story.regions import story_regions
from campaigns.table.regions import own_character, spotlight, title, waiting
from campaigns.table.tv import shown_page
from rules.engine.salt import NUMBERS
from rules.log.cards import CardView
from rules.models import Card, Offer, Seat
from rules.templatetags.fragments import NOTHING
from rules.text.display import conflicts_at
from sheets.models.salt import BloodsaltAnswer, Sailor
from sheets.salt.card_buttons import buttons_on, questions_for
from sheets.salt.crew import Crew
from sheets.salt.rolling.planning import calls_on, plan_for
from sheets.salt.sailors.display import sailor_summary, sheet_for


def card_buttons(snapshot: TableSnapshot, seat: Seat, card: Card, view: CardView) -> object:
    return buttons_on(seat, snapshot.load(Crew), snapshot.open_offers, card, view)


def _waiting(viewer: Viewer) -> SafeString:
    crew, offers = viewer.snapshot.load(Crew), viewer.snapshot.open_offers
    sailor = crew.get(viewer.page.scholar)
    # The first roll that a sailor is called to make is shown with their dice instead.
    with_dice = calls_on(sailor, offers)[:1] if sailor and sailor.number else []
    others = (each for each in offers if each not in with_dice)
    return waiting(viewer, questions_for(viewer.seat, crew, others))


def _sheet(part: str, viewer: Viewer) -> SafeString:
    crew = viewer.snapshot.load(Crew)
    if not (sailor := crew.get(viewer.page.scholar)):
        return NOTHING
    sheet = sheet_for(viewer.seat, crew, sailor, viewer.snapshot.load(conflicts_at))
    return viewer.render(f"sheets/salt/sailors/sheet.html#{part}", sheet=sheet, numbers=NUMBERS)


def _dice(viewer: Viewer) -> SafeString:
    crew = viewer.snapshot.load(Crew)
    if not (sailor := crew.get(viewer.page.scholar)):
        ready = tuple(each.named for each in crew.unplayed())
        return viewer.render("sheets/salt/sailors/new_sailor.html#ready", ready=ready)
    call = next(iter(calls_on(sailor, viewer.snapshot.open_offers)), None)
    plan = plan_for(viewer.seat, crew, sailor, call)
    return viewer.render("sheets/salt/rolling/dice.html#in_hand", sailor=sailor.named, plan=plan)


def _crew(viewer: Viewer) -> SafeString:
    snapshot, crew = viewer.snapshot, viewer.snapshot.load(Crew)
    others = tuple(
        sailor_summary(viewer.seat, crew, each, snapshot.seats, snapshot.open_offers)
        for each in crew
        if each.uid != viewer.page.scholar
    )
    return viewer.render(f"sheets/salt/sailors/crew.html#{viewer.page.name}", crew=others)


_IN_PLAY = (Card, Offer, Sailor)
_CREW = Region(_crew, _IN_PLAY)
_EVERYWHERE = {
    "title": Region(title, (Sailor,), own_character),
    "spotlight": Region(spotlight, (*_IN_PLAY, Clock)),
}
_SEATED = {**_EVERYWHERE, "waiting": Region(_waiting, (*_IN_PLAY, RejoinRequest))}
PAGES = {
    "play": {
        **story_regions("play", Sailor),
        **_SEATED,
        "sheet": Region(partial(_sheet, "compass"), (Sailor,), own_character),
        "story": Region(partial(_sheet, "story"), (Sailor,)),
        "dice": Region(_dice, _IN_PLAY),
        "companions": _CREW,
    },
    "table": {
        **_SEATED,
        **story_regions("table", Sailor),
        "party": _CREW,
        "guide": first_evening_region(Sailor),
    },
    "screen": {
        **story_regions("screen", Sailor),
        **_EVERYWHERE,
        "companions": _CREW,
        "show": Region(shown_page, (Page, BloodsaltAnswer, *_IN_PLAY)),
    },
}

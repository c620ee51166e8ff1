"""The parts of a live page. Each is drawn the same way for the first load and for a push."""

from collections.abc import Callable, Hashable

from django.utils.safestring import SafeString

from campaigns.live.page import Page
from campaigns.live.scene import Scene
from campaigns.live.tv import on_show
from rules.cards import CardView, card_for
from rules.engine.named import Named
from rules.log import views_of
from rules.models import Seat
from rules.templatetags.fragments import NOTHING, fragment, lasting_fragment


def row(seat: Seat, card: CardView) -> SafeString:
    return fragment("campaigns/log.html#row", card=card, opens=not seat.is_screen)


def _spotlight(scene: Scene, seat: Seat, page: Page) -> SafeString:
    card = scene.newest_roll
    view = card and card_for(seat, card)
    return fragment(
        "campaigns/log.html#spotlight",
        card=view,
        offers=scene.game.offers(scene, seat, card, view) if card and view else None,
        opens=not seat.is_screen,
        dean=seat.is_dean,
    )


def _newest(scene: Scene, seat: Seat, page: Page) -> SafeString:
    card = scene.newest_roll
    return fragment("campaigns/log.html#newest", card=card and card_for(seat, card))


def waiting(scene: Scene, seat: Seat, questions: tuple[Hashable, ...]) -> SafeString:
    knocks = tuple(
        (knock.uid, scene.seats[knock.seat_id].name, knock.confirmation_code)
        for knock in (scene.knocks if seat.is_dean else ())
        if knock.seat_id in scene.seats
    )
    if not (questions or knocks):
        return NOTHING
    return fragment(
        "campaigns/waiting.html",
        table=scene.table.uid,
        terms=scene.table.terms,
        questions=questions,
        knocks=knocks,
    )


def _pause(scene: Scene, seat: Seat, page: Page) -> SafeString:
    if not scene.table.paused:
        return NOTHING
    table = scene.table
    return fragment("campaigns/pause.html", table=table.uid, terms=table.terms, lifts=seat.is_dean)


def _title(scene: Scene, seat: Seat, page: Page) -> SafeString:
    scholar, table = scene.company.get(page.scholar), scene.table
    return fragment(
        "campaigns/live.html#title",
        campaign=scene.table.campaign.name,
        scholar=scholar.name if scholar else "",
        about=scholar.about if scholar else "",
        now=" · ".join(
            filter(None, (f"Session {table.session}" * table.in_session, table.scene_name))
        ),
    )


def _seated(scene: Scene, seat: Seat, page: Page) -> SafeString:
    others = (each for each in scene.seats.values() if each != seat and not each.is_screen)
    return fragment(
        "campaigns/dashboard.html#seated",
        table=scene.table.uid,
        members=tuple(Named(each.uid, each.name) for each in others),
    )


def _seals(scene: Scene, seat: Seat, page: Page) -> SafeString:
    return lasting_fragment("campaigns/dashboard.html#seals", cards=views_of(seat, scene.seals))


def _session(scene: Scene, seat: Seat, page: Page) -> SafeString:
    table = scene.table
    return fragment(
        "campaigns/dashboard.html#session",
        table=table.uid,
        session=table.session,
        running=table.in_session,
    )


Region = Callable[[Scene, Seat, Page], SafeString]

_EVERYWHERE: dict[str, Region] = {"title": _title, "pause": _pause, "spotlight": _spotlight}
# What each page has in either game.
SHARED: dict[str, dict[str, Region]] = {
    "play": {**_EVERYWHERE, "newest": _newest},
    "table": {
        **_EVERYWHERE,
        "newest": _newest,
        "seated": _seated,
        "seals": _seals,
        "session": _session,
    },
    "screen": {**_EVERYWHERE, "show": on_show},
}


def regions(scene: Scene, seat: Seat, page: Page, since: int = -1) -> dict[str, SafeString]:
    """The page's regions by element id, leaving out those that cannot have changed `since`."""
    skipped: set[str] = set()
    if scene.table.rearranged <= since:
        skipped |= {"pause", "seated", "session", *scene.game.unchanged(scene, page, since)}
        scholar = scene.company.get(page.scholar)
        if scholar and scholar.revision <= since:
            skipped |= {"title", "sheet"}
        elif not page.scholar:
            skipped.add("title")
    wanted = SHARED[page.name] | scene.game.pages[page.name]
    return {name: draw(scene, seat, page) for name, draw in wanted.items() if name not in skipped}

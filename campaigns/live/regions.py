"""The parts of a live page. Each is drawn the same way for the first load and for a push."""

from collections.abc import Callable

from django.utils.safestring import SafeString

from campaigns.board import boards_for
from campaigns.live.fragments import NOTHING, Page, fragment
from campaigns.live.scene import Scene
from campaigns.live.tv import board_of_newest, on_show
from rules.cards import CardView, card_for
from rules.engine import tokens
from rules.engine.named import Named
from rules.log import views_of
from rules.models import Card, Seat
from sheets import sheet
from sheets.fight import FoeSeen, foe_for, turn_order
from sheets.offers import Situation, offers_on
from sheets.questions import questions_for


def row(seat: Seat, card: CardView) -> SafeString:
    return fragment("campaigns/log.html#row", card=card, opens=not seat.is_screen)


def offers(scene: Scene, seat: Seat, card: Card, view: CardView) -> object:
    situation = Situation(seat, scene.party, scene.waiting, card, scene.is_current)
    return offers_on(view.state, view, situation)


def _spotlight(scene: Scene, seat: Seat, page: Page) -> SafeString:
    card = scene.newest_roll
    view = card and card_for(seat, card)
    return fragment(
        "campaigns/log.html#spotlight",
        card=view,
        offers=offers(scene, seat, card, view) if card and view else None,
        opens=not seat.is_screen,
        dean=seat.is_dean,
    )


def _newest(scene: Scene, seat: Seat, page: Page) -> SafeString:
    card = scene.newest_roll
    return fragment("campaigns/log.html#newest", card=card and card_for(seat, card))


def _waiting(scene: Scene, seat: Seat, page: Page) -> SafeString:
    knocks = tuple(
        (knock.uid, scene.seats[knock.seat_id].name, knock.watchword)
        for knock in (scene.knocks if seat.is_dean else ())
        if knock.seat_id in scene.seats
    )
    return fragment(
        "campaigns/waiting.html",
        table=scene.table.uid,
        questions=questions_for(seat, scene.party, scene.waiting),
        knocks=knocks,
    )


def _pause(scene: Scene, seat: Seat, page: Page) -> SafeString:
    if not scene.table.paused:
        return NOTHING
    return fragment("campaigns/pause.html", table=scene.table.uid, lifts=seat.is_dean)


def _title(scene: Scene, seat: Seat, page: Page) -> SafeString:
    scholar, table = scene.party.get(page.scholar), scene.table
    return fragment(
        "campaigns/live.html#title",
        campaign=scene.table.campaign.name,
        scholar=scholar.name if scholar else "",
        about=" · ".join(filter(None, (scholar.class_key.capitalize(), scholar.background)))
        if scholar
        else "",
        now=" · ".join(
            filter(None, (f"Session {table.session}" * table.in_session, table.scene_name))
        ),
    )


def _companions(scene: Scene, seat: Seat, page: Page) -> SafeString:
    party = tuple(sheet.companion(seat, each) for each in scene.party if each.uid != page.scholar)
    return fragment(f"campaigns/{page.name}.html#companions", party=party, table=scene.table.uid)


def _sheet(scene: Scene, seat: Seat, page: Page) -> SafeString:
    scholar = scene.party.get(page.scholar)
    view = scholar and scene.sheet(seat, scholar)
    if not view:
        ready = sheet.ready_to_claim(scene.party)
        return fragment("sheets/trays/new_scholar.html#ready", table=scene.table.uid, ready=ready)
    return fragment("sheets/sheet.html", table=scene.table.uid, sheet=view, dean=seat.is_dean)


def _party(scene: Scene, seat: Seat, page: Page) -> SafeString:
    owing = {offer.subject for offer in scene.waiting}
    return SafeString(
        "".join(
            fragment(
                "sheets/summary.html",
                table=scene.table.uid,
                scholar=sheet.summary(each, scene.party.standings[each.uid], scene.seats),
                owes=each.uid in owing,
            )
            for each in scene.party
        )
    )


def _seated(scene: Scene, seat: Seat, page: Page) -> SafeString:
    others = (each for each in scene.seats.values() if each != seat and not each.is_screen)
    return fragment(
        "campaigns/table.html#seated",
        table=scene.table.uid,
        members=tuple(Named(each.uid, each.name) for each in others),
    )


def _seals(scene: Scene, seat: Seat, page: Page) -> SafeString:
    return fragment("campaigns/table.html#seals", cards=views_of(seat, scene.seals))


def _session(scene: Scene, seat: Seat, page: Page) -> SafeString:
    table = scene.table
    return fragment(
        "campaigns/table.html#session",
        table=table.uid,
        session=table.session,
        running=table.in_session,
    )


def _tokens(scene: Scene, seat: Seat, page: Page) -> SafeString:
    held = tokens.held_by_dean(scene.party.standings.values())
    return fragment("campaigns/table.html#tokens", table=scene.table.uid, held=held)


def _turns(scene: Scene, seat: Seat, page: Page) -> SafeString:
    if not (encounter := scene.party.encounter):
        return NOTHING
    order = turn_order(scene.party, encounter)
    return fragment(
        f"sheets/fight/turns.html#{page.name}",
        table=scene.table.uid,
        order=order,
        surprised=encounter.surprised,
        opening=order.round == 1 and not any(each.acted_at for each in (*order.acted, *order.up)),
        me=next((each for each in order.up if each.key == page.scholar), None),
        foes=() if page.name == "table" else _foes_seen(scene, seat),
    )


def _foes(scene: Scene, seat: Seat, page: Page) -> SafeString:
    party = scene.party
    up = turn_order(party, party.encounter).up if party.encounter else ()
    foes = _foes_seen(scene, seat)
    keys = tuple(each.key for each in up)
    return fragment("sheets/fight/foes.html", table=scene.table.uid, foes=foes, up=keys)


def _foes_seen(scene: Scene, seat: Seat) -> tuple[FoeSeen, ...]:
    return tuple(foe_for(seat, foe) for foe in scene.party.foes)


def _inquiries(scene: Scene, seat: Seat, page: Page) -> SafeString:
    return fragment(
        "campaigns/inquiries/boards.html",
        table=scene.table.uid,
        boards=boards_for(seat, scene.inquiries),
        prepared=tuple(each.uid for each in scene.inquiries if each.hidden and seat.is_dean),
        scholar=page.scholar,
        dean=seat.is_dean,
    )


Region = Callable[[Scene, Seat, Page], SafeString]

_EVERYWHERE: dict[str, Region] = {
    "title": _title,
    "pause": _pause,
    "spotlight": _spotlight,
    "turns": _turns,
}
_SEATED: dict[str, Region] = {
    **_EVERYWHERE,
    "newest": _newest,
    "waiting": _waiting,
    "inquiries": _inquiries,
}
PAGES: dict[str, dict[str, Region]] = {
    "play": {**_SEATED, "companions": _companions, "sheet": _sheet},
    "table": {
        **_SEATED,
        "party": _party,
        "foes": _foes,
        "seated": _seated,
        "seals": _seals,
        "session": _session,
        "tokens": _tokens,
    },
    "screen": {**_EVERYWHERE, "board": board_of_newest, "show": on_show, "companions": _companions},
}


def regions(scene: Scene, seat: Seat, page: Page, since: int = -1) -> dict[str, SafeString]:
    """The page's regions by element id, leaving out those that cannot have changed `since`."""
    skipped: set[str] = set()
    if scene.table.rearranged <= since:
        skipped |= {"pause", "seated", "session"}
        # Hidden ones count here, since an undo may have just hidden one that was on show.
        if not scene.inquiries_changed(since):
            skipped.add("inquiries")
        scholar = scene.party.get(page.scholar)
        if scholar and scholar.revision <= since:
            skipped |= {"title", "sheet"}
    wanted = (item for item in PAGES[page.name].items() if item[0] not in skipped)
    return {name: draw(scene, seat, page) for name, draw in wanted}

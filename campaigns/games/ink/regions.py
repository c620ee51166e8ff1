"""The parts of a live page that only Blood & Ink has."""

from django.utils.safestring import SafeString

from campaigns.board import Board, boards_for
from campaigns.cards import Guessed, Told
from campaigns.live.page import Page
from campaigns.live.regions import Region, waiting
from campaigns.live.scene import Scene
from campaigns.live.tv import on_show, showing
from rules.cards import CardState
from rules.engine import tokens
from rules.models import Seat
from rules.templatetags.fragments import NOTHING, fragment, lasting_fragment
from sheets import sheet
from sheets.fight import FoeSeen, foe_for, turn_order
from sheets.questions import questions_for, reactions_for


def _waiting(scene: Scene, seat: Seat, page: Page) -> SafeString:
    reactions = reactions_for(seat, scene.party, scene.newest_roll)
    return waiting(scene, seat, questions_for(seat, scene.party, scene.waiting, reactions))


def _companions(scene: Scene, seat: Seat, page: Page) -> SafeString:
    party = tuple(sheet.companion(seat, each) for each in scene.party if each.uid != page.scholar)
    return fragment(
        f"campaigns/ink/{page.name}.html#companions", party=party, table=scene.table.uid
    )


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
            lasting_fragment(
                "sheets/summary.html",
                table=scene.table.uid,
                scholar=sheet.summary(each, scene.party.standings[each.uid], scene.seats),
                owes=each.uid in owing,
            )
            for each in scene.party
        )
    )


def _tokens(scene: Scene, seat: Seat, page: Page) -> SafeString:
    held = tokens.held_by_dean(scene.party.standings.values())
    return fragment("campaigns/ink/table.html#tokens", table=scene.table.uid, held=held)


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
    return lasting_fragment("sheets/fight/foes.html", table=scene.table.uid, foes=foes, up=keys)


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


def _board_of_newest(scene: Scene, seat: Seat, page: Page) -> SafeString:
    """The TV shows an inquiry's slots while its card is the newest."""
    card = scene.newest_roll
    if not card or not isinstance(state := CardState.of(card), Guessed | Told):
        return NOTHING
    board = _board_of(scene, seat, state.inquiry.key)
    return fragment("campaigns/inquiries/boards.html#on_tv", board=board)


def _on_show(scene: Scene, seat: Seat, page: Page) -> SafeString:
    if (uid := showing(scene)) and (board := _board_of(scene, seat, uid)):
        return fragment("campaigns/ink/screen.html#inquiry", board=board)
    return on_show(scene, seat, page)


def _board_of(scene: Scene, seat: Seat, uid: str) -> Board | None:
    return next((each for each in boards_for(seat, scene.inquiries) if each.uid == uid), None)


_SEATED: dict[str, Region] = {"turns": _turns, "waiting": _waiting, "inquiries": _inquiries}
PAGES: dict[str, dict[str, Region]] = {
    "play": {**_SEATED, "companions": _companions, "sheet": _sheet},
    "table": {**_SEATED, "party": _party, "foes": _foes, "tokens": _tokens},
    "screen": {
        "turns": _turns,
        "board": _board_of_newest,
        "show": _on_show,
        "companions": _companions,
    },
}

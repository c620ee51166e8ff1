"""The regions that only the TV has."""

from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.board import Board, boards_for
from campaigns.cards import Guessed, Told
from campaigns.chronicle.markup import Links, rendered
from campaigns.chronicle.pages import pages_for
from campaigns.chronicle.recaps import loose_ends
from campaigns.live.fragments import NOTHING, Page, fragment
from campaigns.live.scene import Scene
from rules.cards import CardState
from rules.models import Seat


def board_of_newest(scene: Scene, seat: Seat, page: Page) -> SafeString:
    """The TV shows an inquiry's slots while its card is the newest."""
    card = scene.newest_roll
    if not card or not isinstance(state := CardState.of(card), Guessed | Told):
        return NOTHING
    board = _board_of(scene, seat, state.inquiry.key)
    return fragment("campaigns/inquiries/boards.html#on_tv", board=board)


def on_show(scene: Scene, seat: Seat, page: Page) -> SafeString:
    """What the Dean has put on the TV, until the next roll."""
    table, roll = scene.table, scene.newest_roll
    if not table.on_show or (roll and (roll.spotlit or 0) > table.shown_at):
        return NOTHING
    if board := _board_of(scene, seat, table.on_show):
        return fragment("campaigns/screen.html#inquiry", board=board)
    pages = pages_for(seat)
    for shown in (each for each in pages if each.uid == table.on_show):
        is_recap = shown.kind == shown.Kind.RECAP
        address = reverse("screen:picture", args=[table.campaign.screen_key, shown.uid])
        return fragment(
            "campaigns/screen.html#page",
            title="Previously…" if is_recap else shown.title,
            words=rendered(shown.text, Links(table.uid, pages, live=False)),
            picture=f"{address}?{shown.picture}" if shown.picture else "",
            loose_ends=tuple(loose_ends(table)) if is_recap else (),
        )
    return NOTHING


def _board_of(scene: Scene, seat: Seat, uid: str) -> Board | None:
    return next((each for each in boards_for(seat, scene.inquiries) if each.uid == uid), None)

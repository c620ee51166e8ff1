"""The page that the Dean has put on the TV."""

from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.chronicle.markdown.page_text import PageText
from campaigns.chronicle.permissions import pages_for
from campaigns.games.interface import game_of
from campaigns.live.pages import Viewer
from campaigns.live.snapshot import TableSnapshot
from rules.templatetags.fragments import NOTHING, fragment


def shown_uid(snapshot: TableSnapshot) -> str:
    """What the Dean put on the TV stays there until the next roll."""
    table, roll = snapshot.table, snapshot.newest_roll
    return "" if roll and (roll.spotlit or 0) > table.shown_at else table.on_show


def shown_page(viewer: Viewer) -> SafeString:
    table, uid = viewer.table, shown_uid(viewer.snapshot)
    page = pages_for(viewer.seat).filter(uid=uid).first() if uid else None
    if page is None:
        return NOTHING
    is_recap = page.kind == page.Kind.RECAP
    address = reverse("screen:picture", args=[table.campaign.screen_key, page.uid])
    text = PageText(viewer.seat, page, live=False)
    words = text.render()
    is_apart = page.picture and page.picture not in text.pictures
    return fragment(
        "campaigns/table/screen.html#page",
        title="Previously…" if is_recap else page.title,
        words=words,
        picture=f"{address}?{page.picture}" if is_apart else "",
        loose_ends=tuple(game_of(table).loose_ends(table)) if is_recap else (),
    )

"""What the Dean puts on the TV."""

from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.chronicle.links import Links
from campaigns.chronicle.markup import rendered
from campaigns.chronicle.pages import pages_for
from campaigns.live.page import Page
from campaigns.live.scene import Scene
from rules.models import Seat
from rules.templatetags.fragments import NOTHING, fragment


def showing(scene: Scene) -> str:
    """The uid of what the Dean has put on the TV, until the next roll."""
    table, roll = scene.table, scene.newest_roll
    return "" if roll and (roll.spotlit or 0) > table.shown_at else table.on_show


def on_show(scene: Scene, seat: Seat, page: Page) -> SafeString:
    table, uid = scene.table, showing(scene)
    if not uid:
        return NOTHING
    pages = pages_for(seat)
    for shown in (each for each in pages if each.uid == uid):
        is_recap = shown.kind == shown.Kind.RECAP
        address = reverse("screen:picture", args=[table.campaign.screen_key, shown.uid])
        return fragment(
            "campaigns/screen.html#page",
            title="Previously…" if is_recap else shown.title,
            words=rendered(shown.text, Links(table.uid, pages, live=False)),
            picture=f"{address}?{shown.picture}" if shown.picture else "",
            loose_ends=tuple(scene.game.loose_ends(table)) if is_recap else (),
        )
    return NOTHING

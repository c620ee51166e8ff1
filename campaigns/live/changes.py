"""What a page has missed. Pushes, reconnections, polls and replies to actions all come here."""

from dataclasses import dataclass

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.live import regions
from campaigns.live.page import Page
from campaigns.live.queries import MOST_MISSED
from campaigns.live.scene import Scene
from rules.cards import CardView
from rules.forms import named, uid_field
from rules.log import views_of
from rules.models import Seat
from rules.templatetags.fragments import fragment

AWAY_LINES = 3
RELOAD = SafeString("<hx-reload></hx-reload>")
# The page is no longer this Seat's to see, so the browser goes back to the campaign's door.
LEAVE = SafeString("<hx-leave></hx-leave>")


@dataclass(frozen=True)
class Bookmark:
    """Where a screen has got to."""

    page: Page
    revision: int
    # The revision at which it fell asleep or lost the network, if it did.
    away: int | None = None
    # The role that the page was drawn for, if it says.
    role: str = ""


class BookmarkForm(forms.Form):
    page = forms.ChoiceField(choices=named(regions.SHARED))
    scholar = uid_field()
    role = forms.ChoiceField(choices=Seat.Role.choices, required=False)
    since = forms.IntegerField(min_value=0, max_value=2**53)
    away = forms.IntegerField(min_value=0, max_value=2**53, required=False)

    def bookmark(self) -> Bookmark | None:
        if not self.is_valid():
            return None
        data = self.cleaned_data
        scholar = data["scholar"] if data["page"] == "play" else ""
        return Bookmark(Page(data["page"], scholar), data["since"], data["away"], data["role"])


def changes_since(scene: Scene, seat: Seat, bookmark: Bookmark) -> SafeString:
    """Empty if nothing that the Seat may see has changed, as after a secret roll."""
    table, since = scene.table, bookmark.revision
    if not scene.has_seat(seat):
        return LEAVE
    seat = scene.seats[seat.pk]
    if not bookmark.page.suits(seat, scene):
        return LEAVE
    # A page that was a Dean's holds secrets that no push would take away.
    if since > table.revision or bookmark.role not in ("", seat.role):
        return RELOAD
    away = _away(scene, seat, bookmark)
    if since == table.revision:
        return away
    changed = scene.changed_since(since, seat)
    if len(changed) > MOST_MISSED:
        return RELOAD

    cards = views_of(seat, changed)
    touched = {uid for card in cards for uid in (card.uid, card.subject) if uid}
    touched |= {scholar.uid for scholar in scene.company if scholar.revision > since}
    if written := scene.pages_changed(since, seat):
        touched |= {"chronicle", *written}
    if any(not card.sealed for card in cards):
        touched.add("log")
    if table.rearranged > since:
        touched.add("table")
    touched |= scene.game.touched(scene, seat, since, is_news=bool(touched))
    if not touched:
        return away
    if seat.is_dean and any(card.sealed for card in cards):
        touched.add("prep")
    drawn = format_html_join(
        "",
        '<hx-region id="{}">{}</hx-region>',
        regions.regions(scene, seat, bookmark.page, since).items(),
    )
    return format_html(
        '<hx-news data-since="{}" data-revision="{}" data-touched="{}">{}{}</hx-news>{}',
        since,
        table.revision,
        " ".join(sorted(touched)),
        drawn,
        rows(seat, cards),
        away,
    )


def rows(seat: Seat, cards: tuple[CardView, ...]) -> SafeString:
    drawn = format_html_join("", "{}", ((regions.row(seat, card),) for card in cards))
    return format_html("<hx-rows>{}</hx-rows>", drawn)


def _away(scene: Scene, seat: Seat, bookmark: Bookmark) -> SafeString:
    if bookmark.away is None or bookmark.away >= scene.table.revision:
        return SafeString()
    changed = scene.changed_since(bookmark.away, seat)
    missed = [card for card in views_of(seat, changed) if not card.undone]
    if not missed:
        return SafeString()
    # What happened to one's own Scholar matters most.
    shown = sorted(missed, key=lambda card: not _concerns(card, bookmark.page.scholar))[:AWAY_LINES]
    return fragment(
        "campaigns/away.html",
        lines=tuple(card.state.headline for card in sorted(shown, key=lambda c: c.position)),
        more=len(missed) - len(shown),
        many=len(changed) > MOST_MISSED,
    )


def _concerns(card: CardView, scholar: str) -> bool:
    return scholar in (card.subject, *card.state.involves)

"""Draws what a page has missed, for pushes, reconnections, polls and replies to actions alike."""

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.html import escape
from django.utils.safestring import SafeString

from campaigns.chronicle import permissions, topics
from campaigns.chronicle.maps.live import changed_maps
from campaigns.games.interface import characters_in_play, game_of
from campaigns.live.pages import LivePage, PagePosition, Viewer
from campaigns.live.snapshot import TableSnapshot, render_consistently
from campaigns.log.card_tray import card_tray
from campaigns.models import DeanNotes, DiscordWebhook, Page, SealedHalf
from campaigns.story.rows import StoryRows
from campaigns.table.regions import SHARED, region_updates
from rules.db.prepared_queries import prepared
from rules.log.cards import CardView, may_see
from rules.log.history import card_views, visible_cards
from rules.models import Card, Seat, Table
from rules.models.table import label_of
from rules.templatetags.fragments import NOTHING, fragment
from rules.web.forms import as_choices, shares_fields, uid_field
from rules.web.replies import Reply

# A page that has missed more cards than this reloads.
MAX_MISSED = 50
AWAY_LINES = 3
RELOAD = SafeString("<hx-reload></hx-reload>")
# Sends the browser back to the campaign's own address, when the page is no longer this Seat's.
LEAVE = SafeString("<hx-leave></hx-leave>")


@shares_fields
class PagePositionForm(forms.Form):
    page = forms.ChoiceField(choices=as_choices(SHARED))
    scholar = uid_field()
    role = forms.ChoiceField(choices=Seat.Role.choices, required=False)
    since = forms.IntegerField(min_value=0, max_value=2**53)
    parts = forms.BooleanField(required=False)
    away = forms.IntegerField(min_value=0, max_value=2**53, required=False)

    def position(self) -> PagePosition | None:
        if not self.is_valid():
            return None
        data = self.cleaned_data
        page = LivePage(data["page"], data["scholar"] if data["page"] == "play" else "")
        return PagePosition(page, data["since"], data["away"], data["role"], data["parts"])


def reply_with_news(request: HttpRequest, seat: Seat, reply: Reply) -> str:
    """The body of a reply to a tap: what its page has missed, then what its tray should show."""
    bookmark = request.headers.get("Bookmark", "") if request.method == "POST" else ""
    position = PagePositionForm(QueryDict(bookmark)).position()

    def draw(snapshot: TableSnapshot) -> str:
        news = changes_since(snapshot, seat, position, keep=True) if position else ""
        if isinstance(reply, Card):
            return f"{news}{card_tray(snapshot, seat, snapshot.card(reply.uid))}"
        return f"{news}{reply or ''}"

    return render_consistently(seat.table_id, draw)


def is_right_page(viewer: Viewer) -> bool:
    """Whether the Seat may, and should, still be looking at this page."""
    seat, page = viewer.seat, viewer.page
    if seat.is_screen:
        return page.name == "screen"
    if page.name != "play":
        return page.name == "table" and seat.is_dean
    played = characters_in_play(viewer.snapshot).uids_played_by(seat)
    return page.scholar in played if page.scholar else not (played or seat.is_dean)


def changes_since(
    snapshot: TableSnapshot, seat: Seat, position: PagePosition, *, keep: bool = False
) -> SafeString:
    """Empty if nothing that the Seat may see has changed, as after a secret roll.

    Whoever acted is sent the same news twice, so their reply `keep`s it for the push.
    """
    table, since = snapshot.table, position.revision
    if not snapshot.has_seat(seat):
        return LEAVE
    seat = snapshot.seat_like(seat)
    viewer = Viewer(snapshot, seat, position.page)
    if not is_right_page(viewer):
        return LEAVE
    # A page that was drawn for a Dean holds secrets that only a reload removes.
    if since > table.revision or position.role not in ("", seat.role):
        return RELOAD
    away = _while_away(viewer, position.away)
    if since == table.revision:
        return away
    if since < table.revision - 1:
        return SafeString(f"{_news(viewer, position)}{away}")
    key = seat.pk, seat.sees_sealed, position.page, position.takes_parts
    news = snapshot.kept_news.pop(key, "") or _news(viewer, position)
    if keep:
        snapshot.kept_news[key] = news
    return SafeString(f"{news}{away}")


def _news(viewer: Viewer, position: PagePosition) -> str:
    table, seat, since = viewer.table, viewer.seat, position.revision
    changed = _changed_cards(viewer, since)
    if len(changed) > MAX_MISSED:
        return RELOAD
    cards = card_views(seat, changed)
    if not (touched := _touched(viewer, since, cards)):
        return ""
    regions, uids = "".join(region_updates(viewer, position)), escape(" ".join(sorted(touched)))
    tag = f'<hx-news data-since="{since}" data-revision="{table.revision}" data-touched="{uids}">'
    return f"{tag}{regions}{log_rows(StoryRows(viewer, cards))}</hx-news>"


def log_rows(rows: StoryRows) -> SafeString:
    return SafeString(f"<hx-rows>{''.join(rows.draw())}</hx-rows>")


@prepared
def _cards_since(table: int, since: int) -> QuerySet[Card]:
    cards = Card.objects.filter(table=table, revision__gt=since)
    return cards.order_by("-revision")[: MAX_MISSED + 1]


@prepared
def _pages_since(table: int, since: int) -> QuerySet[Page]:
    return Page.objects.filter(table=table, revision__gt=since).defer("text")


def _load_cards(table: Table, since: int) -> list[Card]:
    return _cards_since(table.pk, since)


def _load_pages(table: Table, since: int) -> list[Page]:
    return _pages_since(table.pk, since) if table.changed_since(since, Page) else []


def _changed_cards(viewer: Viewer, since: int) -> list[Card]:
    """Those that the Seat may see: newest first, and at most one more than MAX_MISSED."""
    cards = viewer.snapshot.load(_load_cards, since)
    if len(cards) <= MAX_MISSED:
        return [viewer.snapshot.shared(card) for card in cards if may_see(viewer.seat, card)]
    visible = visible_cards(viewer.seat).filter(revision__gt=since)
    return list(visible.order_by("-revision")[: MAX_MISSED + 1])


def _touched(viewer: Viewer, since: int, cards: tuple[CardView, ...]) -> set[str]:
    """The uids and topics that have changed. A tray or panel that follows one fetches itself."""
    snapshot, seat = viewer.snapshot, viewer.seat
    touched = {uid for card in cards for uid in (card.uid, card.subject) if uid}
    touched |= {each.uid for each in characters_in_play(snapshot) if each.revision > since}
    for page in snapshot.load(_load_pages, since):
        if permissions.may_see(seat, page, peek=True):
            touched |= topics.topics_since(seat, page, since)
    if maps := changed_maps(viewer, since):
        touched |= {*maps, topics.FACTS}
    if any(not card.sealed for card in cards):
        touched.add("log")
        # After a gap it is always sent, so that it says nothing of a hidden inquiry.
        has_gap = since < viewer.table.revision - 1
        if has_gap or viewer.table.changed_since(since, *game_of(viewer.table).fact_models):
            touched.add(topics.FACTS)
    has_sealed_words = seat.sees_sealed and viewer.table.changed_since(since, SealedHalf, DeanNotes)
    if has_sealed_words or (seat.is_dean and any(card.sealed for card in cards)):
        touched.add("prep")
    if seat.is_dean and viewer.table.model_revisions.get(label_of(DiscordWebhook), 0) > since:
        touched.add("discord")
    if viewer.table.setup_revision > since:
        touched.add("table")
    return touched | game_of(viewer.table).changed_uids(viewer, since, bool(touched))


def _while_away(viewer: Viewer, since: int | None) -> SafeString:
    if since is None or since >= viewer.table.revision:
        return NOTHING
    changed = _changed_cards(viewer, since)
    missed = [card for card in card_views(viewer.seat, changed) if not card.undone]
    if not missed:
        return NOTHING
    # What happened to one's own Scholar matters most.
    own = viewer.page.scholar
    missed.sort(key=lambda card: own not in (card.subject, *card.state.involves))
    shown = sorted(missed[:AWAY_LINES], key=lambda card: card.position)
    return fragment(
        "campaigns/table/while_away.html",
        lines=tuple(card.state.headline for card in shown),
        more=len(missed) - len(shown),
        many=len(changed) > MAX_MISSED,
    )

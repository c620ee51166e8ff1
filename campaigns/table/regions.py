"""The regions that the live pages of both games share, and drawing all of a page's regions."""

from collections.abc import Hashable, Iterator

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.games.interface import PlayerCharacter, characters_in_play, game_of
from campaigns.live.pages import PagePosition, Region, Viewer
from campaigns.live.snapshot import depends_on
from campaigns.log.follow_ups import follow_ups
from campaigns.models import DiscordWebhook, RejoinRequest
from campaigns.notify.discord.display import discord_problem
from campaigns.story.clocks.cards import ClockCard
from rules.db.prepared_queries import prepared
from rules.engine.named import Named
from rules.log.cards import CardView, Note, card_for
from rules.log.history import card_views
from rules.models import Card, Table
from rules.templatetags.fragments import NOTHING, fragment, long_cached_fragment

SECRET_ROLLS_SHOWN = 3


@prepared
def _secret_rolls(table: int) -> QuerySet[Card]:
    cards = Card.objects.filter(table=table, sealed=True, removed=False, confidants="")
    rolls = cards.exclude(kind__in=(Note.kind, ClockCard.kind))
    return rolls.order_by("-position")[:SECRET_ROLLS_SHOWN]


@prepared
def _open_rejoin_requests(table: int) -> QuerySet[RejoinRequest]:
    return RejoinRequest.objects.filter(table=table, removed=False, seat__removed=False)


@depends_on(RejoinRequest)
def _rejoin_requests(table: Table) -> tuple[tuple[str, str, str], ...]:
    found = _open_rejoin_requests(table.pk)
    return tuple((each.uid, each.seat.name, each.confirmation_code) for each in found)


def spotlight(viewer: Viewer) -> SafeString:
    return draw_spotlight(viewer, *newest_roll_and_buttons(viewer))


def newest_roll_and_buttons(viewer: Viewer) -> tuple[CardView | None, object]:
    card = viewer.snapshot.newest_roll
    if not (card and (view := card_for(viewer.seat, card))):
        return None, None
    return view, game_of(viewer.table).card_buttons(viewer.snapshot, viewer.seat, card, view)


def draw_spotlight(viewer: Viewer, card: CardView | None, buttons: object) -> SafeString:
    template, seat = "campaigns/log/log.html#spotlight", viewer.seat
    next_moves = follow_ups(viewer.snapshot, seat, card) if card else ()
    return fragment(
        template,
        card=card,
        buttons=buttons,
        follow_ups=next_moves,
        opens=not seat.is_screen,
        dean=seat.is_dean,
    )


def _newest(viewer: Viewer) -> SafeString:
    card = viewer.snapshot.newest_roll
    view = card_for(viewer.seat, card) if card else None
    return fragment("campaigns/log/log.html#newest", card=view)


def waiting(viewer: Viewer, questions: tuple[Hashable, ...]) -> SafeString:
    """The game's questions for this Seat and, for a Dean, whoever asks to rejoin."""
    requests = viewer.snapshot.load(_rejoin_requests) if viewer.seat.is_dean else ()
    if not (questions or requests):
        return NOTHING
    template, terms = "campaigns/table/waiting.html", viewer.table.terms
    return viewer.render(template, terms=terms, questions=questions, rejoin_requests=requests)


def _x_card(viewer: Viewer) -> SafeString:
    if not viewer.table.paused:
        return NOTHING
    terms = viewer.table.terms
    return viewer.render("campaigns/x_card/overlay.html", terms=terms, lifts=viewer.seat.is_dean)


def own_character(viewer: Viewer) -> list[PlayerCharacter] | None:
    character = characters_in_play(viewer.snapshot).get(viewer.page.scholar)
    return [character] if character else None


def title(viewer: Viewer) -> SafeString:
    scholar, table = characters_in_play(viewer.snapshot).get(viewer.page.scholar), viewer.table
    session = f"Session {table.session}" if table.in_session else ""
    return fragment(
        "campaigns/table/live.html#title",
        campaign=table.campaign.name,
        scholar=scholar.name if scholar else "",
        about=scholar.about if scholar else "",
        now=" · ".join(filter(None, (session, table.scene_name))),
    )


def _seated(viewer: Viewer) -> SafeString:
    others = (each for each in viewer.snapshot.seats.values() if each != viewer.seat)
    members = tuple(Named(each.uid, each.name) for each in others if not each.is_screen)
    return viewer.render("campaigns/table/dashboard.html#seated", members=members)


def _seals(viewer: Viewer) -> SafeString:
    cards = card_views(viewer.seat, _secret_rolls(viewer.table.pk))
    return long_cached_fragment("campaigns/table/dashboard.html#seals", cards=cards)


def _session(viewer: Viewer) -> SafeString:
    template, table = "campaigns/table/dashboard.html#session", viewer.table
    problem = viewer.snapshot.load(discord_problem)
    return viewer.render(template, session=table.session, running=table.in_session, discord=problem)


_EVERYWHERE = {"pause": Region(_x_card)}
_SEATED = {**_EVERYWHERE, "newest": Region(_newest, (Card,))}
_DEANS = {
    "seated": Region(_seated),
    "seals": Region(_seals, (Card,)),
    "session": Region(_session, (DiscordWebhook,)),
}
# Each game adds its own, with "title" and "spotlight", and with "show" for the TV.
SHARED = {"play": _SEATED, "table": _SEATED | _DEANS, "screen": _EVERYWHERE}


def draw_regions(viewer: Viewer) -> dict[str, SafeString]:
    """All of a page's regions, by element id."""
    regions = _regions_of(viewer.table, viewer.page.name)
    drawn = {name: region.draw(viewer) for name, region in regions.items()}
    viewer.snapshot.drawn[viewer.key] = {n: hash(h) for n, h in drawn.items()}
    return drawn


def region_updates(viewer: Viewer, position: PagePosition) -> Iterator[str]:
    """An element for each region that differs from what the page shows."""
    snapshot, since, key = viewer.snapshot, position.revision, viewer.key
    # A page that is further behind may have drawn any revision between, from its own replies.
    is_next = since == snapshot.table.revision - 1
    before = snapshot.drawn_before.get(key, {}) if is_next else {}
    now = before | snapshot.drawn.get(key, {})
    redraws_all = snapshot.table.changed_since(since)
    for name, region in snapshot.load(_maybe_stale, viewer.page.name, since, viewer.seat.is_dean):
        if region.is_story and not position.takes_parts:
            continue
        if not (redraws_all or region.shows_a_changed_row(viewer, since)):
            continue
        if region.draw_parts and position.takes_parts and not redraws_all:
            now.pop(name, None)
            if parts := region.draw_parts(viewer, since):
                yield f'<hx-region id="{name}" data-parts>{parts}</hx-region>'
            continue
        now[name] = hash(html := region.draw(viewer))
        if now[name] != before.get(name):
            yield f'<hx-region id="{name}">{html}</hx-region>'
    snapshot.drawn[key] = now


def _maybe_stale(table: Table, page: str, since: int, is_dean: bool) -> list[tuple[str, Region]]:
    regions = _regions_of(table, page).items()
    return [(name, each) for name, each in regions if each.may_be_stale(table, since, is_dean)]


def _regions_of(table: Table, page: str) -> dict[str, Region]:
    game = game_of(table)
    regions = SHARED[page] | game.pages[page]
    return regions | game.lesson_regions if table.campaign.is_lesson else regions

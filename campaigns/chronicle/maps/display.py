"""What a Seat sees of a map: its pins, the current scene's place, and the latest point."""

from dataclasses import dataclass

from django.db.models import Q

from campaigns.chronicle.maps.cards import PointCard
from campaigns.chronicle.maps.permissions import pins_for
from campaigns.chronicle.markdown.link_syntax import Link
from campaigns.chronicle.markdown.wiki_links import LinkResolver
from campaigns.chronicle.permissions import pages_for
from campaigns.chronicle.pictures.display import may_see_picture, picture_address
from campaigns.chronicle.reveals import READ
from campaigns.models import Attachment, MapOnTv, Page, Scene
from rules.log.cards import CardView, card_for
from rules.log.search_index import normalize_for_search
from rules.models import Card, Offer, Seat

MAP_WORDS = {"map", "maps"}
KINDS_TITLED_AS_MAPS = (Page.Kind.PLACE, Page.Kind.HANDOUT)


@dataclass(frozen=True)
class PinView:
    uid: str
    x: int
    y: int
    # The uid and the title of the place's page.
    place: str
    title: str
    is_hidden: bool
    is_here: bool


@dataclass(frozen=True)
class MapLink:
    page: str
    picture: str
    title: str


def pin_views(seat: Seat, picture: str, scene: Scene, *, peek: bool = False) -> tuple[PinView, ...]:
    found = pins_for(seat, peek=peek).filter(picture=picture)
    pins = list(found.select_related("place").defer("place__text"))
    # A scene holds its place as a name. With none, its title may be one.
    here = LinkResolver({pin.place for pin in pins}).resolve(Link(scene.place or scene.title))
    return tuple(
        PinView(
            pin.uid,
            pin.x,
            pin.y,
            pin.place.uid,
            pin.place.title,
            is_hidden=not pin.place.is_public,
            is_here=pin.place == here,
        )
        for pin in pins
    )


def latest_point(seat: Seat, picture: str, scene: Scene) -> CardView | None:
    """A point lasts until the next one, or until the scene or the session ends."""
    return _point(seat, picture, Q(position__gt=max(scene.shown_at, seat.table.closed_at)))


def point_on_card(seat: Seat, picture: str, uid: str) -> CardView | None:
    return _point(seat, picture, Q(uid=uid)) if uid else None


def _point(seat: Seat, picture: str, which: Q) -> CardView | None:
    cards = Card.objects.filter(which, table=seat.table_id, subject=picture, kind=PointCard.kind)
    card = cards.filter(removed=False, sealed=False).order_by("-position").first()
    return card_for(seat, card) if card else None


def map_on_tv(table: int) -> MapOnTv | None:
    shown = MapOnTv.objects.filter(table=table, removed=False)
    found: MapOnTv | None = shown.select_related("page").defer("page__text").first()
    return found


def maps_for(seat: Seat) -> list[MapLink]:
    """By title: the pictures with pins, the one on the TV, and those whose page is called a map."""
    wanted = set(pins_for(seat).values_list("picture", flat=True))
    if shown := map_on_tv(seat.table_id):
        wanted.add(shown.picture)
    pages = pages_for(seat)
    called_maps = pages.filter(kind__in=KINDS_TITLED_AS_MAPS, title__icontains="map")
    titled = {
        uid
        for uid, title in called_maps.values_list("uid", "title")
        if MAP_WORDS.intersection(normalize_for_search(title).split())
    }
    attachments = Attachment.objects.filter(table=seat.table_id, removed=False)
    attached = attachments.filter(Q(picture__in=wanted) | Q(row__in=titled))
    in_text: dict[str, list[str]] = {}
    for row, picture in attached.values_list("row", "picture"):
        in_text.setdefault(row, []).append(picture)
    candidates = pages.filter(Q(picture__in=wanted) | Q(uid__in={*titled, *in_text}))
    links = []
    for uid, own, title in candidates.values_list("uid", "picture", "title"):
        pictures = list(dict.fromkeys(filter(None, (own, *in_text.get(uid, ())))))
        listed = [each for each in pictures if each in wanted]
        if uid in titled and not listed:
            listed = pictures[:1]
        links += [MapLink(uid, each, title) for each in listed]
    return sorted(links, key=lambda link: normalize_for_search(link.title))


def revealed_picture(seat: Seat, card: Card, *, peek: bool = False) -> dict[str, object] | None:
    """The picture of the page that this card asked players to read, if the Seat may see it."""
    about = Offer.objects.filter(card=card, kind=READ).values("about")
    page = Page.objects.filter(table=seat.table_id, uid__in=about).defer("text").first()
    if page is None or not may_see_picture(seat, page, page.picture, peek=peek):
        return None
    return {
        "link": MapLink(page.uid, page.picture, page.title),
        "address": picture_address(seat, page.uid, page.picture),
        "needs_peek": not may_see_picture(seat, page, page.picture),
    }

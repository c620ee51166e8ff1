"""Placing pins, pointing, and leaving a map on the TV. Like the Chronicle, all are outside undo."""

from campaigns.chronicle.actions import new_page, require_room_for_page
from campaigns.chronicle.maps.cards import PointCard
from campaigns.chronicle.maps.display import map_on_tv
from campaigns.chronicle.maps.permissions import (
    is_portrait,
    is_public_picture,
    may_pin,
    page_showing,
    pins_for,
)
from campaigns.chronicle.markdown.comments import refuse_comment
from campaigns.chronicle.permissions import shared_pages_titled
from campaigns.models import MapOnTv, Page, Pin
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.models import Card, Seat, Undo
from rules.rate_limits import RateLimit, RateLimitExceeded

MAX_PINS = 100
POINT_LIMIT = RateLimit("pointing", 10, 60)


def add_pin(
    seat: Seat, page: str, picture: str, x: int, y: int, name: str, *, hidden: bool = False
) -> Pin:
    """Pin the place of that name, or a new one. Only a Dean's new place can be `hidden`."""
    with recording(seat) as action:
        _require_writable(seat, page, picture)
        # A player must not learn from the limit how many pins are hidden.
        if pins_for(seat, peek=True).filter(picture=picture).count() >= MAX_PINS:
            raise Refusal(f"A picture holds at most {MAX_PINS} pins. Remove one first.")
        place = _place_named(action, name, hidden=hidden and seat.is_dean)
        # A removed pin is kept only to tell open maps of it, which the new one now does.
        Pin.objects.filter(table=action.table, picture=picture, place=place, removed=True).delete()
        return action.create_unlogged(Pin(picture=picture, x=x, y=y, place=place))


def move_pin(seat: Seat, page: str, picture: str, uid: str, x: int, y: int) -> None:
    with recording(seat) as action:
        action.touch(_writable_pin(seat, page, picture, uid), x=x, y=y)


def remove_pin(seat: Seat, page: str, picture: str, uid: str) -> None:
    with recording(seat) as action:
        action.touch(_writable_pin(seat, page, picture, uid), removed=True)


def point_at(seat: Seat, page: str, picture: str, x: int, y: int) -> Card:
    with recording(seat) as action:
        found = page_showing(seat, page, picture, peek=True)
        if not is_public_picture(found, picture):
            raise Refusal("You can point only at a picture that the whole table may see.")
        try:
            POINT_LIMIT.count(seat.pk)
        except RateLimitExceeded as limit:
            raise Refusal(
                f"You can point {POINT_LIMIT.max_count} times a minute. "
                f"Try again in {limit.seconds} s."
            ) from None
        if (shown := map_on_tv(action.table.pk)) and shown.picture == picture:
            action.touch(shown)
        portrait = is_portrait(found, picture)
        state = PointCard(seat.title, found.uid, found.title, picture, x, y, portrait)
        return action.open_card(state, undo=Undo.NOBODY, subject=picture)


def leave_on_tv(seat: Seat, page: str, picture: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        found = page_showing(seat, page, picture, peek=True)
        if not is_public_picture(found, picture):
            raise Refusal("The TV shows only what the whole table may see. Reveal it first.")
        if shown := MapOnTv.objects.filter(table=action.table).first():
            action.touch(shown, page=found, picture=picture, removed=False)
        else:
            action.create_unlogged(MapOnTv(page=found, picture=picture))
        # A page that is on show would cover the map.
        if action.table.on_show:
            action.touch(action.table, on_show="")


def take_off_tv(seat: Seat, picture: str) -> None:
    """It leaves alone any other map that has been put there meanwhile."""
    with recording(seat) as action:
        require_dean(seat)
        if (shown := map_on_tv(action.table.pk)) and shown.picture == picture:
            action.touch(shown, removed=True)


def _require_writable(seat: Seat, page: str, picture: str) -> None:
    found = page_showing(seat, page, picture, peek=True)
    if is_portrait(found, picture):
        raise Refusal("A portrait has no pins.")
    if not may_pin(seat, found, picture):
        raise Refusal(f"Only the {seat.table.terms.dean} can change the pins on that picture.")


def _writable_pin(seat: Seat, page: str, picture: str, uid: str) -> Pin:
    _require_writable(seat, page, picture)
    pin = pins_for(seat, peek=True).filter(picture=picture, uid=uid).first()
    if pin is None:
        raise Refusal("That pin is no longer on the map.")
    return pin


def _place_named(action: Recording, name: str, *, hidden: bool) -> Page:
    """Of a public and a hidden place with one name, the public one."""
    refuse_comment(action.seat, name, "name")
    pages = shared_pages_titled(action.seat, name)
    if places := [each for each in pages if each.kind == Page.Kind.PLACE]:
        return min(places, key=lambda each: each.hidden)
    place = new_page(action, Page.Kind.PLACE, name, hidden=hidden)
    require_room_for_page(action)
    return place

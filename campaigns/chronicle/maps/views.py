"""Views for opening a picture at full screen, for its pins, for pointing, and for the TV."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from campaigns.chronicle.maps import actions, display
from campaigns.chronicle.maps.forms import (
    NewPinForm,
    OpenMapForm,
    PinForm,
    ScenePictureForm,
    SpotForm,
)
from campaigns.chronicle.maps.live import TV_MAP
from campaigns.chronicle.maps.permissions import (
    is_portrait,
    is_public_picture,
    may_pin,
    page_showing,
)
from campaigns.chronicle.permissions import title_choices
from campaigns.chronicle.pictures.display import picture_address
from campaigns.games.interface import characters_in_play
from campaigns.live.snapshot import TableSnapshot
from campaigns.models import Page, Scene
from campaigns.story.faces.display import public_pages_of
from campaigns.story.scenes.display import scene_view
from campaigns.story.scenes.open_scenes import PREPARED, OpenScenes
from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, notice_of, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, render_for
from sheets.models.people import Person


@for_players
@tap("GET")
def show_map(request: HttpRequest, seat: Seat, page: str, picture: str) -> Reply:
    data, peek = form_data(OpenMapForm, request.GET), "peek" in request.GET
    try:
        found = page_showing(seat, page, picture, peek=peek)
    except Refusal as refusal:
        if data["opened"] is None:
            raise
        return CLOSE_TRAY + notice_of(refusal.reason)
    return _map(seat, found, picture, peek=peek, **data)


@for_players
@tap("GET")
def show_scene_picture(request: HttpRequest, seat: Seat) -> Reply:
    """The picture of the scene on screen or, for a Dean who names it, of a prepared one."""
    uid = form_data(ScenePictureForm, request.GET)["picture"]
    snapshot = TableSnapshot(seat.table_id)
    scene = snapshot.load(OpenScenes).on_screen
    if uid and uid != scene.picture:
        scenes = Scene.objects.filter(table=seat.table_id, removed=False, picture=uid)
        if not (seat.is_dean and (prepared := scenes.first())):
            raise Refusal("That is no longer the scene’s picture.")
        scene = prepared
    view = scene_view(snapshot, scene, on_tv=False)
    covers = scene.stage == PREPARED and not seat.sees_sealed
    return _full_screen(seat, key="scene", title=view.title, address=view.picture, covers=covers)


@for_players
@tap("GET")
def show_portrait(request: HttpRequest, seat: Seat, who: str) -> Reply:
    """`who` is a character, or a Person, whose portrait is the picture on their page."""
    character = characters_in_play(TableSnapshot(seat.table_id)).get(who)
    if character and character.portrait:
        address = reverse("campaigns:portrait", args=[seat.table.uid, character.portrait])
        return _full_screen(seat, key=character.portrait, title=character.name, address=address)
    page = public_pages_of(Person.objects.filter(table=seat.table_id, uid=who)).first()
    if page is None or not page.picture:
        raise Refusal("They have no portrait now.")
    return _map(seat, page, page.picture)


@for_players
@tap("POST")
def add_pin(request: HttpRequest, seat: Seat, page: str, picture: str) -> Reply:
    pin = actions.add_pin(seat, page, picture, **form_data(NewPinForm, request.POST))
    if pin.place.hidden and seat.is_dean and not seat.sees_sealed and "peek" not in request.POST:
        return notice_of("That place is hidden, so its pin shows only under Peek.")
    return None


@for_players
@tap("POST")
def move_pin(request: HttpRequest, seat: Seat, page: str, picture: str) -> None:
    uid = form_data(PinForm, request.POST)["pin"]
    actions.move_pin(seat, page, picture, uid, **form_data(SpotForm, request.POST))


@for_players
@tap("POST")
def remove_pin(request: HttpRequest, seat: Seat, page: str, picture: str) -> None:
    actions.remove_pin(seat, page, picture, form_data(PinForm, request.POST)["pin"])


@for_players
@tap("POST")
def point_at(request: HttpRequest, seat: Seat, page: str, picture: str) -> None:
    actions.point_at(seat, page, picture, **form_data(SpotForm, request.POST))


@tap("POST")
def set_tv_map(request: HttpRequest, seat: Seat, page: str, picture: str) -> None:
    if "remove" in request.POST:
        actions.take_off_tv(seat, picture)
    else:
        actions.leave_on_tv(seat, page, picture)


def _map(
    seat: Seat,
    page: Page,
    picture: str,
    *,
    peek: bool = False,
    point: str = "",
    opened: int | None = None,
) -> str:
    covers = peek and seat.is_dean and not seat.sees_sealed
    opened = seat.table.revision if opened is None else opened
    scene, has_pins = OpenScenes(seat.table).on_screen, not is_portrait(page, picture)
    pins = display.pin_views(seat, picture, scene, peek=covers) if has_pins else ()
    latest = display.latest_point(seat, picture, scene)
    asked = display.point_on_card(seat, picture, point)
    writes, shown = has_pins and may_pin(seat, page, picture), display.map_on_tv(seat.table_id)
    query: dict[str, str | int] = {"opened": opened} | ({"point": point} if asked else {})
    return _full_screen(
        seat,
        key=picture,
        page=page.uid,
        picture=picture,
        title=page.title,
        address=picture_address(seat, page.uid, picture),
        query=urlencode(query),
        follows=f"{picture} {page.uid} {TV_MAP} chronicle log table",
        covers=covers,
        may_peek=has_pins and seat.is_dean and not (covers or seat.sees_sealed),
        is_public=is_public_picture(page, picture),
        is_on_tv=shown is not None and shown.picture == picture,
        pins=pins,
        here=next((pin for pin in pins if pin.is_here), None),
        point=latest if latest and (not asked or latest.position > opened) else asked,
        opens_at_point=asked is not None,
        writes=writes,
        places=title_choices(seat, Page.Kind.PLACE, peek=covers) if writes else (),
    )


def _full_screen(seat: Seat, **context: Any) -> str:
    """`static/js/maps/viewer.js` is loaded when the first of these arrives, and shows it."""
    viewer = render_for(seat, "campaigns/chronicle/maps/viewer.html", **context)
    return format_html("<hx-map>{}</hx-map>", viewer)

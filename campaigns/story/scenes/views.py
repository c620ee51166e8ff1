"""Views for beginning, reading, changing, cutting to and ending scenes."""

from typing import Any

from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.chronicle.permissions import title_choices
from campaigns.games.interface import characters_in_play
from campaigns.live.snapshot import TableSnapshot
from campaigns.models import Page, Scene, ScenePicture
from campaigns.story.clocks.display import clocks_for
from campaigns.story.posts.text import render_story_text
from campaigns.story.scenes import actions, cutting
from campaigns.story.scenes.backdrops import backdrop_choices
from campaigns.story.scenes.display import scene_view
from campaigns.story.scenes.forms import DetailsForm, NewSceneForm, PresenceForm, SceneForm
from campaigns.story.scenes.open_scenes import OpenScenes
from rules.models import Seat
from rules.web.forms import NameForm
from rules.web.permissions import for_players
from rules.web.pictures import picture_response
from rules.web.replies import Reply, tap
from rules.web.requests import form_data, uploaded_picture
from rules.web.trays import CLOSE_TRAY, tray

TEMPLATES = "campaigns/story/scenes"


@tap("GET", "POST")
def new_scene(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        context = _context(seat) | _choices(seat)
        has_own_clocks = any(each.in_scene for each in context["clocks"])
        return tray(seat, f"{TEMPLATES}/new.html", has_own_clocks=has_own_clocks, **context)
    data = form_data(NewSceneForm, request.POST)
    title, listed, going = data.pop("name"), data.pop("listed"), data.pop("going")
    cutting.begin_scene(seat, title, absent=set(listed) - set(going) if listed else None, **data)
    return CLOSE_TRAY


@for_players
@tap("GET")
def show_scene(request: HttpRequest, seat: Seat) -> Reply:
    context = _context(seat)
    if seat.is_dean:
        context["known_people"] = title_choices(seat, Page.Kind.PERSON)
    return tray(seat, f"{TEMPLATES}/scene.html", **context)


@tap("GET", "POST")
def change_scene(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return tray(seat, f"{TEMPLATES}/change.html", **_context(seat) | _choices(seat))
    data = form_data(DetailsForm, request.POST)
    actions.change_scene(seat, _uid(request), title=data.pop("name"), **data)
    return CLOSE_TRAY


@tap("POST")
def set_picture(request: HttpRequest, seat: Seat) -> None:
    actions.set_scene_picture(seat, _uid(request), uploaded_picture(request))


@tap("POST")
def set_presence(request: HttpRequest, seat: Seat) -> None:
    data = form_data(PresenceForm, request.POST)
    if character := data["arrives"] or data["departs"]:
        actions.move_character(seat, data["scene"], character, is_here=bool(data["arrives"]))
    elif data["leaves"]:
        actions.remove_person(seat, data["scene"], data["leaves"])
    else:
        actions.add_person(seat, data["scene"], form_data(NameForm, request.POST)["name"])


@tap("POST")
def cut_to_scene(request: HttpRequest, seat: Seat) -> Reply:
    cutting.cut_to(seat, _uid(request))
    return CLOSE_TRAY


@tap("POST")
def end_scene(request: HttpRequest, seat: Seat) -> Reply:
    cutting.end_scene(seat, _uid(request), with_fight="with_fight" in request.POST)
    return CLOSE_TRAY


@for_players
@require_GET
def scene_picture(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    scenes = Scene.objects.filter(table=seat.table, removed=False, picture=uid)
    if not (scenes if seat.is_dean else scenes.exclude(stage=Scene.Stage.PREPARED)).exists():
        raise Http404
    return picture_response(request, seat, ScenePicture, uid)


def _uid(request: HttpRequest) -> str:
    return str(form_data(SceneForm, request.POST)["scene"])


def _context(seat: Seat) -> dict[str, Any]:
    snapshot = TableSnapshot(seat.table_id)
    scenes = snapshot.load(OpenScenes)
    scene, characters = scenes.on_screen, list(characters_in_play(snapshot))
    return {
        "scene": scene_view(snapshot, scene, on_tv=False),
        "typed": model_to_dict(scene, ["title", "place", "words", "backdrop"]),
        "words": render_story_text(scene.words, seat.table.uid, scene.shown_at),
        "revision": snapshot.table.revision,
        "has_fight": scene.uid in scenes.with_fights(),
        "clocks": [each for each in clocks_for(snapshot, seat) if not each.sealed],
        "portraits": {each.uid for each in characters if each.portrait},
        "characters": [(each.named, each.uid not in scene.absent) for each in characters],
    }


def _choices(seat: Seat) -> dict[str, Any]:
    places = title_choices(seat, Page.Kind.PLACE)
    return {"backdrops": backdrop_choices(seat.table.game), "known_places": places}

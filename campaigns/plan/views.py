"""Views for the Dean's plan, its items, and the Dean's notes on a character."""

from django import forms
from django.forms import model_to_dict
from django.http import HttpRequest

from campaigns.chronicle.permissions import pages_for, title_choices
from campaigns.first_evening import spoilers
from campaigns.games.interface import game_of
from campaigns.models import Page, Scene
from campaigns.models.story import SEGMENTS
from campaigns.plan import actions
from campaigns.plan.display import item_views
from campaigns.plan.notes import notes_on
from campaigns.story.scenes.backdrops import backdrop_choices
from campaigns.story.scenes.cutting import begin_scene
from campaigns.story.scenes.forms import DetailsForm
from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.text.display import autosaved_text, conflicts_at
from rules.web.forms import NameForm, choice_field, text_field
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray


class MoveForm(forms.Form):
    by = choice_field((-1, 1))


class KindForm(forms.Form):
    kind = text_field(12)


@tap("GET", "POST")
def prepare_scene(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return tray(seat, "campaigns/plan/new.html")
    scene = actions.prepare_scene(seat, form_data(NameForm, request.POST)["name"])
    return _scene_tray(seat, scene.uid)


@tap("GET", "POST")
def planned_scene(request: HttpRequest, seat: Seat, scene: str) -> Reply:
    if request.method == "POST":
        # Unlike an open scene, a prepared one must have a name.
        data = form_data(DetailsForm, request.POST) | form_data(NameForm, request.POST)
        actions.change_prepared(seat, scene, title=data.pop("name"), **data)
    elif question := spoilers.question_before(request, seat, scene):
        return question
    return _scene_tray(seat, scene)


@tap("POST")
def begin_planned(request: HttpRequest, seat: Seat, scene: str) -> Reply:
    begin_scene(seat, prepared=scene, again="again" in request.POST)
    return CLOSE_TRAY


@tap("POST")
def move_planned(request: HttpRequest, seat: Seat, scene: str) -> None:
    actions.move_prepared(seat, scene, form_data(MoveForm, request.POST)["by"])


@tap("POST")
def drop_planned(request: HttpRequest, seat: Seat, scene: str) -> Reply:
    actions.drop_prepared(seat, scene)
    return CLOSE_TRAY


@tap("POST")
def add_item(request: HttpRequest, seat: Seat, scene: str) -> None:
    actions.add_item(seat, scene, form_data(KindForm, request.POST)["kind"], request.POST)


@tap("POST")
def use_item(request: HttpRequest, seat: Seat, item: str) -> None:
    actions.use_item(seat, item)


@tap("POST")
def remove_item(request: HttpRequest, seat: Seat, item: str) -> None:
    actions.remove_item(seat, item)


@tap("GET")
def character_notes(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    characters = game_of(seat.table).characters([seat.table_id])
    if not (found := next((each for each in characters if each.uid == scholar), None)):
        raise Refusal("They are no longer at the table.")
    notes = autosaved_text(notes_on(seat, scholar), "text", conflicts_at(seat.table))
    return tray(seat, "campaigns/plan/notes.html", name=found.name, notes=notes)


def _scene_tray(seat: Seat, uid: str) -> str:
    table = seat.table
    if not (scene := Scene.objects.filter(table=table, uid=uid, removed=False).first()):
        raise Refusal("That scene is no longer in the plan.")
    order = list(actions.prepared_scenes(table).values_list("uid", flat=True))
    hidden = pages_for(seat, peek=True).filter(hidden=True).exclude(kind=Page.Kind.PERSON)
    return tray(
        seat,
        "campaigns/plan/scene.html",
        uid=uid,
        stage=scene.stage,
        place_in_plan=f"{order.index(uid) + 1} of {len(order)}" if uid in order else "",
        typed=model_to_dict(scene, ["title", "place", "words", "backdrop", "picture"]),
        notes=autosaved_text(notes_on(seat, uid), "text", conflicts_at(table)),
        items=item_views(table, scene),
        backdrops=backdrop_choices(table.game),
        known_places=title_choices(seat, Page.Kind.PLACE, peek=True),
        known_people=title_choices(seat, Page.Kind.PERSON, peek=True),
        known_handouts=hidden.order_by("title").values_list("title", "hidden"),
        sizes=SEGMENTS,
        **game_of(table).prep_context(table),
    )

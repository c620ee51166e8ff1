"""Views for setting and serving portraits."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.games.interface import game_of
from campaigns.story.faces import actions
from campaigns.story.faces.display import public_pages_of
from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.pictures import picture_response
from rules.web.replies import Reply, tap
from rules.web.requests import uploaded_picture
from rules.web.trays import CLOSE_TRAY, tray
from sheets.models.people import Person, Portrait

TEMPLATE = "campaigns/story/faces/portrait.html"


@for_players
@tap("GET", "POST")
def set_portrait(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "POST":
        actions.set_portrait(seat, scholar, uploaded_picture(request))
        return CLOSE_TRAY
    found = actions.played_character(seat, scholar)
    context = {"name": found.name, "has_picture": found.portrait, "who": scholar}
    return tray(seat, TEMPLATE, address=request.path, **context)


@tap("GET")
def person_portrait(request: HttpRequest, seat: Seat, person: str) -> Reply:
    """A person's portrait, and so a Foe's, is the picture on their page of the Chronicle."""
    page = public_pages_of(Person.objects.filter(table=seat.table, uid=person)).first()
    if page is None:
        raise Refusal("Their page has been deleted. Restore it under Deleted, in the Chronicle.")
    address = reverse("campaigns:set_picture", args=[seat.table.uid, page.uid])
    context = {"name": page.title, "has_picture": page.picture, "follows": page.uid, "who": person}
    return tray(seat, TEMPLATE, address=address, here=request.path, **context)


@for_players
@require_GET
def portrait_image(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    characters = game_of(seat.table).character_model.objects.filter(table=seat.table, removed=False)
    if not characters.filter(portrait=uid).exists():
        raise Http404
    return picture_response(request, seat, Portrait, uid)

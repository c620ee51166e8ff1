"""Views for serving and uploading a page's pictures."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET

from campaigns.chronicle import actions
from campaigns.chronicle.pictures.display import may_see_picture
from campaigns.models import Page, Picture
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.pictures import picture_response
from rules.web.replies import tap
from rules.web.requests import uploaded_picture


@for_players
@require_GET
def page_picture(request: HttpRequest, seat: Seat, page: str, picture: str = "") -> HttpResponse:
    found = get_object_or_404(Page.objects.defer("text"), table=seat.table, uid=page)
    picture = picture or found.picture
    if not may_see_picture(seat, found, picture, peek=True):
        raise Http404
    return picture_response(request, seat, Picture, picture)


@for_players
@tap("POST")
def set_picture(request: HttpRequest, seat: Seat, page: str) -> None:
    actions.set_picture(seat, page, uploaded_picture(request))

"""Views for serving and uploading a page's pictures."""

from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET, require_POST

from campaigns.chronicle import actions
from campaigns.chronicle.pictures.attachments import add_attachment
from campaigns.chronicle.pictures.display import may_see_picture
from campaigns.models import Page, Picture
from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.pictures import picture_response
from rules.web.replies import UNPROCESSABLE, tap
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


@for_players
@require_POST
def attach_picture(request: HttpRequest, seat: Seat, page: str) -> HttpResponse:
    """The editor puts the answer in at its caret. A repeat only stores the picture again."""
    seat.idempotency_key = ""
    try:
        if not isinstance(upload := request.FILES.get("picture"), UploadedFile):
            raise Refusal("Pick a picture first.")
        markdown = add_attachment(seat, page, upload, upload.name or "")
    except Refusal as refusal:
        return JsonResponse({"problem": refusal.reason}, status=UNPROCESSABLE)
    return JsonResponse({"markdown": markdown})

"""Serving a stored picture."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response

from rules.models import Row, Seat


def picture_response(request: HttpRequest, seat: Seat, model: type[Row], uid: str) -> HttpResponse:
    """A browser must ask every time, so that its Seat is checked. It is sent the bytes once."""
    pictures = model.objects.filter(table=seat.table_id, removed=False).defer("image")
    picture, tag = get_object_or_404(pictures, uid=uid), f'"{uid}"'
    response = get_conditional_response(request, etag=tag) or HttpResponse(
        bytes(picture.image), content_type="image/webp"
    )
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response

"""The tray, the download, and the list of copies that a browser may keep."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from campaigns.access.reach import is_lasting_https, is_outside
from campaigns.pocket.copy import draw_copy
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.static_version import static_version
from rules.web.trays import tray


def may_keep_offline(request: HttpRequest, seat: Seat) -> bool:
    is_player = seat.role == Seat.Role.PLAYER and not seat.table.campaign.is_lesson
    return is_player and is_lasting_https(request)


@for_players
@tap("GET")
def show_tray(request: HttpRequest, seat: Seat) -> Reply:
    return tray(
        seat,
        "campaigns/pocket/tray.html",
        offline=may_keep_offline(request, seat),
        is_temporary=is_outside(request) and not is_lasting_https(request),
        csrf=get_token(request),
    )


@for_players
@gzip_page
@require_GET
def download_copy(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The service worker names the Seat that it means, which may have changed since it asked."""
    keep_for = request.GET.get("keep_for")
    if keep_for is not None and not (keep_for == seat.uid and may_keep_offline(request, seat)):
        raise Http404
    name = slugify(seat.table.campaign.name, allow_unicode=True) or "campaign"
    disposition = content_disposition_header(True, f"{name}-{timezone.now().date()}.html")
    return HttpResponse(draw_copy(seat), headers={"Content-Disposition": disposition})


@require_GET
def allowed_copies(request: HttpRequest) -> HttpResponse:
    """The service worker deletes any copy that is not listed."""
    seats = Seat.objects.none()
    if request.user.is_authenticated:
        seats = Seat.objects.filter(user=request.user.pk, removed=False)
    copies = [
        {
            "table": seat.table.uid,
            "seat": seat.uid,
            "name": seat.table.campaign.name,
            "version": f"{seat.table.revision}-{static_version()}",
            "address": reverse(
                "campaigns:pocket_copy", args=[seat.table.uid], query={"keep_for": seat.uid}
            ),
        }
        for seat in seats.select_related("table__campaign")
        if may_keep_offline(request, seat)
    ]
    return JsonResponse({"copies": copies})

"""Views for reading, restoring and erasing a page's earlier versions."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle.finding.views import deleted_pages_panel
from campaigns.chronicle.permissions import (
    may_erase,
    may_see,
    may_write,
    versions_for,
    writable_page,
)
from campaigns.chronicle.versions import erasure
from campaigns.chronicle.versions.actions import PICTURE_LIFETIME
from campaigns.models import Page, Picture
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, how_long_ago, tray

VERSIONS_SHOWN = 30


class VersionForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**53)


class OptionalVersionForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**53, required=False)


@for_players
@tap("GET", "POST")
def list_or_restore_versions(request: HttpRequest, seat: Seat, page: str) -> Reply:
    if request.method == "POST":
        number = form_data(VersionForm, request.POST)["version"]
        chronicle.restore_version(seat, page, number)
        return CLOSE_TRAY
    start = form_data(OptionalVersionForm, request.GET)["version"]
    return _versions_tray(seat, page, sealed="sealed" in request.GET, start=start)


@for_players
@require_GET
@cache_control(private=True, no_store=True)
def version_picture(request: HttpRequest, seat: Seat, page: str) -> HttpResponse:
    found = get_object_or_404(Page, table=seat.table, uid=page, removed=False)
    form = VersionForm(request.GET)
    if not (may_write(seat, found) and form.is_valid()):
        raise Http404
    version = get_object_or_404(versions_for(seat, found), pk=form.cleaned_data["version"])
    image = get_object_or_404(Picture, table=seat.table, uid=version.picture).image
    return HttpResponse(bytes(image), content_type="image/webp")


@for_players
@tap("POST")
def erase_versions(request: HttpRequest, seat: Seat, page: str) -> Reply:
    """Erase one version or, if none is named, the whole history."""
    number = form_data(OptionalVersionForm, request.POST)["version"]
    sealed = "sealed" in request.POST
    if number is None:
        erasure.erase_history(seat, page, sealed=sealed)
    else:
        erasure.erase_version(seat, page, number)
    return _versions_tray(seat, page, sealed=sealed)


@for_players
@tap("POST")
def erase_page(request: HttpRequest, seat: Seat, page: str) -> Reply:
    erasure.erase_page(seat, page)
    return deleted_pages_panel(seat, peek=False)


def _versions_tray(seat: Seat, uid: str, *, sealed: bool, start: int | None = None) -> str:
    page = writable_page(seat, uid)
    sealed = sealed and seat.is_dean
    kept = versions_for(seat, page).filter(row=(page.sealed if sealed else page).uid)
    if start is not None:
        kept = kept.filter(pk__lte=start)
    found = list(kept.select_related("changed_by").order_by("-pk")[: VERSIONS_SHOWN + 1])
    return tray(
        seat,
        "campaigns/chronicle/versions/versions.html",
        uid=uid,
        sealed=sealed,
        covers=sealed or not may_see(seat, page),
        erases=may_erase(seat, page),
        former_names=[] if sealed else [name for name in page.names if name != page.title],
        picture_days=PICTURE_LIFETIME.days,
        start=start,
        older=found[VERSIONS_SHOWN].pk if len(found) > VERSIONS_SHOWN else None,
        versions=[
            {
                "number": each.pk,
                "text": each.text,
                "is_picture": bool(each.picture),
                "by": each.changed_by.name if each.changed_by else "",
                "when": how_long_ago(each.at),
            }
            for each in found[:VERSIONS_SHOWN]
        ],
    )

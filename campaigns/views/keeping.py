"""Archiving, leaving, exporting and deleting a campaign. These are plain pages, with no tray."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from campaigns.actions import founding, seating
from campaigns.export import markdown_for
from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import UNPROCESSABLE
from rules.engine.refusal import Refusal
from rules.forms import NameForm
from rules.models import Seat
from rules.recording import AlreadyDone


@for_players
@require_GET
def keeping(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _page(request, seat)


@require_POST
def archive(request: HttpRequest, seat: Seat) -> HttpResponse:
    archived = "back" not in request.POST
    news = f"{seat.table.campaign.name} is {'archived' if archived else 'back'}."
    return _attempt(request, seat, lambda: founding.set_archived(seat, archived=archived), news)


@for_players
@require_POST
def leave(request: HttpRequest, seat: Seat) -> HttpResponse:
    news = f"You have left {seat.table.campaign.name}."
    return _attempt(request, seat, lambda: seating.leave(seat), news)


@require_POST
def delete_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    def delete() -> None:
        founding.delete_campaign(seat, read(NameForm, request.POST).cleaned_data["name"])

    return _attempt(request, seat, delete, f"{seat.table.campaign.name} is deleted.")


@for_players
@require_GET
@never_cache
def export(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    name = slugify(seat.table.campaign.name, allow_unicode=True) or "campaign"
    return StreamingHttpResponse(
        markdown_for(seat),
        content_type="text/markdown; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.md")},
    )


def _attempt(request: HttpRequest, seat: Seat, act: Callable[[], None], news: str) -> HttpResponse:
    try:
        act()
        messages.success(request, news)
    except AlreadyDone:
        pass
    except Refusal as refusal:
        return _page(request, seat, refusal)
    return redirect("welcome")


def _page(request: HttpRequest, seat: Seat, refusal: Refusal | None = None) -> HttpResponse:
    form = NameForm()
    if refusal and refusal.field:
        form = NameForm(request.POST)
        if form.is_valid():
            form.add_error(refusal.field, refusal.reason)
    context = {
        "table": seat.table.uid,
        "terms": seat.table.terms,
        "campaign": seat.table.campaign.name,
        "archived": seat.table.campaign.archived,
        "dean": seat.is_dean,
        "last_dean": seating.is_last_dean(seat),
        "form": form,
        "problem": refusal.reason if refusal and not refusal.field else "",
    }
    status = UNPROCESSABLE if refusal else 200
    return render(request, "campaigns/home/keeping.html", context, status=status)

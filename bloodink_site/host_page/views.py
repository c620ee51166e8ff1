"""The host's page, and its controls for who can reach the table."""

import sys
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from bloodink_site.host_page import saved_backups
from bloodink_site.host_page.control import ANY_TUNNEL, Control
from bloodink_site.host_page.gate import for_the_host
from bloodink_site.hosting import lan, sqlite_file
from bloodink_site.tunnels import supervisor
from bloodink_site.web.request_bodies import MAX_BACKUP_BYTES
from campaigns.access import reach
from campaigns.access.share_links import share_link
from campaigns.access.single_use_links import digest
from campaigns.models import Campaign, SeatLink
from rules.engine.refusal import Refusal
from rules.models import Seat


@for_the_host
@require_GET
def show_page(request: HttpRequest, control: Control) -> HttpResponse:
    if restored := control.restored:
        # The page loads again when a tunnel opens, perhaps before the host has read this.
        if not (control.tunnel and control.tunnel.status == supervisor.Status()):
            control.restored = None
        messages.add_message(request, restored.level, restored.message)
    state = _state(request, control)
    context = state | {
        "version": digest(repr(state)),
        "wants_tunnel": "internet" in request.GET and not control.tunnel,
        "system": sys.platform,
        "is_packaged": getattr(sys, "frozen", False),
        "port": control.port,
        "campaigns": _campaigns(request),
        "has_backups": sqlite_file.is_configured(),
        "backups": saved_backups.listed(),
        "max_backup_bytes": MAX_BACKUP_BYTES,
        "data": settings.DATA,
    }
    return render(request, "host_page/page.html", context)


@for_the_host
@require_GET
def show_status(request: HttpRequest, control: Control) -> HttpResponse:
    """An open page loads itself again when the version changes."""
    return JsonResponse({"run": control.run, "version": digest(repr(_state(request, control)))})


@for_the_host
@require_POST
def set_reach(request: HttpRequest, control: Control) -> HttpResponse:
    match request.POST.get("reach"):
        case "computer" | "room" as choice:
            control.open_room(choice == "room")
            control.stop_sharing()
        case "internet" if not supervisor.installed():
            return redirect(f"{reverse('host_page')}?internet")
        case "internet":
            control.share(request.POST.get("program", ANY_TUNNEL))
        case "open_room" | "close_room" as choice:
            control.open_room(choice == "open_room")
        case _:
            raise Refusal("Pick this computer, this room or the internet.")
    return redirect("host_page")


@for_the_host
@require_POST
def pick_network(request: HttpRequest, control: Control) -> HttpResponse:
    control.pick_network(request.POST.get("address", ""))
    return redirect("host_page")


@for_the_host
@require_POST
def take_deans_seat(request: HttpRequest, control: Control) -> HttpResponse:
    """What `bloodink login-link` does, for a host who has no terminal."""
    for seat in _deans():
        if seat.uid == request.POST.get("seat"):
            return redirect("seat_link", SeatLink.issue(seat=seat))
    raise Refusal("That campaign is no longer there.")


@for_the_host
@require_POST
def quit_server(request: HttpRequest, control: Control) -> HttpResponse:
    # The page that asked shows the farewell itself, since a new one could not fetch its styles.
    control.quit()
    return HttpResponse("Blood & Ink has stopped.", "text/plain; charset=utf-8")


def _state(request: HttpRequest, control: Control) -> dict[str, Any]:
    control.update_reach()
    tunnel, is_room_open = control.tunnel, reach.is_room_open()
    return {
        "run": control.run,
        "reach": "internet" if tunnel else "room" if is_room_open else "computer",
        "is_room_open": is_room_open,
        "tunnel": tunnel and tunnel.status,
        "client": tunnel and tunnel.client.program,
        "installed": [each.program for each in supervisor.installed()],
        "address": share_link(request, "/"),
        "lan_address": reach.lan_address(),
        "networks": lan.networks(),
    }


def _deans() -> list[Seat]:
    deans = Seat.objects.filter(role=Seat.Role.DEAN, removed=False, table__campaign__isnull=False)
    deans = deans.exclude(table__campaign__kind__in=(Campaign.Kind.PRIVATE, Campaign.Kind.LESSON))
    return list(deans.select_related("table__campaign").order_by("-table_id", "pk"))


def _campaigns(request: HttpRequest) -> list[dict[str, Any]]:
    held = Seat.objects.filter(user=request.user.pk or 0, removed=False)
    own_tables = set(held.values_list("table_id", flat=True))
    found: dict[int, dict[str, Any]] = {}
    for dean in _deans():
        table = dean.table
        row = {
            "name": table.campaign.name,
            "table": table.uid,
            "game": table.terms.game,
            "role": table.terms.dean,
            "dean": dean.name,
            "seat": dean.uid,
            "is_demo": table.campaign.is_demo,
            "is_own": table.pk in own_tables,
            "invite": share_link(request, reverse("join", args=[table.campaign.invite_key])),
        }
        found.setdefault(table.pk, row)
    return sorted(found.values(), key=lambda row: (not row["is_own"], row["is_demo"]))

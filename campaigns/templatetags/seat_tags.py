"""Template tags for pages that are not live: the X-card's banner and button, and held Seats.

Each reads the request, so that views need pass nothing. An error page may have no request.
"""

from django import template
from django.http import HttpRequest
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import format_html

from campaigns.home.campaign_list import seats_of
from campaigns.x_card.polling import pause_status_of_table, pause_status_of_user
from rules.models import Seat

register = template.Library()


@register.simple_tag(takes_context=True)
def pause_banner(context: Context) -> str:
    request = context.get("request")
    if not (request and context["user"].is_authenticated):
        return ""
    seat = _seat_of(request)
    watch = pause_status_of_table(seat) if seat else pause_status_of_user(request)
    values = {"watch": watch, "seat": seat.uid if seat else "", "role": seat.role if seat else ""}
    return render_to_string("campaigns/x_card/banner.html#banner", values, request)


@register.simple_tag(takes_context=True)
def x_card_button(context: Context) -> str:
    seat = _seat_of(context.get("request"))
    if seat is None:
        return ""
    return render_to_string("campaigns/x_card/banner.html#button", {"table": seat.table.uid})


@register.simple_tag(takes_context=True)
def seats_held(context: Context) -> str:
    """An attribute listing the user's Seats, so that the browser can drop others' stored data."""
    request = context.get("request")
    # A POST from another site comes without the cookie, and so seems to hold none.
    if not (request and request.method == "GET" and hasattr(request, "user")):
        return ""
    return format_html('data-seats="{}"', " ".join(seat.uid for seat in seats_of(request)))


def _seat_of(request: HttpRequest | None) -> Seat | None:
    """The Seat that the gate let in, unless it is the TV's."""
    route = request.resolver_match if request else None
    seat: Seat | None = route.kwargs.get("seat") if route else None
    return seat if seat and not seat.is_screen else None

"""Limits, by IP address, on signing in, joining and creating campaigns; and who may create one."""

from collections.abc import Callable
from functools import wraps
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from campaigns.access import reach
from rules import rate_limits
from rules.db.transactions import write_transaction

View = Callable[..., HttpResponseBase]

# These are generous, since a whole club may share one IP address.
SIGN_IN_LIMIT = rate_limits.RateLimit("entering", 300, 600)
NEW_CAMPAIGN_LIMIT = rate_limits.RateLimit("founding", 100, 3600)


def limit_sign_ins(view: View) -> View:
    @wraps(view)
    def limited(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        count_by_address(request, SIGN_IN_LIMIT)
        return view(request, **kwargs)

    return limited


def limit_new_campaigns(view: View) -> View:
    @wraps(view)
    def limited(request: HttpRequest) -> HttpResponseBase:
        if not may_create_campaign(request):
            return refuse_new_campaign(request)
        count_by_address(request, NEW_CAMPAIGN_LIMIT)
        return view(request)

    return limited


def may_create_campaign(request: HttpRequest) -> bool:
    if reach.is_outside(request):
        return False
    return request.user.is_authenticated or not settings.INVITED_ONLY


def refuse_new_campaign(request: HttpRequest) -> HttpResponse:
    page = "not_from_outside" if reach.is_outside(request) else "invited_only"
    return render(request, f"campaigns/access/{page}.html", status=403)


def count_by_address(request: HttpRequest, rate: rate_limits.RateLimit) -> None:
    if request.method == "POST":
        with write_transaction():
            rate.count(salted_hmac("address", _client_network(request)).hexdigest())
        with write_transaction():
            rate_limits.delete_expired_counters()


def _client_network(request: HttpRequest) -> str:
    """The client's IPv4 address or its IPv6 /64, since one subscriber gets a whole /64."""
    try:
        address = ip_address(request.META["REMOTE_ADDR"])
    except ValueError:
        # A proxy may forward a word, such as "unknown".
        return str(request.META["REMOTE_ADDR"])
    address = getattr(address, "ipv4_mapped", None) or address
    return str(address if address.version == 4 else int(address) >> 64)

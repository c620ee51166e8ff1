"""Letting only the host's own browser in to the host's page."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from bloodink_site.host_page import control, secret
from campaigns.access import reach
from rules.engine.refusal import Refusal


def for_the_host(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """The view is given the running Control. A Refusal is shown on the host's page."""

    # The CSRF check comes second, so that a stranger's POST is a 404 like any other request.
    @csrf_exempt
    @wraps(view)
    def gated(request: HttpRequest) -> HttpResponseBase:
        cookie = reach.present.host_cookie
        if not (control.running and cookie and reach.is_from_this_computer(request)):
            raise Http404
        if "key" in request.GET and secret.is_right(request.GET["key"]):
            response = redirect("host_page")
            response.set_cookie(cookie.name, cookie.value, httponly=True, samesite="Lax")
            return response
        if not reach.is_host(request):
            return render(request, "host_page/locked.html", status=404)
        try:
            return csrf_protect(view)(request, control.running)
        except Refusal as refusal:
            messages.error(request, refusal.reason)
            return redirect("host_page")

    return gated

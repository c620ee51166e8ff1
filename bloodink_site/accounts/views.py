"""Account pages: passwords, recovery codes, device links and signing out."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from bloodink_site.accounts import app_codes
from bloodink_site.accounts.forms import PasswordForm, RecoveryForm
from bloodink_site.accounts.models import DeviceLink, User
from campaigns.access.entry_limits import View, count_by_address, limit_sign_ins
from campaigns.access.guests import sign_in
from campaigns.access.invite_views import expired_link
from campaigns.access.link_revocation import revoke_seat_links_of_dean
from campaigns.access.share_links import share_link
from campaigns.access.single_use_links import LIFETIME, new_key
from campaigns.home.campaign_list import CampaignSummary, campaign_summaries
from campaigns.live import bus
from campaigns.notify.push.actions import end_on_other_devices


class SignedInRequest(HttpRequest):
    user: User


def announces_account_switch(view: View) -> View:
    """If the view signs in as someone else, close the previous user's sockets."""

    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        before = request.user.pk
        response = view(request, **kwargs)
        if before and before != request.user.pk:
            bus.publish(bus.SIGNED_OUT, before)
        return response

    return wrapped


@login_required
@require_http_methods(["GET", "POST"])
@limit_sign_ins
def account(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = PasswordForm(user, request.POST or None)
    if not form.is_valid():
        context = {"form": form, "would_lose_seats": bool(_campaigns_at_risk(request))}
        return render(request, "accounts/account.html", context)
    had_password = bool(user.username)
    user.username = form.cleaned_data["username"]
    user.set_password(form.cleaned_data["password"])
    user.save()
    if had_password:
        _sign_out_elsewhere(request)
    done = "Your other devices are signed out." if had_password else "You can now sign in anywhere."
    messages.success(request, f"Saved. {done}")
    return redirect("accounts:account")


@login_required
@require_GET
def recovery_code(request: SignedInRequest) -> HttpResponse:
    """The code is kept off the account page, since the whole table can see a Dean's screen."""
    if request.user.username:
        return redirect("accounts:account")
    # The code depends on the secret key, which may have changed, so store its digest again.
    request.user.save(update_fields=["recovery_digest"])
    return render(request, "accounts/recovery_code.html")


@require_http_methods(["GET", "POST"])
@limit_sign_ins
@announces_account_switch
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/recover.html", {"form": form})
    sign_in(request, form.cleaned_data["code"])
    return redirect("welcome")


@login_required
@require_POST
def another_device(request: SignedInRequest) -> HttpResponse:
    path = reverse("accounts:device_link", args=[DeviceLink.issue(user=request.user)])
    context = {"address": share_link(request, path), "minutes": LIFETIME.seconds // 60}
    return render(request, "accounts/another_device.html", context)


@require_http_methods(["GET", "POST"])
@limit_sign_ins
@announces_account_switch
def device_link(request: HttpRequest, key: str) -> HttpResponse:
    link = DeviceLink.find(key)
    if link and request.method == "GET":
        context = {"name": link.user.name, "same": link.user == request.user}
        return render(request, "accounts/device_link.html", context)
    if not (link and link.consume()):
        return expired_link(request)
    sign_in(request, link.user)
    return redirect("welcome")


@login_required
@require_POST
def new_app_code(request: SignedInRequest) -> HttpResponse:
    context = {
        "code": app_codes.issue_code(request.user),
        "minutes": app_codes.LIFETIME.seconds // 60,
    }
    return render(request, "accounts/new_app_code.html", context)


@require_http_methods(["GET", "POST"])
@announces_account_switch
def app_code(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "accounts/app_code.html")
    count_by_address(request, app_codes.TRY_LIMIT)
    if user := app_codes.use_code(request.POST.get("code", "")):
        sign_in(request, user)
        return redirect("welcome")
    problem = "That code is wrong, used or too old. Check it, or show a new one."
    return render(request, "accounts/app_code.html", {"problem": problem})


@login_required
@require_POST
def sign_out_elsewhere(request: SignedInRequest) -> HttpResponse:
    _sign_out_elsewhere(request)
    renewed = "" if request.user.username else " You have a new recovery code."
    messages.success(request, f"Your other devices are signed out.{renewed}")
    return redirect("accounts:account")


@require_http_methods(["GET", "POST"])
def sign_out(request: HttpRequest) -> HttpResponse:
    if not isinstance(user := request.user, User):
        return redirect("welcome")
    if request.method == "GET":
        return render(request, "accounts/sign_out.html", {"at_risk": _campaigns_at_risk(request)})
    logout(request)
    bus.publish(bus.SIGNED_OUT, user.pk)
    return redirect("welcome")


def _campaigns_at_risk(request: HttpRequest) -> list[CampaignSummary]:
    """The campaigns that a user with no password could get back only with a recovery code."""
    return [] if request.user.get_username() else campaign_summaries(request)


def _sign_out_elsewhere(request: SignedInRequest) -> None:
    user = request.user
    with transaction.atomic():
        user.salt = new_key()
        user.save()
        DeviceLink.objects.filter(user=user).delete()
        revoke_seat_links_of_dean(user.pk)
    old_session_key = request.session.session_key or ""
    update_session_auth_hash(request, user)
    end_on_other_devices(user.pk, old_session_key, request.session.session_key or "")
    bus.publish(bus.SIGNED_OUT, user.pk)

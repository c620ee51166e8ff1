"""Turning notifications on and off, and ending them with a Seat or a session."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, user_logged_out
from django.contrib.sessions.backends.db import SessionStore
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest

from campaigns.models import PushSubscription
from campaigns.notify.outbox import start_using_outbox
from campaigns.notify.push.client import is_push_service
from campaigns.notify.push.keys import are_browser_keys
from rules.db.transactions import write_transaction
from rules.engine.refusal import Refusal
from rules.log.recording import recording, seat_changed
from rules.models import Seat

MAX_SUBSCRIPTIONS = 5


def subscribe(
    seat: Seat,
    session_key: str,
    reasons: Collection[str],
    *,
    endpoint: str,
    p256dh: str,
    auth: str,
    site: str,
) -> None:
    """Past the limit the oldest ends, since a lost phone cannot turn its own off."""
    if not reasons:
        raise Refusal("Tick at least one thing to be told of.")
    if not is_push_service(endpoint):
        raise Refusal(
            "This browser uses a push service that this server does not post to. "
            "Chrome, Edge, Firefox and Safari use ones that it does."
        )
    if not are_browser_keys(p256dh, auth):
        raise Refusal("This browser sent keys that cannot be used. Reload the page and try again.")
    with recording(seat) as action:
        if seat.is_dean:
            raise Refusal("Notifications are for players.")
        own = PushSubscription.objects.filter(seat=seat)
        own.filter(Q(session_key=session_key) | Q(endpoint=endpoint)).delete()
        PushSubscription.objects.create(
            seat=seat,
            session_key=session_key,
            reasons=list(reasons),
            endpoint=endpoint,
            p256dh=p256dh,
            auth=auth,
            site=site,
        )
        oldest = list(own.order_by("-pk").values_list("pk", flat=True)[MAX_SUBSCRIPTIONS:])
        own.filter(pk__in=oldest).delete()
        start_using_outbox(action)


def choose_reasons(seat: Seat, session_key: str, reasons: Collection[str]) -> None:
    """Choosing none turns this browser's notifications off."""
    with recording(seat):
        if reasons:
            subscription_of(seat, session_key).update(reasons=list(reasons))
        else:
            subscription_of(seat, session_key).delete()


def subscription_of(seat: Seat, session_key: str) -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(seat=seat, session_key=session_key)


def is_signed_in(subscription: PushSubscription) -> bool:
    """A session can end with no signal: it expires, or its browser signs in as someone else."""
    user, session = subscription.seat.user, SessionStore(subscription.session_key)
    return user is not None and session.get(HASH_SESSION_KEY) == user.get_session_auth_hash()


def end_on_other_devices(user_id: int, old_session_key: str, new_session_key: str) -> None:
    """Signing out elsewhere gives this browser's session a new key, and it keeps its own."""
    own = PushSubscription.objects.filter(seat__user=user_id)
    with write_transaction():
        own.exclude(session_key=old_session_key).delete()
        own.update(session_key=new_session_key)


@receiver(seat_changed)
def _end_with_seat(before: Seat, seat: Seat, **_: Any) -> None:
    """On a signal, and not in each action, so that it also runs on undo."""
    if (before.role, before.user_id, before.removed) != (seat.role, seat.user_id, seat.removed):
        PushSubscription.objects.filter(seat=seat).delete()


@receiver(user_logged_out)
def _end_with_session(request: HttpRequest, **_: Any) -> None:
    with write_transaction():
        PushSubscription.objects.filter(session_key=request.session.session_key).delete()

"""Queueing a notification when something waits, and deciding later whether to send it."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.live import presence
from campaigns.live.hub import hub
from campaigns.models import OutboxMessage, PushSubscription
from campaigns.notify.alerts import Alert, Reason, alerts_for, still_waits
from campaigns.notify.outbox import MessageRefused, Service, TryLater, enqueue
from campaigns.notify.push import client
from campaigns.notify.push.actions import is_signed_in
from rules.db.transactions import write_transaction
from rules.log.recording import Recording, action_written
from rules.models import Entry, Table

# What happens within this time of the first alert joins its notification.
BURST_SECONDS = 4
# The least time between two notifications to one browser from one table.
QUIET_SECONDS = 30
# A burst's notification opens the newest card of the first of these that still waits.
MOST_PRESSING_FIRST = (Reason.ANSWER, Reason.WHISPER, Reason.TURN, Reason.NAME)
WORDS = "Something waits for you at the table."


@receiver(action_written)
def queue_notifications(action: Recording, entry: Entry | None, **_: Any) -> None:
    if entry is None:
        return
    at_table = PushSubscription.objects.filter(seat__table=action.table)
    if not (subscriptions := list(at_table.exclude(seat=action.seat))):
        return
    alerts = alerts_for(action, entry)
    for subscription in subscriptions:
        if wanted := [asdict(each) for each in alerts if _is_wanted(subscription, each)]:
            enqueue(
                action.table.pk,
                WebPush.key,
                str(subscription.pk),
                {"subscription": subscription.pk, "alerts": wanted},
                after_seconds=max(BURST_SECONDS, _quiet_seconds_left(subscription)),
            )


class WebPush(Service):
    key, lifetime = "push", timedelta(hours=1)

    def send(self, message: OutboxMessage) -> float | None:
        """It answers for every message in its queue, so that a burst is one notification."""
        burst = list(OutboxMessage.objects.filter(queue=message.queue).order_by("-pk"))
        stored = PushSubscription.objects.filter(pk=message.payload["subscription"])
        subscription = stored.select_related("seat__table__campaign", "seat__user").first()
        alerts = [Alert(**each) for queued in burst for each in queued.payload["alerts"]]
        is_sent = False
        try:
            is_sent = subscription is not None and _notify(subscription, alerts)
        except client.SubscriptionGone:
            with write_transaction():
                stored.delete()
        except MessageRefused as refusal:
            self.report_delay(message, str(refusal))
        with write_transaction():
            if is_sent:
                stored.update(sent_at=timezone.now(), problem="")
            later = [each.pk for each in burst if each.pk != message.pk]
            OutboxMessage.objects.filter(pk__in=later).delete()
        return QUIET_SECONDS if is_sent else None

    def report_delay(self, message: OutboxMessage, problem: str) -> None:
        stored = PushSubscription.objects.filter(pk=message.payload["subscription"])
        with write_transaction():
            stored.update(problem=problem)


def _notify(subscription: PushSubscription, alerts: list[Alert]) -> bool:
    """Return whether there was anything to send."""
    if not is_signed_in(subscription):
        raise client.SubscriptionGone
    if not hub.is_listening:
        raise TryLater("The server could not tell whether you were looking.")
    if presence.is_here(subscription.seat):
        return False
    wanted = [each for each in dict.fromkeys(alerts) if _is_wanted(subscription, each)]
    wanted.sort(key=lambda each: MOST_PRESSING_FIRST.index(each.reason))
    if not (alert := next(filter(still_waits, wanted), None)):
        return False
    table = subscription.seat.table
    message = {
        "title": table.campaign.name,
        "body": WORDS,
        "tag": table.uid,
        "address": _address_of(table, alert),
    }
    # The push service can read the topic, so it must not be the Table's uid.
    topic = salted_hmac("web push topic", str(subscription.pk), algorithm="sha256").hexdigest()
    client.post(subscription, message, topic[:32])
    return True


def _address_of(table: Table, alert: Alert) -> str:
    # A turn is taken on the page itself, which the fight's card would cover.
    if alert.reason == Reason.TURN:
        return reverse("campaigns:door", args=[table.uid])
    return reverse("campaigns:open_card", args=[table.uid, alert.card])


def _is_wanted(subscription: PushSubscription, alert: Alert) -> bool:
    return alert.seat == subscription.seat_id and alert.reason in subscription.reasons


def _quiet_seconds_left(subscription: PushSubscription) -> float:
    if subscription.sent_at is None:
        return 0
    return QUIET_SECONDS - (timezone.now() - subscription.sent_at).total_seconds()

"""Set-up that the tests of notifications call inside the server."""

import sys

from django.conf import settings

from campaigns.live import presence
from campaigns.models import OutboxMessage, PushSubscription
from campaigns.notify.push import display, keys, service, views
from campaigns.story.posts import actions as posts
from rules.models import Offer, Seat
from sheets.ink.requests.actions import ask_for_test


def _seat(uid, role):
    return Seat.objects.filter(table__uid=uid, role=role).earliest("pk")


def use_stand_in(origin):
    """Return the server's public key. To a browser, localhost is as secure as HTTPS."""
    settings.PUSH_STAND_IN = origin
    display.is_lasting_https = views.is_lasting_https = lambda request: True
    service.BURST_SECONDS = service.QUIET_SECONDS = 0
    return keys.public_key()


def whisper(uid, text):
    return posts.whisper(_seat(uid, "dean"), text, _seat(uid, "player").uid).uid


def whisper_to_dean(uid, text):
    return posts.whisper(_seat(uid, "player"), text).uid


def ask(uid, scholar):
    return ask_for_test(_seat(uid, "dean"), [scholar]).uid


def open_offers(uid):
    return Offer.objects.filter(table__uid=uid, removed=False).count()


def subscriptions(uid):
    found = PushSubscription.objects.filter(seat__table__uid=uid)
    return list(found.values_list("endpoint", "reasons"))


def queued():
    return OutboxMessage.objects.count()


def is_player_here(uid):
    return presence.is_here(_seat(uid, "player"))


def imported(*names):
    return [name for name in names if name in sys.modules]

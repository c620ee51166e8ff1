"""The tray in which a player chooses how to be told that something waits."""

from django.http import HttpRequest

from campaigns.notify.push.display import push_panel
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.trays import tray


@for_players
@tap("GET")
def notifications(request: HttpRequest, seat: Seat) -> Reply:
    return notifications_tray(request, seat)


def notifications_tray(request: HttpRequest, seat: Seat) -> str:
    return tray(seat, "campaigns/notify/tray.html", push=push_panel(request, seat))

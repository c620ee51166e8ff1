"""The Dean's tray for the webhook, and a player's for mentions."""

from django.http import HttpRequest

from campaigns.models import DiscordMention, DiscordWebhook
from campaigns.notify.discord import actions
from campaigns.notify.discord.display import webhook_view
from campaigns.notify.discord.forms import MentionForm, TopicForm, WebhookForm
from campaigns.notify.discord.service import working_webhook
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import tray


@tap("GET", "POST")
def webhook(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        form = form_data(WebhookForm, request.POST)
        actions.set_webhook(seat, form["address"], form["topics"])
    return _deans_tray(seat)


@tap("POST")
def set_topic(request: HttpRequest, seat: Seat) -> Reply:
    actions.set_topic(seat, **form_data(TopicForm, request.POST))
    return _deans_tray(seat)


@tap("POST")
def send_test(request: HttpRequest, seat: Seat) -> Reply:
    actions.send_test(seat)
    return _deans_tray(seat)


@tap("POST")
def remove_webhook(request: HttpRequest, seat: Seat) -> Reply:
    actions.remove_webhook(seat)
    return _deans_tray(seat)


@for_players
@tap("GET", "POST")
def mentions(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        stops = "stop" in request.POST
        actions.set_mention(seat, "" if stops else form_data(MentionForm, request.POST)["user_id"])
    mentioned = DiscordMention.objects.filter(seat=seat).values_list("user_id", flat=True)
    context = {"has_channel": bool(working_webhook(seat.table)), "user_id": mentioned.first()}
    return tray(seat, "campaigns/notify/discord/mentions.html", **context)


def _deans_tray(seat: Seat) -> Reply:
    return tray(
        seat,
        "campaigns/notify/discord/webhook.html",
        webhook=webhook_view(seat.table),
        topics=DiscordWebhook.Topic.choices,
        demo=seat.table.campaign.is_demo,
    )

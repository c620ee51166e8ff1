"""What a Dean sees of the webhook, which is never its address, and a player of mentions."""

from dataclasses import dataclass

from campaigns.live.snapshot import depends_on
from campaigns.models import DiscordMention, DiscordWebhook
from rules.models import Seat, Table
from rules.web.trays import how_long_ago


@dataclass(frozen=True)
class WebhookView:
    uid: str
    works: bool
    in_thread: bool
    topics: tuple[str, ...]
    problem: str
    lost: int
    is_testing: bool
    tested: str


@dataclass(frozen=True)
class MentionView:
    has_channel: bool
    user_id: str


def webhook_view(table: Table) -> WebhookView | None:
    if not (table.uses_outbox and (webhook := DiscordWebhook.objects.filter(table=table).first())):
        return None
    return WebhookView(
        webhook.uid,
        bool(webhook.token),
        bool(webhook.thread_id),
        tuple(webhook.topics),
        webhook.problem,
        webhook.lost,
        webhook.is_testing,
        how_long_ago(webhook.tested_at) if webhook.tested_at else "",
    )


@depends_on(DiscordWebhook)
def discord_problem(table: Table) -> str:
    webhook = webhook_view(table)
    return webhook.problem if webhook else ""


def mention_view(seat: Seat) -> MentionView:
    webhook, mention = webhook_view(seat.table), DiscordMention.objects.filter(seat=seat).first()
    return MentionView(bool(webhook and webhook.works), mention.user_id if mention else "")

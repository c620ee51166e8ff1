"""What a Dean sees of the webhook, which is never its address."""

from dataclasses import dataclass

from campaigns.live.snapshot import depends_on
from campaigns.models import DiscordWebhook
from rules.models import Table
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

"""Reading the address of a webhook, as someone has pasted it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs

from campaigns.models.discord import ID_LENGTH, TOKEN_LENGTH
from rules.engine.refusal import Refusal

ID = re.compile(rf"[0-9]{{15,{ID_LENGTH}}}")
_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?/webhooks/"
    rf"(?P<id>{ID.pattern})/(?P<token>[\w-]{{1,{TOKEN_LENGTH}}})/?(?:\?(?P<query>[\w=&-]*))?",
    re.ASCII | re.IGNORECASE,
)


class WebhookAddress(NamedTuple):
    webhook_id: str
    token: str
    thread_id: str


def parse_address(pasted: str) -> WebhookAddress:
    """A refusal never quotes it, since it may hold a token."""
    if not (found := _ADDRESS.fullmatch(pasted.strip())):
        raise Refusal(
            "That is not a webhook’s address. It begins https://discord.com/api/webhooks/",
            "address",
        )
    thread = parse_qs(found["query"] or "").get("thread_id", [""])[0]
    if thread and not ID.fullmatch(thread):
        raise Refusal("After thread_id= comes the thread’s ID, which is all digits.", "address")
    return WebhookAddress(found["id"], found["token"], thread)

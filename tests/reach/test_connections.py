"""A sender that waits for another host holds none of the connections that requests need."""

import httpx
import pytest
from django.db import connection

from campaigns.models import DiscordWebhook, PushSubscription
from campaigns.notify.discord.client import Client
from campaigns.notify.outbox import TryLater
from campaigns.notify.push import client as push
from campaigns.notify.push import keys
from tests.support.stand_ins.push_service import Device

STAND_IN = "http://127.0.0.1"
pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no pool."),
]


def to_discord():
    Client(DiscordWebhook()).post("Ada", "Hello")


def to_a_push_service():
    fields = Device(STAND_IN, keys.public_key()).fields
    push.post(PushSubscription(site="table.test", **fields), {}, "topic")


@pytest.mark.parametrize("post", [to_discord, to_a_push_service])
def test_the_connection_is_back_in_the_pool_before_a_request(settings, monkeypatch, post):
    settings.PUSH_STAND_IN, held = STAND_IN, []

    def time_out(*_, **__):
        held.append(connection.connection)
        raise httpx.ReadTimeout("")

    monkeypatch.setattr(httpx, "stream", time_out)
    connection.ensure_connection()
    with pytest.raises(TryLater):
        post()
    assert held == [None]

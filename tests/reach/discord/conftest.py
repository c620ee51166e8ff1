"""A stand-in Discord, and a clock that the test moves."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.notify.discord.actions import set_webhook
from tests.reach.sending import send_due
from tests.support.stand_ins.discord import ADDRESS, running_discord


@pytest.fixture
def discord(settings):
    with running_discord() as running:
        settings.DISCORD_API = running.api
        yield running


@pytest.fixture
def wait(monkeypatch):
    """Let some seconds pass, and send what is then due."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def pass_time(seconds=0):
        now[0] += timedelta(seconds=seconds)
        return send_due()

    return pass_time


@pytest.fixture
def turn_on(discord, wait):
    def set_it(cast, *topics):
        set_webhook(cast.dean, ADDRESS, topics or ("story", "rolls", "recaps"))

    return set_it

"""A real server whose messages are on their way to Discord: stopping it, and hung channels."""

import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tests.support.processes.hosts import WITHOUT_STATIC_FILES, eventually, host_of, hosting
from tests.support.stand_ins.discord import ADDRESS, running_discord

pytestmark = pytest.mark.slow
SAY_WHEN_THE_SENDER_STOPS = """
import django, threading
set_up = django.setup
def set_up_and_watch(**options):
    django.setup = set_up
    set_up(**options)
    from campaigns.notify import sender
    say = lambda: sender._stopping.wait() and print("Stopping", flush=True)
    threading.Thread(target=say, daemon=True).start()
django.setup = set_up_and_watch
"""
NEVER_TIME_OUT = """
import django
set_up = django.setup
def set_up_and_change_limits(**options):
    django.setup = set_up
    set_up(**options)
    from campaigns.notify import sender
    sender.TIMEOUT_SECONDS, sender.STOP_SECONDS = 600, 0
django.setup = set_up_and_change_limits
"""


def test_sigterm_finishes_one_message_and_leaves_the_next_ready(tmp_path):
    has_arrived, may_answer = threading.Event(), threading.Event()
    with running_discord() as discord:
        discord.next_answers.append(lambda: has_arrived.set() or may_answer.wait(30))
        set_up = f"{WITHOUT_STATIC_FILES}settings.DISCORD_API = {discord.api!r}"
        with hosting(tmp_path, set_up=set_up + SAY_WHEN_THE_SENDER_STOPS) as server:
            host = host_of(server)
            home = host.start_campaign("Mirrored")
            host.submit(f"{home}discord/", address=ADDRESS, topics="story")
            for words in ("One", "Two"):
                host.submit(f"{home}say/", text=words)
            assert has_arrived.wait(30)
            server.process.terminate()
            said = server.process.stdout.readline()
            may_answer.set()
            server.process.wait(30)
    assert (said, discord.said, server.errors.read_text()) == ("Stopping\n", ["One"], "")
    with closing(sqlite3.connect(server.data / "bloodink.db")) as database:
        ((due_at,),) = database.execute("SELECT due_at FROM campaigns_outboxmessage")
    assert datetime.fromisoformat(due_at).replace(tzinfo=UTC) <= datetime.now(UTC)


def test_three_hung_channels_delay_neither_a_fourth_nor_quitting(tmp_path):
    may_answer = threading.Event()
    with running_discord() as discord:
        discord.next_answers += [lambda: may_answer.wait(90)] * 3
        set_up = f"{WITHOUT_STATIC_FILES}settings.DISCORD_API = {discord.api!r}"
        with hosting(tmp_path, set_up=set_up + NEVER_TIME_OUT) as server:
            host = host_of(server)
            try:
                for number in range(1, 5):
                    home = host.start_campaign(f"Table {number}")
                    host.submit(f"{home}discord/", address=ADDRESS, topics="story")
                    host.submit(f"{home}say/", text=f"From {number}")
                    eventually(lambda number=number: len(discord.requests) == number)
                assert eventually(lambda: discord.said) == ["From 4"]
                host.submit("/host/quit/")
                assert server.process.wait(30) == 0
            finally:
                may_answer.set()

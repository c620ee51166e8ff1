"""A player is mentioned once for whatever waits, and the channel is not told what it is."""

import pytest

from campaigns.access import actions as access
from campaigns.models import DiscordMention
from campaigns.notify.discord import mentions
from campaigns.story.posts.actions import mark_whisper_read, say, whisper
from sheets.ink.requests.actions import ask_for_test
from tests.support.cast import UserFactory
from tests.support.routes import SECRET
from tests.support.setups.story import tap

PAT = "333333333333333333"
WORDS = f"<@{PAT}> Something waits for you at the table."


@pytest.fixture
def table(either, turn_on):
    turn_on(either, "recaps")
    assert tap(either, either.player, "discord_mentions", user_id=PAT).status_code == 200
    return either


def test_a_burst_is_one_mention_and_every_reason_reads_the_same(table, discord, wait):
    for _ in range(3):
        whisper(table.dean, SECRET, table.player.uid, table.other_player.uid)
        wait(5)
    wait(5)
    assert (discord.said, discord.pinged) == ([WORDS], [PAT])
    say(table.dean, f"{table.hero_name} hears a knock.")
    wait(119)
    assert discord.said == [WORDS]
    wait(1)
    assert discord.said == [WORDS, WORDS]


def test_what_is_answered_in_time_is_not_mentioned(table, discord, wait, monkeypatch):
    mark_whisper_read(table.player, whisper(table.dean, SECRET, table.player.uid).uid)
    wait(20)
    assert not discord.requests
    monkeypatch.setattr(mentions, "public_address", lambda: "https://table.test")
    whisper(table.dean, SECRET, table.player.uid)
    wait(20)
    assert discord.said == [f"{WORDS} <https://table.test/c/{table.table.uid}/>"]


@pytest.mark.parametrize(
    "end",
    [
        lambda table: tap(table, table.player, "discord_mentions", stop="on"),
        lambda table: access.remove_member(table.dean, table.player.uid),
        lambda table: access.set_role(table.dean, table.player.uid, co_dean=True),
    ],
)
def test_mentions_end_with_the_seat_or_on_request(table, discord, wait, end):
    whisper(table.dean, SECRET, table.player.uid)
    end(table)
    wait(20)
    assert (discord.requests, DiscordMention.objects.exists()) == ([], False)


def test_a_player_on_a_new_device_is_still_mentioned(table, discord, wait):
    request = access.request_rejoin(table.player, UserFactory())
    access.answer_rejoin_requests(table.dean, request.uid, approve=True)
    whisper(table.dean, SECRET, table.player.uid)
    wait(20)
    assert discord.pinged == [PAT]


@pytest.mark.parametrize("typed", ["", "pat#1234", "everyone", f"&{PAT}", "3" * 21])
def test_only_a_user_id_is_taken(cast, turn_on, typed):
    turn_on(cast)
    assert tap(cast, cast.player, "discord_mentions", user_id=typed).status_code == 422
    assert not DiscordMention.objects.exists()


def test_a_test_that_the_dean_asks_for_is_mentioned_after_its_card(cast, discord, turn_on, wait):
    turn_on(cast)
    tap(cast, cast.player, "discord_mentions", user_id=PAT)
    ask_for_test(cast.dean, [cast.margot])
    wait(20)
    assert discord.said == ["**The Dean asks Margot for a test**", WORDS]

"""Setting the webhook, keeping its token, and a Discord that is slow, limiting or gone."""

import logging
import socket
import threading

import pytest

from campaigns.access import actions as access
from campaigns.files.exporting import records
from campaigns.home.actions import delete_campaign
from campaigns.models import Campaign, DiscordWebhook, OutboxMessage
from campaigns.notify import sender
from campaigns.notify.discord import actions
from campaigns.notify.discord.address import parse_address
from campaigns.notify.discord.client import Client
from campaigns.story.posts.actions import correct_post, say
from tests.support.setups.story import all_that_reaches, fetch, news, page, tap
from tests.support.stand_ins.discord import ADDRESS, TOKEN, WEBHOOK, error

THREAD = "222222222222222222"
WARNING = "Check Discord"


def tray(cast):
    return fetch(cast, cast.dean, "discord/").text


@pytest.mark.parametrize("start", ["discordapp.com/api", "ptb.discord.com/api/v9"])
def test_only_the_id_token_and_thread_are_kept(start):
    pasted = f" https://{start}/webhooks/{WEBHOOK}/{TOKEN}?wait=true&thread_id={THREAD}\n"
    assert parse_address(pasted) == (WEBHOOK, TOKEN, THREAD)


@pytest.mark.parametrize(
    "pasted",
    [
        ADDRESS.replace("https", "http"),
        ADDRESS.replace(".com", ".com.example.test"),
        ADDRESS.replace(WEBHOOK, "\u0661" * 18),
        f"{ADDRESS}/slack",
        f"{ADDRESS}?thread_id=general",
        f"{ADDRESS}{'x' * 500}",
    ],
)
def test_any_other_address_is_refused_and_not_quoted(cast, pasted):
    reply = tap(cast, cast.dean, "discord", address=pasted)
    assert (reply.status_code, DiscordWebhook.objects.exists()) == (422, False)
    assert TOKEN not in reply.text


def test_neither_a_player_nor_a_demo_can_turn_it_on(cast):
    assert tap(cast, cast.player, "discord", address=ADDRESS).status_code == 404
    Campaign.objects.filter(table=cast.table).update(kind=Campaign.Kind.DEMO)
    assert "A demo table cannot" in tap(cast, cast.dean, "discord", address=ADDRESS).text
    assert not DiscordWebhook.objects.exists()


def test_the_token_is_in_no_page_export_or_log(either, discord, wait, caplog):
    caplog.set_level(logging.INFO)
    reply = tap(either, either.dean, "discord", address=ADDRESS, topics="story")
    discord.next_answers.append((500, {"message": ADDRESS}, {}))
    say(either.player, "Hello")
    assert (wait(), TOKEN in discord.requests[0][1]) == (1, True)
    exported = "".join(map(str, records(either.dean)))
    assert "Hello" in exported
    pages = all_that_reaches(either, either.dean, "zqx")
    assert TOKEN not in f"{reply.text}{tray(either)}{pages}{exported}{caplog.text}"


def test_two_taps_send_one_test(cast, discord, turn_on, wait):
    turn_on(cast)
    for _ in range(2):
        assert "on its way" in tap(cast, cast.dean, "discord_test").text
    wait()
    assert discord.said == ["This channel follows **The Drowned Provost**."]
    assert "The test arrived" in tray(cast)


@pytest.mark.parametrize(
    "change",
    [
        actions.remove_webhook,
        lambda dean: actions.set_webhook(dean, f"{ADDRESS}?thread_id={THREAD}", ["story"]),
        lambda dean: delete_campaign(dean, "The Drowned Provost"),
    ],
)
def test_what_was_queued_goes_with_its_webhook(cast, discord, turn_on, wait, change):
    turn_on(cast)
    say(cast.player, "Hello")
    change(cast.dean)
    assert (wait(), discord.requests) == (0, [])
    assert not DiscordWebhook.objects.filter(thread_id="").exists()


@pytest.mark.parametrize(
    ("answer", "seconds", "words"),
    [
        ((429, {"retry_after": 7.5}, {}), 7.5, "limiting"),
        ((429, None, {"Retry-After": 30}), 30, "limiting"),
        ((502, "Bad gateway", {}), 2, "cannot be reached"),
        ((403, None, {}), 2, "cannot be reached"),
        ((307, None, {"Location": "/elsewhere"}), 2, "cannot be reached"),
    ],
)
def test_a_delay_keeps_the_order_is_told_to_the_dean_alone_and_clears(
    either, discord, turn_on, wait, answer, seconds, words
):
    turn_on(either)
    discord.next_answers.append(answer)
    say(either.player, "One")
    say(either.player, "Two")
    since = either.revision
    wait()
    assert (WARNING in news(either, either.dean, since), words in tray(either)) == (True, True)
    assert news(either, either.player, since) == news(either, either.screen, since) == ""
    wait(seconds - 0.1)
    assert len(discord.requests) == 1
    wait(0.1)
    assert (discord.said, WARNING in page(either, either.dean)) == (["One", "Two"], False)


def test_every_queue_rests_when_the_limit_is_used_up(cast, discord, turn_on, wait):
    turn_on(cast)
    discord.headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 2}
    say(cast.player, "One")
    actions.send_test(cast.dean)
    wait()
    assert (discord.said, WARNING in page(cast, cast.dean)) == (["One"], False)
    wait(2)
    assert len(discord.said) == 2


def test_a_slow_discord_is_reported(cast, discord, turn_on, wait, monkeypatch):
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 0.2)
    turn_on(cast)
    released = threading.Event()
    discord.next_answers.append(released.wait)
    cast.roll(3)
    wait()
    released.set()
    assert ("slow to answer" in tray(cast), OutboxMessage.objects.count()) == (True, 1)


def test_a_dead_discord_is_given_up_after_a_day(cast, discord, turn_on, wait, settings):
    turn_on(cast)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.DISCORD_API = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        say(cast.player, "One")
        wait()
    assert "cannot be reached" in tray(cast)
    settings.DISCORD_API = discord.api
    wait(25 * 3600)
    assert (discord.requests, "1 message never reached" in tray(cast)) == ([], True)


@pytest.mark.parametrize("answer", [error(404, 10015), error(401, 50027), error(400, 220001)])
def test_a_webhook_that_is_gone_is_never_asked_again(cast, discord, turn_on, wait, answer):
    turn_on(cast)
    discord.next_answers.append(answer)
    for words in ("One", "Two"):
        say(cast.player, words)
    wait()
    say(cast.player, "Three")
    wait(3600)
    assert (len(discord.requests), WARNING in page(cast, cast.dean)) == (1, True)
    turn_on(cast)
    say(cast.player, "Four")
    wait()
    assert (discord.said, WARNING in page(cast, cast.dean)) == (["Four"], False)


def test_a_forums_thread_is_named_on_edits_too(cast, discord, wait):
    discord.is_forum = True
    actions.set_webhook(cast.dean, f"{ADDRESS}?thread_id={THREAD}", ["story"])
    card = say(cast.player, "Helo")
    wait()
    correct_post(cast.player, card.uid, "Hello")
    wait()
    assert (discord.methods, discord.said) == (["POST", "PATCH"], ["Hello"])


def test_a_refused_or_deleted_message_holds_up_no_other(cast, discord, turn_on, wait):
    turn_on(cast)
    card = say(cast.player, "Moderated")
    wait()
    discord.channel.clear()
    discord.next_answers.append(error(400, 50035))
    say(cast.player, "Refused")
    correct_post(cast.player, card.uid, "Still moderated")
    say(cast.player, "Next")
    wait()
    assert (discord.said, "1 message never reached" in tray(cast)) == (["Next"], True)


@pytest.mark.parametrize("unticks", [False, True])
def test_an_undo_while_a_message_is_on_its_way_still_deletes_it(
    cast, discord, turn_on, wait, monkeypatch, unticks
):
    turn_on(cast)
    card, post = say(cast.player, "Oops"), Client.post

    def post_during_an_undo(*arguments):
        cast.undo(card)
        if unticks:
            actions.set_topic(cast.dean, "story", is_on=False)
        return post(*arguments)

    monkeypatch.setattr(Client, "post", post_during_an_undo)
    wait()
    assert (discord.methods, discord.said) == (["POST", "DELETE"], [])


@pytest.mark.parametrize("is_on", [True, False])
def test_the_dean_is_told_that_the_channel_outlasts_a_co_dean(cast, turn_on, is_on):
    if is_on:
        turn_on(cast)
    access.set_role(cast.dean, cast.other_player.uid, co_dean=True)
    access.remove_member(cast.dean, cast.other_player.uid)
    told = ["Discord is still on" in page(cast, seat) for seat in (cast.dean, cast.player)]
    assert told == [is_on, False]

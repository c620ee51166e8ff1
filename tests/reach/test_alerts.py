"""Who is alerted by an action, and when what waited no longer does."""

import pytest

from campaigns.log import actions as log
from campaigns.notify.alerts import Alert, Reason, alerts_for, still_waits
from campaigns.story.posts import actions as posts
from campaigns.story.posts.unread import mark_read
from rules.engine.dice import ScriptedDice
from rules.log.recording import action_written
from rules.models import Table
from sheets.ink.fights import turns
from sheets.ink.requests.actions import ask_for_test


@pytest.fixture
def alerts():
    """Returns those raised since it was last called."""
    raised = []

    def collect(action, entry, **_):
        if entry:
            raised.extend(alerts_for(action, entry))

    def take():
        taken, raised[:] = list(raised), []
        return taken

    action_written.connect(collect)
    yield take
    action_written.disconnect(collect)


def watch():
    Table.objects.update(uses_outbox=True)


def test_a_whisper_waits_for_its_hearer_alone_until_it_is_read(either, alerts):
    watch()
    card = posts.whisper(either.dean, f"Do not tell {either.friend_name}.", either.player.uid)
    [alert] = alerts()
    assert alert == Alert(either.player.pk, Reason.WHISPER, card.uid)
    assert still_waits(alert)

    posts.mark_whisper_read(either.player, card.uid)
    assert (alerts(), still_waits(alert)) == ([], False)


def test_a_name_alerts_its_player_but_never_whoever_wrote_it(either, alerts):
    watch()
    card = posts.say(either.player, f"{either.hero_name} looks at {either.friend_name}.")
    [alert] = alerts()
    assert alert == Alert(either.other_player.pk, Reason.NAME, card.uid)
    assert still_waits(alert)

    either.other_player.table.refresh_from_db()
    mark_read(either.other_player, card.position)
    assert not still_waits(alert)


def test_a_name_no_longer_waits_once_its_post_is_withdrawn_or_undone(cast, alerts):
    watch()
    withdrawn, undone = (posts.say(cast.dean, "Margot wakes.") for _ in range(2))
    raised = alerts()
    posts.withdraw_post(cast.dean, withdrawn.uid)
    cast.undo(undone)
    assert ([still_waits(each) for each in raised], alerts()) == ([False, False], [])


def test_a_test_that_is_asked_for_waits_until_it_is_undone(cast, alerts):
    watch()
    card = ask_for_test(cast.dean, [cast.margot])
    [alert] = alerts()
    assert (alert, still_waits(alert)) == (Alert(cast.player.pk, Reason.ANSWER, card.uid), True)

    log.roll_dice(cast.dean, "d6", ScriptedDice(3))
    cast.seat("Newcomer")
    assert alerts() == []
    cast.undo(card)
    assert not still_waits(alert)


def test_a_turn_alerts_those_who_may_act(cast, alerts):
    def up():
        return {each.seat: each for each in alerts() if each.reason == Reason.TURN}

    watch()
    hound = cast.foe()
    opening = up()
    assert set(opening) == {cast.player.pk, cast.other_player.pk}

    posts.say(cast.dean, "It growls.")
    turns.end_turn(cast.player, cast.margot)
    assert up() == {}
    assert not any(map(still_waits, opening.values()))

    turns.end_turn(cast.dean, hound)
    assert set(up()) == {cast.other_player.pk}
    assert still_waits(opening[cast.other_player.pk])

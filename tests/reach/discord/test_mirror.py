"""What the channel shows, and how it follows amendments and undo."""

import pytest

from campaigns.autosave.actions import save_text
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle.reveals import reveal_page
from campaigns.log.actions import reveal_roll, roll_dice
from campaigns.models import Boundary, OutboxMessage, Page
from campaigns.notify.discord import actions
from campaigns.notify.discord.mirror import NEW_RECAP_SECONDS, TYPING_SECONDS
from campaigns.sessions import actions as sessions
from campaigns.story.clocks import actions as clocks
from campaigns.story.posts.actions import correct_post, say, whisper, withdraw_post
from campaigns.x_card.actions import lift_x_card, raise_x_card
from rules.engine.dice import ScriptedDice
from tests.support import dice
from tests.support.cast import state_of
from tests.support.routes import SECRET, requests_about_corvin
from tests.support.setups.story import begin, newest_card, tap, undo_last


def test_the_story_goes_out_in_order_under_each_speakers_name(either, discord, turn_on, wait):
    turn_on(either)
    begin(either, "The crypt", place="Below", words="It is *cold*.")
    say(either.dean, "A door opens.\n\n- one\n- **two**")
    say(either.player, "Who goes there?", either.hero)
    say(either.player, "Back soon")
    assert not discord.requests
    wait()
    terms = either.table.terms
    assert [(each["username"], each["content"]) for each in discord.channel.values()] == [
        (terms.game, "**The crypt**\n*Below*\nIt is *cold*."),
        (f"The {terms.dean}", "A door opens.\n\n• one\n• **two**"),
        (f"{either.hero_name} (Pat)", "Who goes there?"),
        ("Pat (aside)", "Back soon"),
    ]


def test_a_roll_shows_its_working_and_follows_an_amendment_and_an_undo(
    cast, discord, turn_on, wait
):
    turn_on(cast)
    card = cast.roll(3, 2, skill=cast.rhetoric)
    wait()
    assert discord.said == [
        "Margot tests Rhetoric (needed 7): **5, Failure**\nd10 (3) + Rhetoric d4 (2)"
    ]
    assert tap(cast, cast.player, "serendipity", card.uid).status_code == 200
    wait()
    assert "**10, Triumph**\nd10 (3) + Rhetoric d4 (2), raised to 10" in discord.said[0]
    cast.undo(card)
    wait()
    assert discord.said[0].startswith("~~Margot tests Rhetoric (needed 7): **5, Failure**~~\n~~d10")
    assert discord.methods == ["POST", "PATCH", "PATCH"]
    assert all(body["allowed_mentions"]["parse"] == [] for *_, body in discord.requests)


def test_a_sailors_roll_and_free_dice_show_their_faces(ship, discord, turn_on, wait):
    turn_on(ship)
    ship.roll(4)
    roll_dice(ship.player, "2d6kh1 + 3 luck", ScriptedDice(2, 5))
    wait()
    assert discord.said[0].startswith("Maren rolls BLOOD: **")
    assert "BLOODSALT**\n4 against 4" in discord.said[0]
    assert discord.said[1] == "Pat rolls 2d6kh1 + 3: **8**\n2d6kh1 (2 dropped, 5) + 3\nluck"


def test_a_post_is_corrected_withdrawn_brought_back_and_undone(cast, discord, turn_on, wait):
    turn_on(cast)
    card = say(cast.player, "Helo")
    for step, shown in (
        (lambda: None, ["Helo"]),
        (lambda: correct_post(cast.player, card.uid, "Hello"), ["Hello"]),
        (lambda: withdraw_post(cast.player, card.uid), []),
        (lambda: undo_last(cast), ["Hello"]),
        (lambda: cast.undo(card), []),
    ):
        step()
        wait()
        assert discord.said == shown


def test_an_undone_post_loses_its_words_and_its_dice_are_struck(cast, discord, turn_on, wait):
    turn_on(cast)
    dice.load(4)
    card = say(cast.player, "I jump /roll d6")
    wait()
    assert discord.said == ["I jump\n🎲 d6 (4) = **4**"]
    cast.undo(card)
    wait()
    assert discord.said == ["~~🎲 d6 (4) = **4**~~"]


def test_an_undone_reveal_is_deleted(cast, discord, turn_on, wait):
    turn_on(cast)
    clocks.start_clock(cast.dean, "The flood", 4, sealed=True)
    clocks.reveal_clock(cast.dean, newest_card(cast).state["key"])
    wait()
    assert discord.said == ["**The flood**\n○○○○ The clock is revealed at 0 of 4"]
    undo_last(cast)
    wait()
    assert discord.said == []


def test_what_changes_before_it_is_sent_never_goes_out_stale(cast, discord, turn_on, wait):
    turn_on(cast)
    cast.undo(say(cast.player, SECRET))
    cast.undo(cast.roll(3))
    correct_post(cast.player, say(cast.player, SECRET).uid, "Better")
    wait()
    assert (discord.methods, discord.said) == (["POST"], ["Better"])


def test_history_and_unticked_topics_stay_out_even_when_amended(cast, discord, turn_on, wait):
    before = say(cast.player, "Before")
    turn_on(cast, "story")
    sent, roll = say(cast.player, "Sent"), cast.roll(3)
    wait()
    unsent = say(cast.player, "Unsent")
    actions.set_topic(cast.dean, "story", is_on=False)
    unticked = say(cast.player, "Unticked")
    correct_post(cast.player, sent.uid, "Still true")
    for topic in ("story", "rolls"):
        actions.set_topic(cast.dean, topic, is_on=True)
    for card in (before, unsent, unticked):
        correct_post(cast.player, card.uid, SECRET)
    assert tap(cast, cast.player, "serendipity", roll.uid).status_code == 200
    wait()
    assert discord.said == ["Still true"]


def test_secrets_boundaries_and_the_x_card_stay_out(either, discord, turn_on, wait):
    turn_on(either)
    whisper(either.player, SECRET)
    roll = roll_dice(either.dean, "d6", ScriptedDice(2), purpose="The guard", secret=True)
    sessions.add_boundary(either.player, Boundary.Kind.LINE, SECRET)
    raise_x_card(either.player)
    lift_x_card(either.dean)
    page = chronicle.get_or_create_page(either.dean, Page.Kind.HANDOUT, SECRET)
    reveal_page(either.dean, page.uid, either.player.uid)
    assert not OutboxMessage.objects.exists()
    say(either.dean, f"You meet [[{SECRET}|a stranger]].")
    reveal_roll(either.dean, roll.uid)
    wait()
    assert (discord.said[0], discord.said[1][-9:]) == ("You meet a stranger.", "The guard")


def test_a_hidden_foes_figures_stay_out(cast, discord, turn_on, wait):
    turn_on(cast)
    assert "marks 2, Stress 0 → 2" in state_of(cast.attack(cast.foe(max_stress=9), 7)).gist
    wait()
    attack = "Corvin attacks Ink Hound (needed 7): **7, Success**\nd10 (7)"
    assert discord.said == [f"{attack}\nInk Hound marks Stress, Hurt"]


def test_every_kind_of_card_is_accepted_and_holds_no_secret(cast, discord, turn_on, wait):
    turn_on(cast)
    requests_about_corvin(cast)
    wait()
    assert len(discord.said) == len(discord.requests) > 15
    assert SECRET not in str(discord.channel)


def test_users_words_ping_nobody_and_stay_text(cast, discord, turn_on, wait):
    turn_on(cast)
    seat = cast.seat("@everyone **Discord** clyde")
    say(seat, "@here <@111111111111111111> ||x|| [bank](https://evil.test/a_b)\n-# small")
    roll_dice(seat, "d6", ScriptedDice(1), purpose="# `big` <t:1>")
    wait()
    post, roll = discord.channel.values()
    assert post["username"] == "everyone Disc·ord cl·yde (aside)"
    assert post["content"].replace("\u200b", "°") == (
        r"@°here \<@°111111111111111111\> \|\|x\|\| bank (https\://evil.test/a\_b)"
        "\n\\-\\# small"
    )
    assert r"\*\*Discord\*\*" in roll["content"]
    assert roll["content"].endswith(r"\# \`big\` \<t\:1\>")
    assert not discord.pinged


@pytest.mark.parametrize("word", ["word{} ", "🎲{}|", "*w{}* **b** ", "line{}\n"])
def test_a_long_post_is_split_and_loses_no_word(cast, discord, turn_on, wait, word):
    turn_on(cast)
    card = say(cast.player, "".join(word.format(100 + n) for n in range(330)).strip())
    say(cast.player, "Next")
    wait()
    digits = "".join(filter(str.isdigit, "".join(discord.said)))
    assert digits == "".join(str(100 + n) for n in range(330))
    assert (len(discord.said) > 2, discord.said[-1]) == (True, "Next")
    correct_post(cast.player, card.uid, "Short")
    wait()
    assert discord.said == ["Short", "Next"]


def test_a_recap_waits_for_the_dean_and_follows_edits(either, discord, turn_on, wait):
    turn_on(either, "recaps")
    sessions.start_session(either.dean)
    recap = sessions.end_session(either.dean)
    save_text(either.dean, recap.sealed.uid, "text", SECRET, seen="")

    def type_in(*texts):
        for text in texts:
            recap.refresh_from_db()
            save_text(either.dean, recap.uid, "text", text, seen=recap.text)
            wait(TYPING_SECONDS - 1)

    type_in("We", f"We met [[{SECRET}|him]].")
    assert not discord.requests
    wait(NEW_RECAP_SECONDS)
    assert discord.said == ["**Recap: Session 1**\nWe met him."]
    type_in("We f", "We fl", "We fled.")
    wait(1)
    assert (discord.methods, discord.said[0][-8:]) == (["POST", "PATCH"], "We fled.")
    undo_last(either)
    wait()
    assert discord.said == []
    sessions.end_session(either.dean)
    wait(NEW_RECAP_SECONDS)
    assert discord.said == ["**Recap: Session 1**\nWe fled."]


def test_a_rolls_story_is_one_edit_and_holds_up_nothing(cast, discord, turn_on, wait):
    turn_on(cast)
    card = cast.roll(8)
    wait()
    for seen, text in (("", "She"), ("She", "She wins")):
        save_text(cast.player, card.uid, "words", text, seen=seen)
        wait(1)
    say(cast.player, "Next")
    wait()
    wait(TYPING_SECONDS)
    assert discord.methods == ["POST", "POST", "PATCH"]
    assert discord.said[0].endswith("\n*She wins*")

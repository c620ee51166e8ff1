"""Posts: voices, Markdown, dice, mentions, links, whispers, corrections and withdrawals."""

import html
import re

import pytest

from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.models import Page
from campaigns.story.posts import actions as posts
from campaigns.story.posts.cards import POST_LENGTH
from campaigns.story.posts.text import mentions_in, render_story_text
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.log import search_index
from rules.models import Card, Offer, Seat
from tests.support import dice
from tests.support.cast import client_for
from tests.support.routes import SECRET
from tests.support.setups.chronicle_pages import HANDOUT, PERSON, PLACE, jot
from tests.support.setups.story import (
    all_that_reaches,
    fetch,
    newest_card,
    news,
    page,
    row,
    state_now,
    tap,
    undo_last,
    words_in,
)


def follow_first_link(cast, seat, card):
    address = re.search(r'class="link" hx-get="([^"]+)"', row(cast, seat, card))[1]
    return client_for(seat).get(html.unescape(address)).text


def test_the_story_shows_who_speaks_and_who_really_wrote_it(either):
    dean, player, hero = either.dean, either.player, either.hero_name
    jot(player, PERSON, "The Porter")
    said = {
        posts.say(player, "Hm.", either.hero): f"{hero} Pat Hm.",
        posts.say(player, "Hm."): "Pat , aside Hm.",
        posts.say(dean, "Hm."): f"{dean.title} Hm.",
        posts.say(dean, "Hm.", either.hero): f"{hero} {dean.title} Hm.",
        posts.say(dean, "Hm.", posts.SOMEONE, "porter"): f"The Porter {dean.title} Hm.",
        posts.say(dean, "Hm.", posts.SOMEONE, "A voice"): f"A voice {dean.title} Hm.",
    }
    assert {card: words_in(row(either, either.other_player, card)) for card in said} == said
    shown = page(either, player)
    places = [shown.index(f'id="row-{card.uid}"') for card in said]
    assert places == sorted(places)


def test_a_player_speaks_as_nobody_else(either):
    person = jot(either.player, PERSON, "The Porter").person.uid
    for voice in (either.friend, person, posts.NARRATION, posts.SOMEONE):
        with pytest.raises(Refusal, match="You speak as your own"):
            posts.say(either.player, "Hm.", voice, "The Porter")


def test_a_post_has_paragraphs_and_markdown_up_to_its_limit(cast):
    tap(cast, cast.player, "say", text="One *two*\r\n\r\nThree")
    assert re.search(r"<p>One <em>two</em></p>\s*<p>Three</p>", page(cast, cast.dean))
    longest = "a\r\n" * (POST_LENGTH // 2 - 1) + "aa"
    replies = [tap(cast, cast.player, "say", text=text) for text in (longest, f"{longest}a", " \n")]
    assert [each.status_code for each in replies] == [200, 422, 422]


@pytest.mark.parametrize(
    "text",
    [
        '<script>x</script> <img src=x onerror="x">',
        "[a](javascript:x) ![b](http://table.test/b.png)",
        '[["><script>x</script>]] Margot',
        "[[" * 2500,
        "> " * 2500,
        "*a " * 1666,
        "a /r " * 1000,
    ],
    ids=range(7),
)
def test_hostile_text_is_drawn_as_text(cast, text):
    drawn = row(cast, cast.player, posts.say(cast.other_player, text.strip()))
    assert not re.search(r'<script|<img|href="javascript', drawn)


def test_a_remark_from_an_older_release_reads_as_a_post(either):
    old = [posts.say(either.player, "Hm."), posts.say(either.dean, "Hm.")]
    for card, by_dean in zip(old, (False, True), strict=True):
        state = {"speaker": "Pat", "text": "2 < 3", "whispered_to": "", "by_dean": by_dean}
        Card.objects.filter(pk=card.pk).update(state=state)
    aside, narration = (row(either, either.player, card) for card in old)
    assert (words_in(aside), "voice-narration" in narration) == ("Pat , aside 2 &lt; 3", True)
    posts.correct_post(either.player, old[0].uid, "2 < 4")
    assert state_now(old[0]).text == "2 < 4"


def test_commands_among_words_roll_and_only_the_dean_undoes_them(either):
    dice.load(11, 3, 4)
    card = posts.say(either.player, "I swing. /roll d20+4 # to hit\n/r 2d6\nAnd duck.", either.hero)
    post = state_now(card)
    assert (post.plain, [roll.total for roll in post.rolls]) == ("I swing. And duck.", [15, 7])
    assert "15 d20 + 4 to hit" in words_in(row(either, either.other_player, card))
    with pytest.raises(Refusal, match="Only the"):
        either.undo(card, either.player)
    with pytest.raises(Refusal, match="rolls no dice"):
        posts.correct_post(either.player, card.uid, "Again /r d20")
    posts.correct_post(either.player, card.uid, "I miss.")
    posts.withdraw_post(either.player, card.uid)
    assert [each.terms for each in state_now(card).rolls] == [each.terms for each in post.rolls]


@pytest.mark.parametrize("command", ["/roll", "/r cake", "/r 99999d6", "/r d6\n" * 100])
def test_bad_dice_refuse_the_whole_post(cast, command):
    before = cast.revision
    reply = tap(cast, cast.player, "say", text=f"I try.\n{command}")
    assert ('data-field="text"' in reply.text, cast.revision) == (True, before)


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("Margot", "MARGOT's turn", ["MARGOT"]),
        ("Margot", "Margotine", []),
        ("Rose Thorn", "a rose for Thorn", ["Thorn"]),
        ("The Old Hand", "The Old door", []),
        ("(.*)", "anything", []),
        (" ", "a b", []),
    ],
)
def test_what_counts_as_naming_someone(name, text, found):
    assert [each.name for each in mentions_in(text, [Named("key", name)])] == found


def test_marking_a_name_breaks_no_tag_or_entity():
    drawn = render_story_text("[[link's]] & x27", "a" * 12, 1, ("link", "x27", "amp"))
    assert html.unescape(words_in(drawn)) == "link 's & x27"
    assert 'class="link"' in drawn


def test_naming_a_character_marks_the_post_for_their_player_alone(either):
    def marked():
        seats = (either.dean, either.player, either.other_player)
        return [seat for seat in seats if "Names you" in row(either, seat, card)]

    card = posts.say(either.dean, f"{either.hero_name}, the door opens.")
    assert marked() == [either.player]
    posts.correct_post(either.dean, card.uid, f"{either.friend_name}, the door opens.")
    assert marked() == [either.other_player]
    card = posts.say(either.player, f"I am {either.hero_name}.", either.hero)
    assert marked() == []


def test_a_link_follows_its_page_through_a_renaming(either):
    lodge = jot(either.player, PLACE, "The Lodge", "Keys hang here.")
    old = posts.say(either.player, "To [[The Lodge]]!")
    chronicle.rename_page(either.player, lodge.uid, "The Gatehouse")
    assert "Keys hang here." in follow_first_link(either, either.other_player, old)
    other = jot(either.player, PLACE, "A hut", "Antlers hang here.")
    chronicle.rename_page(either.player, other.uid, "The Lodge")
    new = posts.say(either.player, "To [[The Lodge]]!")
    assert "Keys hang here." in follow_first_link(either, either.other_player, old)
    assert "Antlers hang here." in follow_first_link(either, either.other_player, new)


def test_links_and_completion_give_away_no_hidden_page(either):
    letter = jot(either.dean, HANDOUT, "A letter", SECRET)
    jot(either.player, Page.Kind.NOTE, "A lettered diary", SECRET, private=True)
    jot(either.player, PLACE, "The letterbox")
    card = posts.say(either.player, "[[A letter]]")
    for seat in (either.dean, either.player):
        offered = words_in(fetch(either, seat, "story/names/", q="lett").text)
        assert offered == "The letterbox"
        assert not re.search(f"{SECRET}|{letter.uid}", follow_first_link(either, seat, card))
    reveals.reveal_page(either.dean, letter.uid, either.player.uid)
    assert SECRET in follow_first_link(either, either.player, card)
    assert SECRET not in follow_first_link(either, either.other_player, card)


def test_a_whisper_and_a_reveal_reach_several_players_and_nobody_else(either):
    hearers, left_out, since = (
        (either.player, either.other_player),
        either.seat("Cy"),
        either.revision,
    )
    uids = [each.uid for each in hearers]
    tap(either, either.dean, "whisper", text=SECRET, to=[*uids, uids[0]])
    whisper = newest_card(either)
    letter = jot(either.dean, HANDOUT, f"{SECRET} letter")
    tap(either, either.dean, "reveal_page", letter.uid, to=uids, to_some="on")
    for seat in hearers:
        assert "whispers to Pat and Oli" in row(either, seat, whisper)
        assert SECRET in client_for(seat).get(either.url("page", letter.uid)).text
    for seat in (left_out, either.screen):
        assert news(either, seat, since) == ""
    for seat in (left_out, either.screen, either.dean):
        assert SECRET not in all_that_reaches(either, seat, SECRET[:5])
    tap(either, either.player, "hear", whisper.uid)
    assert [each.subject for each in Offer.objects.filter(card=whisper, removed=False)] == uids[1:]


def test_the_whisper_tray_ticks_a_player_only_when_there_is_no_other(cast):
    dean = client_for(cast.dean)
    assert " checked" not in dean.get(cast.url("whisper")).text
    Seat.objects.filter(pk=cast.other_player.pk).update(role=Seat.Role.DEAN)
    assert f'value="{cast.player.uid}" checked' in dean.get(cast.url("whisper")).text


def test_a_whisper_goes_only_to_this_tables_players(cast):
    for seat in (cast.screen, cast.dean, cast.stranger):
        with pytest.raises(Refusal):
            posts.whisper(cast.dean, "Psst", cast.player.uid, seat.uid)
    assert posts.whisper(cast.player, "Psst", cast.other_player.uid).confidants == cast.player.uid


@pytest.mark.parametrize("how", ["corrected", "withdrawn", "Undone"])
def test_the_old_words_reach_nobody(either, how):
    card = posts.say(either.player, f"It was {SECRET}.", either.hero)
    since = either.revision
    if how == "corrected":
        tap(either, either.player, "correct_post", card.uid, text="It was nothing.")
    elif how == "withdrawn":
        tap(either, either.player, "withdraw_post", card.uid)
    else:
        either.undo(card, either.player)
    assert how in news(either, either.other_player, since)
    assert not search_index.search_log(either.table, SECRET)
    for seat in (either.other_player, either.screen):
        assert SECRET not in all_that_reaches(either, seat, SECRET[:5])


def test_only_its_author_corrects_a_post_and_a_dean_may_withdraw_it(cast):
    card = posts.say(cast.player, "Frist")
    for act in (
        lambda: posts.correct_post(cast.dean, card.uid, "Mine"),
        lambda: posts.correct_post(cast.other_player, card.uid, "Mine"),
        lambda: posts.withdraw_post(cast.other_player, card.uid),
    ):
        with pytest.raises(Refusal, match="Only whoever wrote"):
            act()
    posts.correct_post(cast.player, card.uid, "First")
    undo_last(cast, cast.player)
    assert (state_now(card).text, state_now(card).corrected) == ("Frist", False)
    posts.withdraw_post(cast.dean, card.uid)
    with pytest.raises(Refusal, match="Only the Dean"):
        undo_last(cast, cast.player)
    assert "has been withdrawn" in tap(cast, cast.player, "correct_post", card.uid, text="No").text
    undo_last(cast)
    assert state_now(card).text == "Frist"


def test_changing_a_whisper_tells_nobody_else_and_withdrawing_it_stops_it_waiting(either):
    card = posts.whisper(either.player, "Psst")
    since = either.revision
    posts.correct_post(either.player, card.uid, SECRET)
    assert SECRET not in page(either, either.dean)
    posts.withdraw_post(either.player, card.uid)
    assert news(either, either.other_player, since) == ""
    assert not Offer.objects.filter(card=card, removed=False)


def test_a_withdrawn_post_loses_the_words_after_its_dice_and_its_buttons(either):
    card = posts.say(either.player, "I confess /roll d20 that I poisoned him")
    posts.withdraw_post(either.player, card.uid)
    assert "poisoned" not in all_that_reaches(either, either.other_player, "poison")
    assert str(state_now(card).rolls[0]) == "d20"
    tray = client_for(either.player).get(either.url("card", card.uid)).text
    assert "was withdrawn" in tray
    assert either.url("correct_post", card.uid) not in tray


@pytest.mark.parametrize("text", ["/w Dean I steal it", "Hm.\n /GMROLL d20", "/sr d6", "/whisper"])
def test_another_tools_command_for_a_secret_is_not_posted_to_the_table(cast, text):
    with pytest.raises(Refusal, match="Use Whisper"):
        posts.say(cast.player, text)
    assert state_now(posts.say(cast.player, "/waves, and/or bows")).text == "/waves, and/or bows"

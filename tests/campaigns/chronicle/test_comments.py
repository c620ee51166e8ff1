"""From its opening %%, what the Dean types reaches no player."""

import random

import pytest
from django.core.management.sql import emit_post_migrate_signal

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.chronicle.finding import search_box
from campaigns.chronicle.markdown.comments import as_comment, from_comment
from campaigns.models import Page, PageVersion
from campaigns.story.posts import actions as posts
from rules.engine.refusal import Refusal
from rules.models import EditConflict
from rules.text.diff import apply_edits
from tests.support.cast import client_for
from tests.support.setups.campaign_files import exported, imported
from tests.support.setups.chronicle_pages import NOTE, jot


class Editor:
    """Saves as the browser does, and takes in the other writers' edits."""

    def __init__(self, seat, page):
        self.seat, self.uid = seat, page.uid
        self.seen = Page.objects.get(pk=page.pk).text

    def save(self, text):
        saved = autosave.save_text(self.seat, self.uid, "text", text, seen=self.seen)
        self.seen = apply_edits(saved.edits, text)
        return self.seen


def halves(page):
    stored = Page.objects.get(uid=page.uid, table=page.table_id)
    return stored.text, stored.sealed.text


def assert_players_lack(cast, page, secret):
    browser = client_for(cast.player)
    for route, query in (("page", {}), ("page", {"edit": "on"}), ("versions", {})):
        reply = browser.get(cast.url(route, page.uid), query)
        assert (reply.status_code, secret in reply.text) == (200, False)
    assert not search_box.search_chronicle(cast.player, secret).pages
    for model in (PageVersion, EditConflict):
        assert not model.objects.filter(row=page.uid, text__contains=secret)


def test_a_comment_typed_letter_by_letter_is_never_in_the_page(cast):
    page = jot(cast.player, NOTE, "Lady Ash", "A widow. She paints.")
    dean, comment = Editor(cast.dean, page), "%%Жshe is the killerЖ%% "
    for length in range(1, len(comment) + 1):
        typed = f"A widow. {comment[:length]}She paints."
        assert dean.save(typed) == typed
        assert_players_lack(cast, page, "Ж")
    assert halves(page) == ("A widow.  She paints.", "Жshe is the killerЖ")


def test_a_reworded_comment_keeps_its_place_under_the_seal(cast):
    page = jot(cast.player, NOTE, "Lady Ash")
    dean = Editor(cast.dean, page)
    dean.save("%%one%% and %%two%%")
    autosave.save_text(cast.dean, page.sealed.uid, "text", "one\n\ntwo\n\nMore", seen="one\n\ntwo")
    dean.save("%%first%% and %%two%%")
    assert halves(page) == (" and ", "first\n\ntwo\n\nMore")


@pytest.mark.parametrize(
    ("seen", "typed"),
    [
        ("A %%poison%% B", "%% A %%poison%% B"),
        ("A %%poison%% B", "%% A %%poison%% C"),
        ("A %%poison%% B", "A poison%% B"),
        ("A %%poison%% B", "A %poison% B"),
        ("Is it poison? %%poison%%", "Is it poison? %poison%%"),
        ("A %%poison", "A %poison"),
    ],
)
def test_a_marker_with_no_partner_cannot_turn_a_comment_out(cast, seen, typed):
    page = jot(cast.player, NOTE, "Lady Ash")
    dean = Editor(cast.dean, page)
    dean.save(seen)
    before = halves(page)
    with pytest.raises(Refusal, match="no partner"):
        dean.save(typed)
    assert (halves(page), before[1]) == (before, "poison")


def test_no_marker_enters_a_page_by_a_version_or_a_renamed_link(cast):
    ash, page = jot(cast.player, NOTE, "Ash"), jot(cast.player, NOTE, "Ledger", "[[Ash]]")
    chronicle.rename_page(cast.player, ash.uid, "Ash 100%% dead")
    jot(cast.player, NOTE, "Ash")
    assert halves(page)[0] == "[[Ash 100%\\% dead]]"
    version = PageVersion.objects.create(table=cast.table, row=page.uid, text="100%% sure")
    chronicle.restore_version(cast.player, page.uid, version.pk)
    assert halves(page)[0] == "100%\\% sure"


def test_taking_both_markers_away_shows_the_words(cast):
    page = jot(cast.player, NOTE, "Lady Ash")
    dean = Editor(cast.dean, page)
    dean.save("A %%poison%% B")
    dean.save("A poison B")
    assert halves(page) == ("A poison B", "")


@pytest.mark.parametrize("seed", range(5))
def test_a_player_who_types_meanwhile_never_breaks_a_comment_open(cast, seed):
    rng, page = random.Random(seed), jot(cast.player, NOTE, "Ledger", "one two three four")
    dean, player = Editor(cast.dean, page), Editor(cast.player, page)
    dean.save("one %%Ж%% two three %%ЖЖ%% four")
    for step in range(15):
        words = player.seen.split(" ")
        at = rng.randrange(len(words) + 1)
        words[at : at + rng.randrange(3)] = [rng.choice([f"w{step}", "%%", "50%"])]
        player.save(" ".join(words))
        dean.save(rng.choice([dean.seen, dean.seen.replace("%%Ж", "%%ЖЖ", 1)]))
        assert "Ж" not in player.save(player.seen)
        assert "%%" not in halves(page)[0]
    assert halves(page)[1].count("Ж") == dean.seen.count("Ж") >= 3


def test_a_players_markers_are_text(cast):
    page = jot(cast.player, NOTE, "Ledger", "100%% sure %%of it")
    assert "100%% sure %%of it" in client_for(cast.dean).get(cast.url("page", page.uid)).text
    Editor(cast.dean, page).save(f"{halves(page)[0]}!")
    assert halves(page)[1] == ""


def test_a_hidden_pages_comment_stays_sealed_when_it_is_revealed(cast):
    page = jot(cast.dean, NOTE, "Lady Ash", "A widow. %%Zanzibar%%")
    reveals.reveal_page(cast.dean, page.uid)
    assert_players_lack(cast, page, "Zanzibar")
    assert halves(page) == ("A widow. ", "Zanzibar")


def test_words_with_no_sealed_half_refuse_a_comment(cast):
    with pytest.raises(Refusal, match="Only a page"):
        posts.say(cast.dean, "She smiles. %%lying%%")
    reply = client_for(cast.dean).post(cast.url("new_scene"), {"name": "A", "words": "%%lying%%"})
    assert (reply.status_code, "Only a page" in reply.text) == (422, True)


@pytest.mark.parametrize("through", ["a migration", "a file"])
def test_comments_in_an_older_page_are_sealed_and_a_lone_marker_reads_as_it_did(cast, through):
    page = jot(cast.player, NOTE, "Lady Ash")
    Page.objects.filter(pk=page.pk).update(text="A %%Zanzibar%% B, 100%% sure")
    PageVersion.objects.create(table=cast.table, row=page.uid, text="Old %%Zanzibar%%")
    if through == "a file":
        page = Page.objects.get(table=imported(exported(cast.dean)).table, uid=page.uid)
    else:
        emit_post_migrate_signal(0, False, "default", plan=[])
        assert_players_lack(cast, page, "Zanzibar")
    assert halves(page) == ("A  B, 100%\\% sure", "Zanzibar")
    versions = PageVersion.objects.filter(table=page.table_id).values_list("row", "text")
    assert set(versions) == {(page.uid, "Old "), (page.sealed.uid, "Old %%Zanzibar%%")}


@pytest.mark.parametrize("text", ["", "a %% b", "%%%", "%\\%", "ends in %", "\n\nx\n"])
def test_any_text_comes_back_from_a_comment(text):
    assert as_comment(text).count("%%") == 2
    assert from_comment(as_comment(text)[2:-2]) == text

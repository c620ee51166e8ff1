"""What a page's Markdown draws, and that a hidden page counts as absent in all of it."""

import html
import json
import re

import pytest

from campaigns.autosave import actions as autosave
from campaigns.chronicle import reveals
from campaigns.chronicle.finding import search_box
from campaigns.chronicle.labels.actions import LabelKind, set_label
from campaigns.chronicle.markdown.page_text import render_page
from campaigns.chronicle.pictures.attachments import add_attachment
from campaigns.chronicle.pictures.display import attachments_of
from campaigns.models import Page
from campaigns.story.posts import actions as posts
from tests.support.cast import client_for, picture
from tests.support.setups.chronicle_pages import NOTE, PERSON, PLACE, jot, write


def drawn(seat, text):
    return render_page(seat, Page(table=seat.table, text=text))


def target(markup):
    found = re.search(r'hx-get="[^"]*/pages/(\w+)/', markup)
    return found and found[1]


def stored(page):
    return Page.objects.get(pk=page.pk)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[Lady Ash]]", "Lady Ash"),
        ("[[Lady Ash|the widow]]", "the widow"),
        ("[[People/Lady Ash]]", "Lady Ash"),
        ("[[Lady Ash#Past]]", "Lady Ash › Past"),
        ("[[Lady Ash#^a1|then]]", "then"),
        ("[[lady-ash!]]", "lady-ash!"),
        ("[her](People/Lady%20Ash.md)", "her"),
        ("[her](<../Lady Ash.md#Past>)", "her"),
        ("|a|\n|-|\n|[[Lady Ash\\|her]]|", "her"),
    ],
)
def test_every_form_of_link_leads_to_the_page(cast, text, words):
    page = jot(cast.player, PERSON, "Lady Ash")
    markup = drawn(cast.player, text)
    assert (target(markup), f">{words}</button>" in markup) == (page.uid, True)


def test_the_exact_name_comes_first_and_a_loose_one_must_fit_only_one_page(cast):
    note, place = jot(cast.player, NOTE, "Bell-tower"), jot(cast.player, PLACE, "Bell Tower")
    assert target(drawn(cast.player, "[[Bell-tower]]")) == note.uid
    assert target(drawn(cast.player, "[[Bell Tower]]")) == place.uid
    assert target(drawn(cast.player, "[[bell, tower]]")) is None
    chooser = client_for(cast.player).get(cast.url("follow_link"), {"name": "bell, tower"}).text
    assert (note.uid in chooser, place.uid in chooser) == (True, True)


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("==bright==", "<mark>bright</mark>"),
        ("> [!warning] Mind\n> the step", '<p class="callout-title">Mind</p>'),
        ("> [!note]-\n> folded", '<summary class="callout-title">Note</summary>'),
        ("See https://example.org/a.", 'href="https://example.org/a"'),
        ("A[^1]\n\n[^1]: Small print", '<sup class="footnote-ref">1</sup>'),
        ("[^1]: Cited by nothing", "Cited by nothing"),
        ("<script>x</script>", "&lt;script&gt;"),
        ("`[[Code]]`", "<code>[[Code]]</code>"),
        ("a|b\n-|-\n[[No page|label]]|last", "<td>last</td>"),
        ("> [!infobox]\n> # A\n>  |\n> ---|---|\n> Age | 50 |", "<td>50</td>"),
        ("Damage is 2 ^100", "2 ^100"),
        ("---\n**One**\n\n- a\n---", "<strong>One</strong>"),
        ("Words ^block-1", "Words</p>"),
    ],
)
def test_the_syntax_is_drawn(cast, text, markup):
    assert markup in drawn(cast.player, text)


def test_a_title_may_look_like_a_pictures_name(cast):
    page = jot(cast.player, NOTE, "cipher.png")
    assert target(drawn(cast.player, "[[cipher.png]]")) == page.uid


def test_a_player_who_is_shown_a_page_cannot_name_a_picture_that_was_taken_out(cast):
    page = jot(cast.dean, NOTE, "Crypt")
    markdown = add_attachment(cast.dean, page.uid, picture(), "map.png")
    write(cast.dean, write(cast.dean, page, markdown), "")
    reveals.reveal_page(cast.dean, page.uid, cast.player.uid)
    assert attachments_of(jot(cast.player, NOTE, "Mine", markdown, private=True)) == {}


def test_a_remote_picture_is_a_link_and_is_not_fetched(cast):
    assert "<img" not in drawn(cast.player, "![A map](https://example.org/map.png)")


@pytest.mark.parametrize("text", ["[[Crypt]]", "![[Crypt]]", "[[Crypt|there]]", "![[Crypt#Doors]]"])
def test_a_hidden_page_is_drawn_as_no_page(cast, text):
    before = drawn(cast.player, text)
    jot(cast.dean, PLACE, "Crypt", "# Doors\nZanzibar")
    assert drawn(cast.player, text) == before


def test_an_embed_shows_a_page_or_one_section_and_never_loops(cast):
    jot(cast.player, PLACE, "Crypt", "Cold.\n# Doors\nIron. ![[Crypt]]\n# Floor\nWet.")
    assert drawn(cast.player, "![[Crypt]]").count("Iron.") == 1
    section = drawn(cast.player, "![[Crypt#Doors]]")
    assert ("Iron." in section, "Cold." in section, "Wet." in section) == (True, False, False)


def test_a_labelled_link_in_a_post_sends_no_name_and_opens_its_page_once_revealed(cast):
    page = jot(cast.dean, PERSON, "Zanzibar")
    posts.say(cast.dean, "You see [[Zanzibar|a stranger]].")
    browser = client_for(cast.player)
    story = browser.get(cast.url("door"), follow=True).text
    address = html.unescape(re.search(r'hx-get="([^"]*)">a stranger', story)[1])
    assert (
        "Zanzibar" not in story + browser.get(address).text + browser.get(f"{address}&peek=on").text
    )
    assert page.uid in client_for(cast.dean).get(f"{address}&peek=on").text
    reveals.reveal_page(cast.dean, page.uid)
    assert page.uid in browser.get(address).text


def test_an_alias_or_tag_is_the_deans_until_it_is_shown(cast):
    page, browser = jot(cast.player, PERSON, "Lady Ash"), client_for(cast.player)

    def player_learns():
        return [
            target(drawn(cast.player, "[[The Poisoner]]")) == page.uid,
            "Poisoner" in browser.get(cast.url("complete_link"), {"q": "pois", "peek": "on"}).text,
            "villain" in browser.get(cast.url("page", page.uid), {"peek": "on"}).text,
            bool(search_box.search_chronicle(cast.player, "villain").pages),
        ]

    for shown in (False, True):
        set_label(cast.dean, page.uid, LabelKind.ALIAS, "The Poisoner", shown=shown)
        set_label(cast.dean, page.uid, LabelKind.TAG, "#Villain", shown=shown)
        assert player_learns() == [shown] * 4


def test_a_task_is_ticked_though_a_line_was_added_above_it(cast):
    page, browser = jot(cast.player, NOTE, "Plan", "- [ ] Rope\n- [ ] Oil"), client_for(cast.player)
    boxes = re.findall(r'hx-vals="([^"]*)"', browser.get(cast.url("page", page.uid)).text)
    autosave.save_text(cast.dean, page.uid, "text", f"- [ ] Map\n{page.text}", seen=page.text)
    for _ in range(2):
        browser.post(cast.url("tick_task", page.uid), json.loads(html.unescape(boxes[1])))
        assert stored(page).text == "- [ ] Map\n- [ ] Rope\n- [x] Oil"


def test_a_picture_in_the_deans_comment_is_sealed_and_one_in_the_text_is_not(cast):
    page, player = jot(cast.player, NOTE, "Crypt"), client_for(cast.player)
    reply = client_for(cast.dean).post(cast.url("attach_picture", page.uid), {"picture": picture()})
    markdown = reply.json()["markdown"]
    autosave.save_text(cast.dean, page.uid, "text", f"%%{markdown}%%", seen="")
    sealed = client_for(cast.dean).get(cast.url("sealed_half", page.uid)).text
    address = re.search(r'class="inline-picture" src="([^"]*)"', sealed)[1]
    assert player.get(address).status_code == 404
    # Naming the picture does not give a player what only the sealed half has.
    autosave.save_text(cast.player, page.uid, "text", markdown, seen="")
    assert player.get(address).status_code == 404
    autosave.save_text(cast.player, page.uid, "text", "", seen=markdown)
    autosave.save_text(cast.dean, page.uid, "text", markdown, seen="")
    assert address in player.get(cast.url("page", page.uid)).text
    assert player.get(address).status_code == 200


def test_a_pages_address_opens_it_on_the_live_page(cast):
    page = jot(cast.player, NOTE, "Plan")
    navigation = {"Accept": "text/html,application/xhtml+xml"}
    reply = client_for(cast.player).get(cast.url("page", page.uid), headers=navigation)
    assert reply.url == f"{cast.url('door')}#chronicle/{page.uid}"


def test_the_address_of_a_hidden_page_offers_the_dean_a_peek(cast):
    page = jot(cast.dean, NOTE, "Zanzibar")
    covered = client_for(cast.dean).get(cast.url("page", page.uid)).text
    assert ("Zanzibar" in covered, "?peek=on" in covered) == (False, True)


def test_a_column_is_aligned_without_an_inline_style(cast):
    table = drawn(cast.player, "| Day | Cost |\n|---|--:|\n| Monday | 12 |")
    assert re.findall(r"<t[hd]\b([^>]*)>", table) == ["", ' align="right"'] * 2


def test_the_dean_is_warned_of_a_name_that_write_would_show(cast):
    def warning(seat, route="page", **query):
        shown = client_for(seat).get(cast.url(route, page.uid), query).text
        return "".join(re.findall(r'<p id="masked-names".*?</p>', shown))

    ash = jot(cast.dean, PERSON, "Zanzibar")
    jot(cast.player, PLACE, "Quad")
    text = "[[Zanzibar|the widow]] crosses [[Quad|the lawn]] with [[Hound|two hounds]]."
    page = jot(cast.dean, NOTE, "Rumours", text)
    for before in (warning(cast.dean, peek="on"), warning(cast.dean, "reveal_page")):
        assert "will see the name behind “the widow”. " in before

    reveals.reveal_page(cast.dean, page.uid)
    for after in (warning(cast.dean), warning(cast.dean, edit="on")):
        assert "Write see the name behind “the widow”. " in after
    assert "Zanzibar" not in warning(cast.dean)
    assert warning(cast.player) == ""

    reveals.reveal_page(cast.dean, ash.uid)
    assert warning(cast.dean) == ""

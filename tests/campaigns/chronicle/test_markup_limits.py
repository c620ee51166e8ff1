"""Every text is drawn at a bounded cost, and none is lost for being too much to draw."""

import html
import tracemalloc

import pytest
from django.utils.html import strip_tags

from campaigns.chronicle import reveals
from campaigns.chronicle.markdown.bounded_parser import MAX_HTML_LENGTH
from campaigns.chronicle.markdown.rendering import render_markdown
from campaigns.models.chronicle import TEXT_LENGTH
from tests.support.cast import client_for
from tests.support.setups.chronicle_pages import NOTE, jot

AS_TYPED = "shown as it was typed"
WIDE_TABLES = ("|a" * 256 + "\n" + "|-" * 256 + "\n" + "a\n" * 256 + "\n") * 12
TOO_MUCH = {
    "tables": WIDE_TABLES,
    "reference links": "[a]: /" + "&" * 10000 + "\n\n" + "[a]" * 3300,
    "reference titles": '[a]: /u "' + "<" * 100 + '"\n\n' + "[a] " * 4000,
    "quotations": "> " * 50 + "The last words",
    "lists": "- " * 9000 + "The last words",
    "lazy lines": "> " * 30 + "a\n" * 9000,
    "emphasis": "*" * 9999 + "a" + "*" * 9999,
    "brackets": "[" * 19000 + "a",
    "open brackets": ("[" * 30 + "a*" * 300 + "\n\n") * 30,
    "links to pages": "[[a]]" * 4000,
    "an imported text": "word " * 11_000,
}


class Names:
    def __init__(self, drawing="<b>{}</b>"):
        self.drawing, self.drawn = drawing, []

    def __call__(self, link):
        self.drawn.append(link.written)
        return self.drawing.format(link.written)


@pytest.mark.parametrize("text", TOO_MUCH.values(), ids=TOO_MUCH)
def test_a_text_past_the_bounds_is_shown_whole_as_plain_words(text):
    tracemalloc.start()
    drawn = render_markdown(text, Names())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    note, words = drawn.split("</p>", 1)
    assert AS_TYPED in note
    assert html.unescape(strip_tags(words.replace("<br>", "\n"))) == text
    assert (len(drawn) < MAX_HTML_LENGTH, peak < 30 * 2**20) == (True, True)


@pytest.mark.parametrize(
    ("start", "line", "tag"),
    [
        ("", "- word\n", "<li>"),
        ("", "[[Lady Ash]], ", "<b>"),
        ("", "*One* **two** [three](https://example.org/)\n", "<a "),
        ("|a|b|c|d|e|f|\n|-|-|-|-|-|-|\n", "|1|22|3|4|55|6|\n", "<td>1<"),
    ],
)
def test_a_full_page_of_ordinary_markdown_is_drawn(start, line, tag):
    lines = (TEXT_LENGTH - len(start)) // len(line)
    assert render_markdown(start + line * lines, Names()).count(tag) == lines


@pytest.mark.parametrize("marker", ["> ", "- ", "1. ", "> - "])
def test_no_depth_of_nesting_drops_words(marker):
    for depth in range(1, 50):
        drawn = render_markdown(f"{marker * depth}Deep\n\nAfter", Names())
        assert ("Deep" in drawn, "After" in drawn) == (True, True)
        assert depth > 12 or AS_TYPED not in drawn


def test_a_name_is_looked_up_once_and_its_drawing_counts_towards_the_bound():
    names = Names("x" * 400)
    assert AS_TYPED in render_markdown("[[a]] " * 2000, names)
    assert names.drawn == ["a"]


def test_no_text_can_pass_for_a_link():
    names = Names()
    render_markdown("\0a\0 &#0;b&#0; &#x0;c&#x0; [d](%00e%00 '&#0;f&#0;')", names)
    assert names.drawn == []


def test_such_a_page_is_saved_read_and_put_on_the_tv(cast):
    page = jot(cast.player, NOTE, "Ledger", WIDE_TABLES + "<i>The end")
    reveals.show_on_tv(cast.dean, page.uid)
    reader = client_for(cast.other_player)
    for address in (cast.url("page", page.uid), f"/tv/{cast.campaign.screen_key}/"):
        shown = reader.get(address).text
        assert (AS_TYPED in shown, "&lt;i&gt;The end" in shown) == (True, True)
        assert len(shown) < 100_000

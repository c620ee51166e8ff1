"""Rendering a page's Markdown, links and tasks as HTML, and escaping text for Markdown."""

import re
import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from django.template.defaultfilters import linebreaksbr
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from campaigns.chronicle.markdown.bounded_parser import (
    MAX_HTML_LENGTH,
    BoundedMarkdown,
    MarkdownTooComplex,
)
from campaigns.chronicle.markdown.extensions import extensions_plugin
from campaigns.chronicle.markdown.link_syntax import LINK, Link, with_links_as_words
from rules import scheduling

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$]|&(?=#?\w+;)|^[-+=:]|(?<=%)%|(?<==)=|(?<= )\^")
_UNSAFE = re.compile(r"(\\.)|[`\[\]<>#$]|~(?=~~)")
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_{1,3}|==)(?=\S)([^*_\n]+?)\1(?!\w)")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
# Cached HTML is the same for every reader, so it has a placeholder for each link and task: this
# character, a letter for its kind, its value, and this again. The parser replaces it in its input.
_MARK = "\0"
_LINK, _EMBED, _TASK, _DONE_TASK = "LETD"
MAX_LINKS = 2000


def plain_tick_box(line: int, is_done: bool) -> str:
    state = "Done" if is_done else "To do"
    return format_html('<span class="tick-box" role="img" aria-label="{}"></span>', state)


def render_markdown(
    text: str,
    render_link: Callable[[Link], str],
    render_task: Callable[[int, bool], str] = plain_tick_box,
) -> SafeString:
    """A text that is too costly to render is shown as plain text."""

    def fill(placeholder: str) -> str:
        scheduling.give_way()
        kind, value = placeholder[0], placeholder[1:]
        if kind in (_TASK, _DONE_TASK):
            return render_task(int(value), kind == _DONE_TASK)
        return render_link(Link(value, is_embed=kind == _EMBED))

    with scheduling.holding(_parsing_lock(text)):
        html = _html(text)
    if html is None or html.count(_MARK) > 2 * MAX_LINKS:
        return _as_plain_text(text)
    parts = html.split(_MARK)
    drawn = {each: fill(each) for each in dict.fromkeys(parts[1::2])}
    parts[1::2] = [drawn[each] for each in parts[1::2]]
    if sum(map(len, parts)) > MAX_HTML_LENGTH:
        return _as_plain_text(text)
    return SafeString("".join(parts))


def escape_markdown(text: str) -> str:
    """Return one line in which nothing is read as markup."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def plain_text(text: str) -> str:
    """Return one line without the commonest markup, for where Markdown cannot be drawn."""
    return " ".join(_EMPHASIS.sub(r"\2", with_links_as_words(text)).split())


def markdown_for_export(text: str) -> str:
    """Keep emphasis and lists. Escape links, HTML, headings and anything that opens a block."""
    return _UNSAFE.sub(lambda found: found[1] or f"\\{found[0]}", with_links_as_words(text)).strip()


@lru_cache(maxsize=16)
def _parsing_lock(text: str) -> threading.Lock:
    """A page's readers all ask at once after a save, and would each miss the cache."""
    return threading.Lock()


# Cached, because the TV renders its page again for every push.
@lru_cache(maxsize=16)
def _html(text: str) -> str | None:
    try:
        return _MARKDOWN.html(text)
    except MarkdownTooComplex:
        return None


def _as_plain_text(text: str) -> SafeString:
    note = "This has more formatting than a page can draw, so it is shown as it was typed."
    # A label may stand for the name of a hidden page.
    shown = LINK.sub(lambda found: Link.of(found).label or found[0], text)
    return format_html('<p class="note">{}</p><p>{}</p>', note, linebreaksbr(shown))


def _parse_page_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        link = Link.of(found)
        kind = _EMBED if link.is_embed else _LINK
        state.push("placeholder", "", 0).content = kind + link.written
    state.pos = found.end() if found else state.pos
    return bool(found)


def _mark_tasks_and_embeds(state: StateCore) -> None:
    tokens, paragraph_tag = state.tokens, "p"
    for at, token in enumerate(tokens):
        if token.type == "list_item_open" and "checked" in token.meta and token.map:
            is_done = token.meta.pop("checked")
            token.attrs["class"] = "task done" if is_done else "task"
            value = f"{_DONE_TASK if is_done else _TASK}{token.map[0]}"
            # Its paragraph's opening comes between the item and its words.
            words = tokens[at + 2]
            words.children = [Token("placeholder", "", 0, content=value), *(words.children or ())]
        elif token.type == "paragraph_open":
            inline = tokens[at + 1].children or ()
            # An embedded page has paragraphs, and HTML allows none within another.
            embeds = any(
                each.type == "placeholder" and each.content[0] == _EMBED for each in inline
            )
            token.tag = paragraph_tag = "div" if embeds else "p"
        elif token.type == "paragraph_close":
            token.tag = paragraph_tag


def _render_placeholder(self: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    return f"{_MARK}{tokens[at].content}{_MARK}"


def _render_web_link(self: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    tokens[at].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return str(self.renderToken(tokens, at, options, env))


def _render_cell(self: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """The parser aligns a column with an inline style, which the CSP forbids."""
    if style := tokens[at].attrs.pop("style", ""):
        tokens[at].attrs["align"] = str(style).removeprefix("text-align:")
    return str(self.renderToken(tokens, at, options, env))


def _render_properties(self: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    text, done, html = tokens[at].content, 0, ""
    for found in LINK.finditer(text):
        html += f"{escape(text[done : found.start()])}{_MARK}{_LINK}{Link.of(found).written}{_MARK}"
        done = found.end()
    return f'<pre class="properties">{html}{escape(text[done:])}</pre>'


# No images from an address: one from another host would tell that host who is reading.
_MARKDOWN = BoundedMarkdown({"html": False, "breaks": True, "tasklists": True})
_MARKDOWN.enable(["table", "strikethrough"]).disable("image")
_MARKDOWN.use(footnote_plugin).use(gfm_autolink_plugin).use(front_matter_plugin)
_MARKDOWN.use(extensions_plugin)
_MARKDOWN.inline.ruler.before("link", "page_link", _parse_page_link)
_MARKDOWN.core.ruler.push("tasks_and_embeds", _mark_tasks_and_embeds)
_MARKDOWN.add_render_rule("placeholder", _render_placeholder)
_MARKDOWN.add_render_rule("link_open", _render_web_link)
_MARKDOWN.add_render_rule("th_open", _render_cell)
_MARKDOWN.add_render_rule("td_open", _render_cell)
_MARKDOWN.add_render_rule("front_matter", _render_properties)
# Footnotes have no anchors, since one screen holds many texts and their ids would clash.
_MARKDOWN.add_render_rule("footnote_open", lambda *_: "<li>")
_MARKDOWN.add_render_rule("footnote_anchor", lambda *_: "")
_MARKDOWN.add_render_rule(
    "footnote_ref",
    lambda _, tokens, at, *rest: f'<sup class="footnote-ref">{tokens[at].meta["id"] + 1}</sup>',
)

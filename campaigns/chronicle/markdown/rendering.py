"""Rendering a page's Markdown and [[links]] as HTML, and escaping text for Markdown."""

import re
import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.chronicle.markdown.bounded_parser import (
    MAX_HTML_LENGTH,
    BoundedMarkdown,
    MarkdownTooComplex,
)
from rules import scheduling

LINK = re.compile(r"\[\[([^\[\]\n]{1,60})\]\]")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$]|&(?=#?\w+;)|^[-+=:]")
_UNSAFE = re.compile(r"(\\.)|[`\[\]<>#$]|~(?=~~)")
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_{1,3})(?=\S)([^*_\n]+)\1(?!\w)")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
# Surrounds each link's name in cached HTML. The parser replaces this character in its input.
_LINK_MARK = "\0"
MAX_LINKS = 2000


def render_markdown(text: str, render_link: Callable[[str], str]) -> SafeString:
    """A text that is too costly to render is shown as plain text."""
    with scheduling.holding(_parsing_lock(text)):
        html = _html(text)
    if html is None or html.count(_LINK_MARK) > 2 * MAX_LINKS:
        return _as_plain_text(text)
    parts = html.split(_LINK_MARK)
    drawn = {name: render_link(name) for name in set(parts[1::2])}
    parts[1::2] = [drawn[name] for name in parts[1::2]]
    if sum(map(len, parts)) > MAX_HTML_LENGTH:
        return _as_plain_text(text)
    return SafeString("".join(parts))


def escape_markdown(text: str) -> str:
    """Return one line in which nothing is read as markup."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def plain_text(text: str) -> str:
    """Return one line without the commonest markup, for where Markdown cannot be drawn."""
    return " ".join(_EMPHASIS.sub(r"\2", LINK.sub(r"\1", text)).split())


def markdown_for_export(text: str) -> str:
    """Keep emphasis and lists. Escape links, HTML, headings and anything that opens a block."""
    return _UNSAFE.sub(lambda found: found[1] or f"\\{found[0]}", LINK.sub(r"\1", text)).strip()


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
    return format_html('<p class="note">{}</p><p>{}</p>', note, linebreaksbr(text))


def _parse_page_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("page_link", "", 0).content = found[1].strip()
    state.pos = found.end() if found else state.pos
    return bool(found)


def _render_page_link(self: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    return f"{_LINK_MARK}{tokens[at].content}{_LINK_MARK}"


def _render_web_link(self: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    tokens[at].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return str(self.renderToken(tokens, at, options, env))


# No images: one from another host would tell that host who is reading.
_MARKDOWN = BoundedMarkdown({"html": False, "breaks": True})
_MARKDOWN.enable(["table", "strikethrough"]).disable("image")
_MARKDOWN.inline.ruler.before("link", "page_link", _parse_page_link)
_MARKDOWN.add_render_rule("page_link", _render_page_link)
_MARKDOWN.add_render_rule("link_open", _render_web_link)

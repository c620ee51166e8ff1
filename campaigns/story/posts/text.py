"""The text of a post: the dice commands and names in it, and drawing it as HTML."""

import re
from collections.abc import Iterable
from functools import lru_cache

from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from campaigns.chronicle.index.page_index import lookup_key
from campaigns.chronicle.markdown.link_syntax import Link
from campaigns.chronicle.markdown.rendering import render_markdown
from campaigns.story.posts.links import hashed_name
from rules.engine.named import Named

# A command runs to the end of its line. Within a line it counts only if dice follow it.
_ROLL_COMMAND = re.compile(
    r"(?:^[ \t]*/r(?:oll)?(?=$|\s|\(|[0-9]*d[0-9%])|[ \t]/r(?:oll)?(?= ?\(?[0-9]{0,9}d[0-9%]))(.*)",
    re.IGNORECASE | re.MULTILINE,
)
# What other tools take to mean a whisper or a secret roll.
_SECRET_COMMAND = re.compile(
    r"^[ \t]*(/(?:w|whisper|gm|dm|pm|msg|tell|secret|(?:g|gm|s|b|self|blind)r(?:oll)?))(?:\s|$)",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_NAMES = {"the", "mrs", "miss", "sir", "lord", "lady", "old", "young", "and", "von", "van"}
_TAG_OR_ENTITY = re.compile(r"(<[^>]*>|&#?\w+;)")


def split_roll_commands(text: str) -> tuple[str, list[str]]:
    """The words without their `/roll` commands, and what was typed after each command."""
    commands = [each.strip() for each in _ROLL_COMMAND.findall(text)]
    return _ROLL_COMMAND.sub("", text).strip(), commands


def secret_command_in(text: str) -> str:
    found = _SECRET_COMMAND.search(text)
    return found[1] if found else ""


def mentions_in(text: str, characters: Iterable[Named]) -> tuple[Named, ...]:
    """A whole name counts in any case. One word of a longer name must keep its capital."""
    found = []
    for character in characters:
        words = re.findall(r"\w{3,}", character.name)
        parts = [each for each in words if each.istitle() and each.lower() not in _NOT_NAMES]
        spellings = [f"(?i:{re.escape(character.name)})", *parts] if character.name.strip() else []
        named = re.findall(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)", text) if spellings else []
        found += [Named(character.key, each) for each in dict.fromkeys(named)]
    return tuple(found)


@lru_cache(maxsize=256)
def render_story_text(
    text: str, table: str, position: int, names: tuple[str, ...] = (), *, live: bool = True
) -> SafeString:
    """A link is looked up when it is tapped, so every Seat gets the same HTML and no secret."""
    address = reverse("campaigns:follow_link", args=[table]) if live else ""

    def render_link(link: Link) -> str:
        if not live:
            return format_html('<span class="name">{}</span>', link.words)
        query = {"name": link.label or link.address, "at": str(position)}
        if link.label:
            query["key"] = hashed_name(table, position, lookup_key(link.name))
        markup = '<button class="link" hx-get="{}?{}">{}</button>'
        return format_html(markup, address, urlencode(query), link.words)

    html = render_markdown(text, render_link) if text else SafeString()
    if not names:
        return html
    longest_first = sorted((re.escape(each) for each in names), key=len, reverse=True)
    name = re.compile(rf"(?<!\w)(?:{'|'.join(longest_first)})(?!\w)")
    parts = _TAG_OR_ENTITY.split(html)
    parts[::2] = [name.sub(r'<b class="brass">\g<0></b>', each) for each in parts[::2]]
    return SafeString("".join(parts))

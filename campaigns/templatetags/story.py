"""Template tags for faces, clocks and the text of the Story."""

import math
from functools import cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.story.faces.display import departed_symbol
from campaigns.story.posts.text import render_story_text
from rules.engine.named import Named
from rules.log.cards import CardView
from rules.models import Table

register = template.Library()


@register.simple_tag
def face(uid: str, style: str = "") -> SafeString:
    """A character's or a fighting Foe's face, from the symbols that every live page holds."""
    return format_html(
        '<svg class="face {}" aria-hidden="true"><use href="#face-{}"/></svg>', style, uid
    )


@register.simple_tag
def story_text(
    text: str, card: CardView, mentions: tuple[Named, ...] = (), live: bool = True
) -> SafeString:
    names = tuple(each.name for each in mentions)
    return render_story_text(text, card.table, card.position, names, live=live)


@register.simple_tag
@cache
def dial(filled: int, segments: int) -> SafeString:
    def corner(number: int) -> str:
        angle = math.tau * number / segments
        return f"{20 * math.sin(angle):.1f} {-20 * math.cos(angle):.1f}"

    slices = (
        ("on" if number < filled else "", corner(number), corner(number + 1))
        for number in range(segments)
    )
    return format_html(
        '<svg class="dial" viewBox="-21 -21 42 42" aria-hidden="true">{}</svg>',
        format_html_join("", '<path class="{}" d="M0 0L{}A20 20 0 0 1 {}Z"/>', slices),
    )


@register.simple_tag
def departed_face(table_uid: str, uid: str) -> SafeString:
    return departed_symbol(Table.objects.get(uid=table_uid), uid)

"""Template tags for Blood & Salt: dice with pips, and odds as percentages."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

# The centres of opposite pips, in the order that a face gains them.
_PAIRS = (((11, 11), (29, 29)), ((29, 11), (11, 29)), ((11, 20), (29, 20)))


@register.simple_tag
def pips(face: int, style: str = "") -> SafeString:
    spots = [spot for pair in _PAIRS[: face // 2] for spot in pair]
    if face % 2:
        spots.append((20, 20))
    return format_html(
        '<svg class="pipped {}" viewBox="0 0 40 40" role="img" aria-label="Die {}">{}</svg>',
        style,
        face,
        format_html_join("", '<circle cx="{}" cy="{}" r="3.6"/>', spots),
    )


@register.filter
def per_cent(chance: float) -> str:
    """A possible result never shows as 0%. The 1e-9 makes an exact half round up."""
    if not chance:
        return "–"
    return "<1%" if chance < 0.005 else f"{chance + 1e-9:.0%}"

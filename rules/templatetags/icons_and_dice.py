"""Template tags for icons and dice. A card has many, and includes are slower."""

from functools import lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rules.engine.dice import TIERS, ThrownDie

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=1024)
def icon(name: str, style: str = "") -> SafeString:
    return format_html(
        '<svg class="icon {}" aria-hidden="true"><use href="#i-{}"/></svg>', style, name
    )


@register.simple_tag
@lru_cache(maxsize=1024)
def die(sides: int, face: int | None = None, state: str = "") -> SafeString:
    """A die that shows a face or, with none, its own name."""
    states = [word for word in state.split() if word in ("penalty", "dropped", "exploded")]
    return format_html(
        '<span class="die d{shape} {states}" role="img" aria-label="{label}">'
        '<svg aria-hidden="true"><use href="#d{shape}"/></svg><b>{text}</b></span>',
        shape=sides if sides in TIERS else "n",
        states=" ".join(states if face else [*states, "unrolled"]),
        label=", ".join([f"d{sides} showing {face}" if face else f"d{sides}", *states]),
        text=face or f"d{sides}",
    )


@register.simple_tag
@lru_cache(maxsize=1024)
def thrown(throw: ThrownDie, state: str = "") -> SafeString:
    *exploded, last = throw.faces
    links = (
        (die(throw.sides, face, f"{state} exploded"), icon("arrow-right")) for face in exploded
    )
    return format_html("{}{}", format_html_join("", "{}{}", links), die(throw.sides, last, state))


@register.filter
def signed(amount: int) -> str:
    return minus(f"{amount:+}")


@register.filter
def minus(number: object) -> str:
    return str(number).replace("-", "−")

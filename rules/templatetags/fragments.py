"""Markup and addresses that several screens need at once, made only for the first."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

register = template.Library()

NOTHING = SafeString()


@register.simple_tag
def fragment(template: str, **values: Hashable) -> SafeString:
    """Templates get only frozen values, so that identical views are drawn once."""
    draw = _drawn.__wrapped__ if settings.DEBUG else _drawn
    return draw(template, tuple(values.items()))


@lru_cache(maxsize=2048)
def _drawn(template: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return render_to_string(template, dict(values))


@register.simple_tag
@lru_cache(maxsize=2048)
def url(name: str, *arguments: Hashable) -> str:
    """It takes the place of Django's tag, since a card has a dozen and each takes a while."""
    return reverse(name, args=arguments)

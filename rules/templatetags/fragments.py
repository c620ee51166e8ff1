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
    return (_draw if settings.DEBUG else _just_drawn)(template, **values)


def lasting_fragment(template: str, **values: Hashable) -> SafeString:
    """A small one that most actions leave as it is. The flow of cards does not push it out."""
    return (_draw if settings.DEBUG else _kept)(template, **values)


def _draw(template: str, /, **values: Hashable) -> SafeString:
    return render_to_string(template, values)


_just_drawn = lru_cache(maxsize=256)(_draw)
_kept = lru_cache(maxsize=2048)(_draw)


@register.simple_tag
@lru_cache(maxsize=2048)
def url(name: str, *arguments: Hashable) -> str:
    """It takes the place of Django's tag, since a card has a dozen and each takes a while."""
    return reverse(name, args=arguments)

"""Cached template fragments and URLs, so that several screens share one rendering."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template import Context, Engine
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

register = template.Library()

NOTHING = SafeString()


@register.simple_tag
def fragment(template: str, **values: Hashable) -> SafeString:
    """Render a template, cached by its values, which must be immutable."""
    return (render if settings.DEBUG else _render_cached)(template, **values)


def long_cached_fragment(template: str, **values: Hashable) -> SafeString:
    """For small fragments that seldom change. It has its own cache, so cards do not evict them."""
    return (render if settings.DEBUG else _render_long_cached)(template, **values)


def render(template: str, /, **values: object) -> SafeString:
    # Nothing at a table is a time or needs a locale, and checking each value for one is slow.
    context = Context(values, use_l10n=False, use_tz=False)
    return SafeString(Engine.get_default().get_template(template).render(context))


_render_cached = lru_cache(maxsize=256)(render)
_render_long_cached = lru_cache(maxsize=2048)(render)


@register.simple_tag
@lru_cache(maxsize=2048)
def url(name: str, *arguments: Hashable) -> SafeString:
    """Replaces Django's tag with a cached one: a card has a dozen URLs, and `reverse` is slow."""
    return escape(reverse(name, args=arguments))

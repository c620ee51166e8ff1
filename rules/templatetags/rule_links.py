"""Template tags that link words on a card or sheet to the reference, or give their meaning."""

from functools import lru_cache
from urllib.parse import urlencode

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from rules.glossary import glossary_of
from rules.templatetags.fragments import url

register = template.Library()


@register.simple_tag(takes_context=True)
def cite(context: template.Context, rule: str, words: str = "") -> SafeString:
    """A link to a rule's tray, or plain text where trays cannot open, as on the TV."""
    words, card = words or rule, context.get("card")
    if not context.get("opens", True):
        return conditional_escape(words)
    start = _start_of_link(card.table if card else context["table"], rule, str(words))
    # The rule's tray replaces the card's, so it needs a link back.
    back = f"&amp;card={card.uid}" if card else ""
    return SafeString(f'{start}{back}">{conditional_escape(words)}</a>')


@register.simple_tag(takes_context=True)
def meaning(context: template.Context, name: str) -> str:
    """The glossary's sentence for a word of the page's game, or nothing if it has none."""
    word = glossary_of(context["terms"].key).named(name)
    return word.meaning if word else ""


@lru_cache(maxsize=1024)
def _start_of_link(table: str, rule: str, words: str) -> SafeString:
    asked = {"id": rule} if words == rule else {"id": rule, "word": words}
    path, query = url("campaigns:rule", table), urlencode(asked)
    return format_html('<a class="cite" href="#" hx-get="{}?{}', path, query)

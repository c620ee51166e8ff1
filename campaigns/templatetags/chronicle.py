"""Template tags for the Chronicle."""

from django import template
from django.utils.safestring import SafeString

from campaigns.chronicle.finding import marks

register = template.Library()


@register.simple_block_tag(takes_context=True)
def marked(context: template.Context, content: SafeString) -> SafeString:
    """In a search's results, which set `marks` to the query, it marks the matches."""
    return marks.marked(content, context["marks"]) if "marks" in context else content

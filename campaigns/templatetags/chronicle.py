"""Template filters for the Chronicle."""

from django import template

from campaigns.chronicle.finding.marks import marked

register = template.Library()
register.filter(marked)

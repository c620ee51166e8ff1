"""Template filters for the copy that needs no server."""

from django import template

from campaigns.pocket.assets import drawing_address

register = template.Library()
register.filter("drawing_address", drawing_address)

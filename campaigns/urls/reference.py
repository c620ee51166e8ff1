"""The rules reference, under a campaign's address."""

from django.urls import URLPattern, path

from campaigns.views import reference

in_campaign: list[URLPattern] = [
    path("rules/", reference.rules, name="rules"),
    path("rules/one/", reference.rule, name="rule"),
    path("rules/odds/", reference.odds, name="odds"),
]

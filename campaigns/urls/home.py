"""Keeping, leaving and deleting a campaign, and its pictures."""

from django.urls import URLPattern, path

from campaigns.views import charts

in_campaign: list[URLPattern] = [
    path("charts/", charts.charts, name="charts"),
]

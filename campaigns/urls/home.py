"""Keeping, leaving and deleting a campaign, and its pictures."""

from django.urls import URLPattern

in_campaign: list[URLPattern] = []

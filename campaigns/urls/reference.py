"""The rules reference, under a campaign's address."""

from django.urls import URLPattern

in_campaign: list[URLPattern] = []

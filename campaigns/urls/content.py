"""The Dean’s editing of the pack."""

from django.urls import URLPattern

in_campaign: list[URLPattern] = []

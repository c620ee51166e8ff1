"""Sheets and rules for paper."""

from django.urls import URLPattern

in_campaign: list[URLPattern] = []

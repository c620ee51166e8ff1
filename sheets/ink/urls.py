"""Gathers the routes of each of Blood & Ink's features."""

from django.urls import include, path

FEATURES = (
    *("rolling", "amending", "requests", "fights", "deal", "magic", "abilities", "pigmentations"),
    *("sheet", "making", "roster", "tokens", "debts", "belongings"),
    *("timekeeping", "house_rules", "conditions", "odds"),
)
urlpatterns = [path("", include(f"sheets.ink.{feature}.urls")) for feature in FEATURES]

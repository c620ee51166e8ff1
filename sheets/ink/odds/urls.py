"""Routes for the odds explorer."""

from django.urls import path

from sheets.ink.odds import views

urlpatterns = [path("rules/odds/", views.odds_explorer, name="odds")]

"""The route for conditions."""

from django.urls import path

from sheets.ink.conditions import views

urlpatterns = [path("fighters/<uid:who>/condition/", views.give_condition, name="condition")]

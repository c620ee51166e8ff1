"""Routes for house rules."""

from django.urls import path

from sheets.ink.house_rules import views

urlpatterns = [path("house-rules/", views.edit_house_rules, name="house_rules")]

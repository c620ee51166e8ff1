"""Routes for time and XP."""

from django.urls import path

from sheets.ink.timekeeping import views

urlpatterns = [
    path("xp/", views.award_xp, name="award_xp"),
    path("time/", views.pass_time, name="pass_time"),
    path("day/", views.new_day, name="new_day"),
]

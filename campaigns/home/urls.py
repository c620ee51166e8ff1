"""Routes for the front page and a campaign’s settings."""

from django.urls import path

from campaigns.home import settings_views, views

on_site = [
    path("", views.welcome, name="welcome"),
    path("start/", views.new_campaign, name="start"),
    path("demo/", views.open_demo, name="demo"),
]
urlpatterns = [
    path("rename/", settings_views.rename_campaign, name="rename"),
    path("keeping/", settings_views.show_settings, name="keeping"),
    path("archive/", settings_views.archive_campaign, name="archive"),
    path("leave/", settings_views.leave_campaign, name="leave"),
    path("delete/", settings_views.delete_campaign, name="delete_campaign"),
]

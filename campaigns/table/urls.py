"""Routes for the live pages."""

from django.urls import path

from campaigns.table import views

urlpatterns = [
    path("", views.campaign_home, name="door"),
    path("table/", views.dean_page, name="table"),
    path("live/", views.poll_changes, name="live"),
    path("log/<int:before>/", views.older_log_rows, name="older"),
    path("menu/", views.show_menu, name="menu"),
]
on_screen = [path("", views.tv_page, name="door"), path("live/", views.poll_changes, name="live")]

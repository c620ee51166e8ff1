"""Routes for the rules reference."""

from django.urls import path

from campaigns.reference import views

on_site = [path("help/", views.help_page, name="help")]
urlpatterns = [
    path("help/", views.help_tray, name="help"),
    path("rules/ours/", views.write_own_rules, name="own_rules"),
    path("rules/", views.search_rules, name="rules"),
    path("rules/one/", views.show_rule, name="rule"),
]

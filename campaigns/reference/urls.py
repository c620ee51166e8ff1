"""Routes for the rules reference."""

from django.urls import path

from campaigns.reference import views

urlpatterns = [
    path("rules/ours/", views.write_own_rules, name="own_rules"),
    path("rules/", views.search_rules, name="rules"),
    path("rules/one/", views.show_rule, name="rule"),
]

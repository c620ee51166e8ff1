"""Routes for abilities."""

from django.urls import path

from sheets.ink.abilities import views

urlpatterns = [
    path("cards/<uid:card>/react/", views.react, name="react"),
    path("fighters/<uid:who>/states/", views.end_status, name="end_state"),
    path("talents/<uid:uid>/", views.use_ability, name="ability"),
    path("talents/<uid:uid>/switch/", views.switch_ability, name="switch_ability"),
]

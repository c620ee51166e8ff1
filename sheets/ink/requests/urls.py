"""Routes for requests."""

from django.urls import path

from sheets.ink.requests import views

urlpatterns = [
    path("ask/", views.ask_for_test, name="ask"),
    path(
        "scholars/<uid:scholar>/sacrifice/<uid:other>/", views.ask_sacrifice, name="ask_sacrifice"
    ),
    path(
        "scholars/<uid:scholar>/advantage/from/<uid:other>/",
        views.ask_advantage,
        name="ask_advantage",
    ),
    path(
        "scholars/<uid:scholar>/advantage/to/<uid:other>/",
        views.give_advantage,
        name="give_advantage",
    ),
    path("cards/<uid:card>/close/", views.close_ask, name="close_ask"),
    path("cards/<uid:card>/grant/<uid:scholar>/", views.grant_request, name="grant"),
    path("cards/<uid:card>/decline/<uid:scholar>/", views.decline_request, name="decline"),
    path("cards/<uid:card>/request/", views.answer_request, name="answer_request"),
]

"""Routes for amending a test."""

from django.urls import path

from sheets.ink.amending import views

urlpatterns = [
    path("cards/<uid:card>/effect/", views.choose_effect, name="effect"),
    path("cards/<uid:card>/answer/", views.answer_offer, name="answer"),
    path("cards/<uid:card>/token/", views.spend_token, name="spend_token"),
    path("cards/<uid:card>/serendipity/", views.spend_serendipity, name="serendipity"),
    path("cards/<uid:card>/correct/", views.correct_face, name="correct"),
    path("cards/<uid:card>/amend/", views.amend_test, name="amend"),
]

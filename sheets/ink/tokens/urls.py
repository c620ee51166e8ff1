"""Routes for Tokens."""

from django.urls import path

from sheets.ink.tokens import views

urlpatterns = [
    path("scholars/<uid:scholar>/token/", views.use_token, name="token"),
    path("hard-move/", views.hard_move, name="hard_move"),
    path("tokens/", views.deal_tokens, name="deal_tokens"),
]

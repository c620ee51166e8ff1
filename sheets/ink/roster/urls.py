"""Routes for the party’s roster."""

from django.urls import path

from sheets.ink.roster import views

urlpatterns = [
    path("scholars/<uid:scholar>/fate/", views.set_fate, name="fate"),
    path("scholars/<uid:scholar>/recall/", views.recall_scholar, name="recall"),
    path("scholars/<uid:scholar>/offer/", views.set_claimable, name="offer"),
    path("scholars/<uid:scholar>/memorial/", views.memorial, name="memorial"),
    path("scholars/<uid:scholar>/hands/", views.assign_player, name="hands"),
    path("scholars/<uid:scholar>/remove/", views.remove_scholar, name="remove_scholar"),
]

"""Routes for making a Scholar."""

from django.urls import path

from sheets.ink.making import views

urlpatterns = [
    path("scholars/", views.new_scholar, name="new_scholar"),
    path("scholars/<uid:scholar>/make/", views.creation_step, name="make"),
    path("scholars/<uid:scholar>/xp/", views.spend_xp, name="spend_xp"),
    path("scholars/<uid:scholar>/surprise/", views.randomize_scholar, name="surprise"),
    path("scholars/<uid:scholar>/finish/", views.finish_creation, name="finish"),
    path("scholars/<uid:scholar>/claim/", views.claim_scholar, name="claim"),
]

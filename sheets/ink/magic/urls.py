"""Routes for Spells."""

from django.urls import path

from sheets.ink.magic import views

urlpatterns = [
    path("scholars/<uid:scholar>/spells/", views.grant_spell, name="grant_spell"),
    path("scholars/<uid:scholar>/passive/", views.pick_passive, name="passive"),
    path("cards/<uid:card>/casting/", views.after_casting, name="after_casting"),
    path("cards/<uid:card>/misspell/", views.choose_misspell, name="misspell"),
    path("cards/<uid:card>/misspell/deal/", views.deal_misspell, name="deal_misspell"),
    path("spells/<uid:uid>/", views.edit_spell, name="spell"),
]

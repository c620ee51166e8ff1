"""Routes for sailors."""

from django.urls import path

from sheets.salt.sailors import views

urlpatterns = [
    path("crew/", views.new_sailor, name="sign_on"),
    path("crew/<uid:scholar>/make/", views.make_sailor, name="make_sailor"),
    path("crew/<uid:scholar>/4d6/", views.roll_for_lists, name="list_dice"),
    path("crew/<uid:scholar>/number/", views.choose_number, name="choose_number"),
    path("crew/<uid:scholar>/ties/", views.new_tie, name="new_tie"),
    path("crew/<uid:scholar>/take/", views.claim_sailor, name="take_sailor"),
    path("crew/<uid:scholar>/about/", views.show_sailor, name="shipmate"),
    path("crew/<uid:scholar>/player/", views.hand_over, name="hand_over"),
    path("crew/<uid:scholar>/fate/", views.set_fate, name="sailors_fate"),
    path("crew/<uid:scholar>/conditions/", views.change_conditions, name="sailors_conditions"),
    path("crew/<uid:scholar>/memorial/", views.memorial, name="remember"),
    path("ties/<uid:uid>/", views.change_tie, name="change_tie"),
]

"""Routes for portraits."""

from django.urls import path

from campaigns.story.faces import views

on_screen = [path("portraits/<uid:uid>/", views.portrait_image, name="portrait")]
urlpatterns = [
    *on_screen,
    path("scholars/<uid:scholar>/portrait/", views.set_portrait, name="sit_for_portrait"),
    path("people/<uid:person>/face/", views.person_portrait, name="person_portrait"),
]

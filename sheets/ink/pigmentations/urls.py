"""Routes for Pigmentations."""

from django.urls import path

from sheets.ink.pigmentations import views

urlpatterns = [
    path("scholars/<uid:scholar>/ink/", views.take_pigmentation, name="pigmentation"),
    path("talents/<uid:uid>/use/", views.use_pigmentation, name="use"),
]

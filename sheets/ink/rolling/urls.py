"""Routes for rolls."""

from django.urls import path

from sheets.ink.rolling import views

urlpatterns = [path("scholars/<uid:scholar>/roll/", views.roll_test, name="roll")]

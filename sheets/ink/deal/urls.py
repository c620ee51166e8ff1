"""Routes for the Dean’s Deal."""

from django.urls import path

from sheets.ink.deal import views

urlpatterns = [path("scholars/<uid:scholar>/deal/", views.deal_harm, name="deal")]

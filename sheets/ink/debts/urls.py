"""Routes for Debts."""

from django.urls import path

from sheets.ink.debts import views

urlpatterns = [
    path("scholars/<uid:scholar>/debts/", views.new_debt, name="new_debt"),
    path("debts/<uid:uid>/", views.call_in_debt, name="call_in"),
    path("debts/<uid:uid>/clear/", views.clear_debt, name="clear_debt"),
]

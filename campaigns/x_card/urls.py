"""Routes for the X-card."""

from django.urls import path

from campaigns.x_card import views

on_site = [path("pauses/", views.poll_all_tables, name="pauses")]
urlpatterns = [
    path("x-card/", views.raise_x_card, name="x_card"),
    path("x-card/lift/", views.lift_x_card, name="lift_x_card"),
    path("pause/", views.poll_table, name="pause"),
]

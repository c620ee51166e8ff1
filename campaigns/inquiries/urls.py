"""Routes for inquiries."""

from django.urls import path

from campaigns.inquiries import search_views, views

urlpatterns = [
    path("inquiries/", views.new_inquiry, name="new_inquiry"),
    path("inquiries/<uid:uid>/peek/", views.peek_inquiry, name="peek_inquiry"),
    path("inquiries/<uid:uid>/open/", views.publish_inquiry, name="publish_inquiry"),
    path("inquiries/<uid:uid>/close/", views.close_inquiry, name="close_inquiry"),
    path("inquiries/<uid:uid>/learn/", views.learn_spell, name="learn"),
    path("slots/<uid:slot>/", search_views.open_slot, name="slot"),
    path("slots/<uid:slot>/search/<uid:scholar>/", search_views.roll_search, name="search"),
    path("slots/<uid:slot>/hint/<uid:scholar>/", search_views.buy_hint, name="hint"),
    path("slots/<uid:slot>/answer/", views.answer_slot, name="answer_slot"),
    path("slots/<uid:slot>/truth/", views.set_slot_truth, name="slot_truth"),
    path("slots/<uid:slot>/rolled/", views.set_slot_rolled, name="slot_rolled"),
    path("slots/<uid:slot>/weave/", views.fill_element_for_free, name="weave"),
    path("slots/<uid:slot>/conclude/", views.buy_last_slot, name="conclude"),
    path("searches/<uid:uid>/", search_views.lock_guess, name="guess"),
    path("searches/<uid:uid>/settle/", search_views.accept_unverified, name="settle"),
    path("searches/<uid:uid>/waive/", search_views.waive_wait, name="waive_wait"),
]

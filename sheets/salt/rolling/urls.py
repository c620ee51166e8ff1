"""Routes for rolls."""

from django.urls import path

from sheets.salt.rolling import views

urlpatterns = [
    path("crew/<uid:scholar>/roll/", views.roll_dice, name="throw"),
    path("cards/<uid:card>/dice/", views.amend_roll, name="amend_throw"),
    path("cards/<uid:card>/retype/", views.retype_faces, name="retype"),
    path("cards/<uid:card>/question/", views.ask_question, name="ask_question"),
    path("cards/<uid:card>/truth/", views.give_answer, name="give_answer"),
    path("cards/<uid:card>/withdraw/", views.withdraw_call, name="withdraw_call"),
    path("cards/<uid:card>/weigh/", views.accept_or_refuse_cost, name="weigh_cost"),
    path("call/", views.call_for_roll, name="call_for_roll"),
    path("cost/", views.name_cost, name="name_cost"),
    path("rules/chances/", views.salt_odds, name="salt_odds"),
]

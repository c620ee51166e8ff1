"""The routes that only a table of Blood & Salt has."""

from django.urls import URLPattern, URLResolver, include, path

from campaigns.views import pages
from campaigns.views.salt import rolls, sailors

sailor = [
    path("", pages.play, name="sail"),
    path("roll/", rolls.throw, name="throw"),
    path("make/", sailors.make_sailor, name="make_sailor"),
    path("4d6/", sailors.list_dice, name="list_dice"),
    path("number/", sailors.choose_number, name="choose_number"),
    path("ties/", sailors.new_tie, name="new_tie"),
    path("take/", sailors.take_sailor, name="take_sailor"),
    path("about/", sailors.shipmate, name="shipmate"),
    path("player/", sailors.hand_over, name="hand_over"),
    path("fate/", sailors.sailors_fate, name="sailors_fate"),
    path("memorial/", sailors.remember, name="remember"),
]

card = [
    path("dice/", rolls.amend_throw, name="amend_throw"),
    path("retype/", rolls.retype, name="retype"),
    path("question/", rolls.ask_question, name="ask_question"),
    path("truth/", rolls.give_answer, name="give_answer"),
    path("withdraw/", rolls.withdraw_call, name="withdraw_call"),
    path("weigh/", rolls.weigh_cost, name="weigh_cost"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("crew/", sailors.sign_on, name="sign_on"),
    path("crew/<uid:scholar>/", include(sailor)),
    path("cards/<uid:card>/", include(card)),
    path("ties/<uid:uid>/", sailors.change_tie, name="change_tie"),
    path("call/", rolls.call_for_roll, name="call_for_roll"),
    path("cost/", rolls.name_cost, name="name_cost"),
    path("rules/chances/", rolls.salt_odds, name="salt_odds"),
]

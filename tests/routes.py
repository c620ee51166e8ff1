"""Walks the URL table, so that a new route is tested without anyone remembering to."""

from django.urls import URLResolver, get_resolver

from campaigns.actions import seating
from rules.actions import talk
from rules.engine.dice import ScriptedDice, TypedDice
from rules.models import Card, Rival
from sheets.actions import asking, editing, rolling
from sheets.choices import Choices
from tests.cast import UserFactory

SECRET = "zqxsecret"
# What any player may do in their own name. Every other route must refuse them Corvin's things.
OWN_BUSINESS = {"say", "free_dice", "x_card", "new_scholar"}


def routes(patterns=None, prefix="", namespace=""):
    """Yield each route's namespace, name and pattern."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, pattern, each.namespace or namespace)
        else:
            yield namespace, each.name, pattern


def campaign_routes():
    return {name: pattern for _, name, pattern in routes() if pattern.startswith("c/")}


def requests_about_corvin(cast):
    """For each route, a path and a body that would work for the Dean. Some secrets are planted."""
    dean, oli = cast.dean, cast.other_player
    secret = talk.roll_dice(dean, "d1000", ScriptedDice(777), purpose=SECRET, secret=True)
    whisper = talk.whisper(oli, SECRET)
    asked = asking.ask_for_test(dean, [cast.corvin])
    editing.rewrite(dean, cast.corvin, "notes", f"{SECRET} one", seen="")
    editing.rewrite(oli, cast.corvin, "notes", f"{SECRET} two", seen="")
    triumph = cast.corvin_rolls(10, 1)
    failure = rolling.roll_test(oli, cast.corvin, Choices(), TypedDice(3))
    advantage = asking.ask_for_advantage(cast.player, cast.margot, cast.corvin)
    knock = seating.knock(oli, UserFactory())
    rival = Rival.objects.get(table=cast.table)

    cards = {
        "effect": triumph,
        "grant": advantage,
        "decline": advantage,
        "hear": whisper,
        "close_ask": asked,
    }
    cards |= dict.fromkeys(("card", "peek", "reveal"), secret)
    uids = {"rival": rival.uid, "answer_knock": knock.uid}
    uids |= dict.fromkeys(("skill", "remove_trait"), cast.duelling)
    body = {
        **{"name": "Mallory", "text": "Words", "to": oli.uid, "expression": "d6", "amount": 2},
        **{"source": "Luck", "track": "stress", "value": 3, "effect": "Aegis", "ruling": ""},
        **{"row": cast.corvin, "field": "concept", "revision": failure.position, "die": 8},
        **{"switch": "helpers", "answer": "any", "co_dean": "on", "approve": "on"},
        **{"seat": cast.player.uid, "background": "on", "page": "table", "since": 0},
    }
    extra = {
        "correct": {"die": "d10-d10-1", "typed": "on", "faces": 9},
        "free_dice": {"die": ""},
    }
    requests = {}
    for name, pattern in campaign_routes().items():
        values = {
            "<uid:table>": cast.table.uid,
            "<uid:scholar>": cast.corvin,
            "<uid:other>": cast.margot,
            "<uid:card>": cards.get(name, failure).uid,
            "<uid:uid>": uids.get(name, oli.uid),
            "<int:before>": str(Card.objects.latest("pk").position + 1),
        }
        for placeholder, value in values.items():
            pattern = pattern.replace(placeholder, value)
        assert "<" not in pattern, f"Teach tests/routes.py how to fill {pattern}"
        requests[name] = (f"/{pattern}", body | extra.get(name, {}))
    return requests

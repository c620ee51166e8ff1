"""Fills a Table of each game with long names in many scripts, for the layout tests."""

import random

from campaigns.actions import chronicle, content, founding, inquiries, searching, sessions, writing
from campaigns.models import Page
from rules.actions import talk
from rules.engine.dice import ScriptedDice
from rules.engine.figures import Figures
from rules.engine.inquiries import Kind
from sheets.actions import asking, debts, encounters, ink, making
from sheets.choices import Choices
from sheets.salt.actions import calls, ties
from tests.cast import Cast, browser_of
from tests.ship import Ship

LONG = "Wilhelmina Featherstonehaugh-Cholmondeley of the Lower Fens"
UNBROKEN = "Donaudampfschifffahrtsgesellschaftskapitänswitwenrente"
ARABIC, HEBREW = "ليلى بنت عبد الرحمن", "מרים בת־אברהם"
OTHERS = (ARABIC, HEBREW, "Анастасия Преображенская", "雪乃 小早川", "अनन्या कृष्णमूर्ति", "Jo")
TREE = "".join(
    f"Branch of {root}\n"
    + "".join(
        f"  {root} {leaf}\n    Greater {root} {leaf}\n" for leaf in ("Whispering", "Transcendence")
    )
    for root in ("Sight", "Dread", "Memory")
)


def _lengthen(cast, one, other, names):
    founding.rename_campaign(cast.dean, f"The {UNBROKEN}")
    writing.rewrite(cast.dean, one, "name", LONG, seen=names[0])
    writing.rewrite(cast.dean, other, "name", UNBROKEN, seen=names[1])
    sessions.start(cast.dean)
    talk.say(cast.other_player, UNBROKEN * 2)
    return chronicle.jot(cast.player, Page.Kind.PERSON, UNBROKEN).uid


def _keys(cast, page, trays, deans_trays):
    return {
        "home": cast.url("door"),
        "tv": f"/tv/{cast.campaign.screen_key}/",
        "dean": browser_of(cast.dean).session.session_key,
        "player": browser_of(cast.player).session.session_key,
        "trays": {
            "player": [cast.url("page", page), cast.url("all_bonds"), *trays],
            "dean": [cast.url("seats"), *deans_trays],
        },
    }


def college():
    """Eight Scholars against twelve Foes, and a tree that is too wide to draw."""
    cast = Cast()
    dean, margot = cast.dean, cast.margot
    page = _lengthen(cast, margot, cast.corvin, ("Margot", "Corvin"))
    content.paste_outline(dean, "occultist-tree", TREE, replace=True, together=False)
    cast.choose("class", "occultist")
    for key in ("branch-of-memory", "memory-transcendence"):
        ink.take_pigmentation(dean, margot, key, ruling=True)
    others = [
        making.surprise_scholar(cast.seat(name), random.Random(seed), name).uid
        for seed, name in enumerate(OTHERS)
    ]
    for other in (cast.corvin, *others[:3]):
        debts.record_debt(dean, margot, other, "A loan", owes=True)
    mystery = inquiries.open_inquiry(dean, Kind.MYSTERY, UNBROKEN, LONG)
    dice = ScriptedDice(6, house=ScriptedDice(50))
    search = searching.search(cast.player, mystery.slots.all()[1].uid, margot, Choices(), dice)
    foes = [
        foe.uid
        for name in (UNBROKEN, "غول", "The Very Reverend Sub-Warden of the Ossuary", "Ink Hound")
        for foe in encounters.add_foes(dean, name, 3, Figures())
    ]
    asking.ask_for_test(dean, [margot, *others[:2]], purpose=UNBROKEN)
    cast.hit(foes[3], others[0], 2)
    attack = cast.foe_attacks(foes[0], margot, 7)
    trays = [
        cast.url("roll", margot),
        cast.url("roll", margot) + "?attack=on",
        cast.url("card", attack.uid),
        cast.url("guess", search.uid),
        cast.url("new_debt", margot),
    ]
    return _keys(cast, page, trays, [cast.url("pass_time"), cast.url("foe_attacks", foes[0])])


def ship():
    """Eight sailors, one of whom is tied to all the rest."""
    ship = Ship()
    page = _lengthen(ship, ship.maren, ship.joss, ("Maren", "Joss"))
    others = [ship.sign_on(ship.seat(name), name, 3) for name in OTHERS]
    for other in (ship.joss, *others):
        ties.tie(ship.dean, ship.maren, other)
    call = calls.call_for_roll(ship.dean, [ship.maren, *others[:2]], purpose=UNBROKEN)
    calls.withdraw_call(ship.dean, call.uid, others[1])
    calls.withdraw_call(ship.dean, calls.call_for_roll(ship.dean, others[-1:]).uid, others[-1])
    calls.name_cost(ship.dean, others[0], UNBROKEN, LONG)
    ship.joss_helps(5)
    roll = ship.roll(4, 2, purpose=UNBROKEN)
    trays = [ship.url("throw", ship.maren), ship.url("card", roll.uid)]
    return _keys(ship, page, trays, [ship.url("call_for_roll")])

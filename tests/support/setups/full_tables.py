"""Fills a Table of each game with long names in many scripts, for the layout tests."""

import random

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.editor import actions as editor
from campaigns.home import actions as home
from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import searches
from campaigns.models import Page
from campaigns.sessions import actions as sessions
from campaigns.story.posts import actions as posts
from rules.engine.dice import ScriptedDice
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.inquiries import InquiryKind
from sheets.ink.debts import actions as debts
from sheets.ink.fights import encounters
from sheets.ink.making import actions as making
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.requests import actions as requests
from sheets.ink.rolling.choices import RollChoices
from sheets.salt.rolling import calls
from sheets.salt.sailors import ties
from tests.support.cast import Cast, client_for
from tests.support.salt_cast import Ship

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
    home.rename_campaign(cast.dean, f"The {UNBROKEN}")
    autosave.save_text(cast.dean, one, "name", LONG, seen=names[0])
    autosave.save_text(cast.dean, other, "name", UNBROKEN, seen=names[1])
    sessions.start_session(cast.dean)
    posts.say(cast.other_player, UNBROKEN * 2)
    return chronicle.get_or_create_page(cast.player, Page.Kind.PERSON, UNBROKEN).uid


def _keys(cast, page, trays, deans_trays):
    return {
        "home": cast.url("door"),
        "tv": f"/tv/{cast.campaign.screen_key}/",
        "dean": client_for(cast.dean).session.session_key,
        "player": client_for(cast.player).session.session_key,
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
    editor.paste_outline(dean, "occultist-tree", TREE, replace=True, together=False)
    cast.choose("class", "occultist")
    for key in ("branch-of-memory", "memory-transcendence"):
        pigmentations.take_pigmentation(dean, margot, key, ruling=True)
    others = [
        making.make_random_scholar(cast.seat(name), random.Random(seed), name).uid
        for seed, name in enumerate(OTHERS)
    ]
    for other in (cast.corvin, *others[:3]):
        debts.record_debt(dean, margot, other, "A loan", owes=True)
    mystery = inquiries.open_inquiry(dean, InquiryKind.MYSTERY, UNBROKEN, LONG)
    dice = ScriptedDice(6, house=ScriptedDice(50))
    search = searches.roll_search(
        cast.player, mystery.slots.all()[1].uid, margot, RollChoices(), dice
    )
    foes = [
        foe.uid
        for name in (UNBROKEN, "غول", "The Very Reverend Sub-Warden of the Ossuary", "Ink Hound")
        for foe in encounters.add_foes(dean, name, 3, Figures())
    ]
    requests.ask_for_test(dean, [margot, *others[:2]], purpose=UNBROKEN)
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
        ties.make_tie(ship.dean, ship.maren, other)
    call = calls.call_for_roll(ship.dean, [ship.maren, *others[:2]], purpose=UNBROKEN)
    calls.withdraw_call(ship.dean, call.uid, others[1])
    calls.withdraw_call(ship.dean, calls.call_for_roll(ship.dean, others[-1:]).uid, others[-1])
    calls.offer_cost(ship.dean, others[0], UNBROKEN, LONG)
    ship.joss_helps(5)
    roll = ship.roll(4, 2, purpose=UNBROKEN)
    trays = [ship.url("throw", ship.maren), ship.url("card", roll.uid)]
    return _keys(ship, page, trays, [ship.url("call_for_roll")])

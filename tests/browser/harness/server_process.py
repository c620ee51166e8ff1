"""Runs the real `bloodink serve`, and calls the set-up functions that tests name on stdin.

Nothing here can be reached over HTTP.
"""

import json
import re
import sys
import threading
import traceback
from unittest.mock import patch

from django.db import close_old_connections
from django.utils.module_loading import import_string

from bloodink_site.command import main
from bloodink_site.web import static_files


def new_table():
    from tests.support.cast import Cast, client_for

    cast = Cast()
    seats = {name: getattr(cast, name) for name in ("dean", "player", "other_player", "stranger")}
    return {
        "uid": cast.table.uid,
        "margot": cast.margot,
        "corvin": cast.corvin,
        "invite": f"/join/{cast.campaign.invite_key}/",
        "tv": f"/tv/{cast.campaign.screen_key}/",
        "sessions": {name: client_for(seat).session.session_key for name, seat in seats.items()},
    }


def new_ship():
    from tests.support.cast import client_for
    from tests.support.salt_cast import Ship

    ship = Ship()
    seats = {name: getattr(ship, name) for name in ("dean", "player", "other_player")}
    return {
        "uid": ship.table.uid,
        "tv": f"/tv/{ship.campaign.screen_key}/",
        "sessions": {name: client_for(seat).session.session_key for name, seat in seats.items()},
    }


def pages_to_print():
    """For each game, its Dean's session and the path of each kind of page."""
    from tests.support.cast import Cast, client_for
    from tests.support.salt_cast import Ship
    from tests.support.setups import full_sheets

    cast, ship = Cast(), Ship()
    full_sheets.overfill_margot(cast)
    full_sheets.change_every_house_rule(cast)
    full_sheets.overfill_maren(ship)
    return {
        each.table.game: {
            "session": client_for(each.dean).session.session_key,
            "blank": each.url("print_blank"),
            "rules": each.url("print_rules"),
            "overfull": each.url("print_sheet", uid),
        }
        for each, uid in ((cast, cast.margot), (ship, ship.maren))
    }


def revision(uid):
    from rules.models import Table

    return Table.objects.get(uid=uid).revision


def load_dice(*faces):
    from tests.support import dice

    dice.load(*faces)


def take_class(scholar, key):
    from sheets.ink.making import actions
    from sheets.models import Scholar

    actions.choose(Scholar.objects.get(uid=scholar).player, scholar, "class", key)


def teach(uid, abilities):
    from rules.models import Seat
    from sheets.models import Scholar
    from tests.support.cast import learn

    dean = Seat.objects.get(table__uid=uid, role="dean")
    for name, held in abilities.items():
        learn(dean, Scholar.objects.get(table=dean.table, name=name).uid, *held)


def add_foe(uid, name):
    from rules.engine.ink.combat.foe_figures import Figures
    from rules.models import Seat
    from sheets.ink.fights import encounters

    encounters.add_foes(Seat.objects.get(table__uid=uid, role="dean"), name, 1, Figures())


def open_mystery(uid):
    from campaigns.inquiries import actions
    from rules.engine.ink.inquiries import InquiryKind
    from rules.models import Seat

    dean = Seat.objects.get(table__uid=uid, role="dean")
    actions.open_inquiry(dean, InquiryKind.MYSTERY, "Who drowned the Provost?", "He is dead.")


def chatter(uid, count):
    from campaigns.story.posts import actions
    from rules.models import Seat

    dean = Seat.objects.get(table__uid=uid, role="dean")
    for number in range(count):
        actions.say(dean, f"Remark {number}.")


def table_with_every_route():
    from tests.support.cast import Cast, client_for
    from tests.support.routes import requests_about_corvin

    cast = Cast()
    # A Discord channel that never answers would raise the table's revision at any moment.
    with patch("tests.support.routes.set_webhook"):
        requests = requests_about_corvin(cast)
    return {
        "uid": cast.table.uid,
        "requests": requests,
        "player": client_for(cast.player).session.session_key,
        "stranger": client_for(cast.stranger).session.session_key,
    }


def direction(name):
    return import_string(f"tests.{name}") if "." in name else globals()[name]


def take_directions():
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        try:
            reply = {"result": direction(name)(*arguments)}
        except Exception:
            reply = {"error": traceback.format_exc()}
        close_old_connections()
        print(json.dumps(reply), flush=True)


def minify_and_mark_imports(script, minify=static_files.jsmin):
    """A page cannot see that a script is on its way, so each `import()` tells busy_marker.js."""
    return minify(re.sub(r'import\("[^"]+"\)', r"\g<0>.finally(window.startImport?.())", script))


if __name__ == "__main__":
    static_files.jsmin = minify_and_mark_imports
    threading.Thread(target=take_directions, daemon=True).start()
    main()

"""The view that shows the roll tray and rolls its test."""

from dataclasses import replace

from django.http import HttpRequest

from rules.engine.dice import TypedDice
from rules.engine.ink.rolls.spec import SpecialRoll
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import dice_for, read_form
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.belongings.prices import price_list
from sheets.ink.party import Party
from sheets.ink.rolling import actions
from sheets.ink.rolling.forms import TrayForm
from sheets.ink.rolling.help import help_targets
from sheets.ink.rolling.tray import tray_for_roll, with_matching_ask
from sheets.ink.rolling.tray_options import usable_abilities
from sheets.ink.table import allows_real_dice


@for_players
@tap("GET", "POST")
def roll_test(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "POST":
        choices, dice = read_form(TrayForm, request.POST).choices(), dice_for(request)
        if "as_asked" in request.POST:
            roller = Party(seat.table).played_by(seat, scholar)
            choices = with_matching_ask(roller, choices)
            is_allowed = allows_real_dice(seat.table)
            # Whoever typed their last dice will want to type these.
            if is_allowed and roller.own_dice and roller.is_held_by(seat) and not dice.typed:
                dice = TypedDice(house=dice)
        card = actions.roll_test(seat, scholar, choices, dice)
        return CLOSE_TRAY if card.sealed else card

    party = Party(seat.table)
    roller = party.played_by(seat, scholar)
    choices = read_form(TrayForm, request.GET).choices()
    opening = "tags_for" not in request.GET
    if opening and not (choices.has_own_purpose or "help" in request.GET):
        choices = with_matching_ask(roller, choices)
    if "help" in request.GET:
        targets = help_targets(seat, party, roller)
        if not targets:
            raise Refusal("There is no other Scholar to help yet.")
        choices = replace(choices, helps=targets[0].key)
    return tray(
        seat,
        "sheets/ink/rolling/roll.html",
        tray=tray_for_roll(seat, party, roller, choices),
        url=request.path,
        all_skills=not choices.skill or "all_skills" in request.GET,
        real_dice=allows_real_dice(seat.table),
        prices=price_list(seat.table) if choices.special_roll is SpecialRoll.MULE else (),
        helped=party.all_stats.get(choices.helps),
        spells=[Named(each.uid, each.name) for each in roller.spells],
        abilities=usable_abilities(roller) if seat.is_dean else (),
    )

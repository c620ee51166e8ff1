"""Views for the buttons on a test’s card, and the Dean’s Amend tray."""

from contextlib import suppress

from django.http import Http404, HttpRequest

from rules.engine.ink.character.tracks import CURSE_STRESS
from rules.log.stale_taps import StaleTap
from rules.models import Seat
from rules.web.forms import FacesForm, text_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import dice_for, form_data, read_field, read_form, visible_card
from rules.web.trays import tray
from sheets.ink.amending import actions
from sheets.ink.amending.forms import EffectForm, RollAnswerForm
from sheets.ink.amending.tray_merge import merge_amendment
from sheets.ink.log.cards import RollCard
from sheets.ink.party import Party
from sheets.ink.rolling.forms import TrayForm
from sheets.ink.rolling.planning import choices_of
from sheets.ink.rolling.tray import tray_for_amending
from sheets.ink.table import allows_real_dice, switches_at


@tap("GET", "POST")
def amend_test(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "POST":
        choices = read_form(TrayForm, request.POST).choices()
        return actions.amend_test(seat, card, choices, dice_for(request))
    test, party = _visible_test(seat, card), Party(seat.table)
    if test.spec.by_foe:
        return tray(seat, "sheets/ink/amending/amend_foe.html", url=request.path, test=test)
    found, choices = visible_card(seat, card), choices_of(party, test)
    if request.GET:
        sent = read_form(TrayForm, request.GET).choices()
        # If someone else changed the same chip, start again from the test as it now is.
        with suppress(StaleTap):
            choices = merge_amendment(seat, party, found, sent)
    return tray(
        seat,
        "sheets/ink/amending/amend.html",
        tray=tray_for_amending(seat, party, found, choices),
        url=request.path,
        test=test,
        all_skills=True,
    )


@for_players
@tap("GET", "POST")
def correct_face(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "POST":
        purpose = read_field(request.POST, "die", text_field(30, required=False))
        faces = read_form(FacesForm, request.POST).typed_faces()
        return actions.correct_face(seat, card, purpose, faces)
    test = _visible_test(seat, card)
    Party(seat.table).acted_for_by(seat, test.roll.scholar.key)
    throws = [die for die in test.roll.dice_in_play if die.typed or seat.is_dean]
    return tray(
        seat, "sheets/ink/amending/correct_die.html", url=request.path, throws=throws, card=card
    )


@for_players
@tap("POST")
def choose_effect(request: HttpRequest, seat: Seat, card: str) -> Reply:
    data = form_data(EffectForm, request.POST)
    chosen = actions.choose_effect(seat, card, data["effect"], data["replaces"])
    return None if "stay" in request.POST else chosen


@for_players
@tap("POST")
def answer_offer(request: HttpRequest, seat: Seat, card: str) -> Reply:
    data = form_data(RollAnswerForm, request.POST)
    return actions.answer(seat, card, data["answer"], data["name"])


@for_players
@tap("POST")
def spend_token(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return actions.spend_token(seat, card)


@for_players
@tap("GET", "POST")
def spend_serendipity(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "POST":
        return actions.spend_serendipity(seat, card, dice_for(request))
    test = _visible_test(seat, card)
    scholar = Party(seat.table).played_by(seat, test.roll.scholar.key)
    return tray(
        seat,
        "sheets/ink/amending/serendipity.html",
        test=test,
        left=scholar.serendipity,
        curse=CURSE_STRESS,
        uses_real_dice=test.roll.breakdown.typed and allows_real_dice(seat.table),
        is_curse_permanent=switches_at(seat.table).curse == "permanent",
    )


def _visible_test(seat: Seat, uid: str) -> RollCard:
    card = visible_card(seat, uid)
    if card.kind != RollCard.kind or card.sealed:
        raise Http404
    return RollCard.of(card) if seat.is_dean else RollCard.of(card).for_players()

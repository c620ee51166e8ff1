"""Views for searching an inquiry's slot: the Search test, hints and the guess."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from campaigns.games.interface import game_of
from campaigns.inquiries import display, searches
from campaigns.inquiries.forms import ActingScholarForm, GuessForm, HintForm, HowForm
from campaigns.inquiries.offers import is_chosen_by_scholar
from campaigns.inquiries.views import answer_tray
from campaigns.live.snapshot import TableSnapshot
from campaigns.models.inquiries import SearchAttempt, Slot
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.mark_stress import can_pay
from rules.engine.ink.inquiries import (
    HINTS,
    SECRET_DIE,
    Currency,
    FillMethod,
    Hint,
    NumberRange,
    SlotStatus,
    chance_to_find,
    count_covered,
    reach_of,
)
from rules.engine.odds import chance_above
from rules.engine.refusal import Refusal
from rules.log.cards import card_for
from rules.log.recording import server_dice
from rules.models import Seat, Table
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import dice_for, form_data, read_form
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.log.cards import RollCard
from sheets.ink.party import Party
from sheets.ink.rolling.choices import USUAL
from sheets.ink.rolling.forms import TrayForm
from sheets.ink.rolling.tray import tray_for_roll
from sheets.ink.table import allows_real_dice, switches_at


@for_players
@tap("GET")
def open_slot(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    """Open the Scholar's next step if there is only one, or else the slot's choices."""
    found, party = display.slot_in_play(seat.table, slot), Party(seat.table)
    scholar = form_data(ActingScholarForm, request.GET)["scholar"]
    owner, waits = found.inquiry.scholar, found.fill != SlotStatus.EMPTY and not found.text
    if waits and owner and owner.uid == scholar and is_chosen_by_scholar(found):
        return answer_tray(seat, slot)
    way, last = display.way_to_fill_slot(found, seat.table), display.latest_attempt(found, scholar)
    has_missed = display.must_wait(last, seat.table) or display.may_settle(last)
    if scholar and way is FillMethod.SEARCH and not has_missed:
        return _next_tray(seat, slot, scholar, QueryDict(f"skill={USUAL}"))
    if scholar:
        actors = [party.played_by(seat, scholar)]
    else:
        actors = [each for each in party if each.is_playable_by(seat)]
    plays_owner = owner and owner.is_playable_by(seat)
    attempts = [(each.stats, display.latest_attempt(found, each.uid)) for each in actors]
    return tray(
        seat,
        "campaigns/inquiries/slot.html",
        slot=display.slot_view(found, seat.table),
        board=display.board_of(found.inquiry, seat.table),
        free_ability=display.free_element_ability(found.inquiry) if plays_owner else "",
        actors=[
            {
                "scholar": stats,
                "attempt": attempt.uid if attempt else "",
                "waits": display.must_wait(attempt, seat.table),
                "settles": display.may_settle(attempt),
            }
            for stats, attempt in attempts
        ],
    )


@for_players
@tap("GET", "POST")
def roll_search(request: HttpRequest, seat: Seat, slot: str, scholar: str) -> Reply:
    if request.method == "POST":
        choices = read_form(TrayForm, request.POST).choices()
        searches.roll_search(
            seat, slot, scholar, choices, dice_for(request), form_data(HowForm, request.POST)["how"]
        )
    return _next_tray(seat, slot, scholar, request.GET)


@for_players
@tap("POST")
def buy_hint(request: HttpRequest, seat: Seat, slot: str, scholar: str) -> None:
    points, currency = read_form(HintForm, request.POST).chosen()
    searches.buy_hint(seat, slot, scholar, points, currency, server_dice())


@for_players
@tap("GET", "POST")
def lock_guess(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        return searches.lock_guess(seat, uid, form_data(GuessForm, request.POST)["guess"])
    attempt = SearchAttempt.objects.filter(table=seat.table, uid=uid).first()
    if attempt is None:
        raise Refusal("That search is no longer in play.")
    way = display.way_to_fill_slot(attempt.slot, seat.table)
    if attempt.guess or attempt.removed or way is not FillMethod.SEARCH:
        return CLOSE_TRAY
    return _next_tray(seat, attempt.slot.uid, attempt.scholar.uid, QueryDict(f"skill={USUAL}"))


@for_players
@tap("POST")
def accept_unverified(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    searches.accept_unverified(seat, uid)
    return CLOSE_TRAY


@tap("POST")
def waive_wait(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    searches.waive_wait(seat, uid)
    return CLOSE_TRAY


def _next_tray(seat: Seat, slot_uid: str, scholar_uid: str, query: QueryDict) -> str:
    """The Search tray or, once the test is rolled, the tray for the guess."""
    snapshot = TableSnapshot(seat.table_id)
    scholar = snapshot.load(Party).played_by(seat, scholar_uid)
    slot = display.slot_in_play(snapshot.table, slot_uid)
    attempt = display.latest_attempt(slot, scholar_uid)
    attempt = attempt if attempt and not attempt.guess else None
    context = _hint_context(snapshot.table, slot, attempt, scholar.stats)
    if attempt and attempt.test and (view := card_for(seat, attempt.test)):
        total, left = RollCard.of(attempt.test).roll.breakdown.total, attempt.left
        return tray(
            seat,
            "campaigns/inquiries/guess.html",
            **context,
            attempt=attempt.uid,
            card=view,
            buttons=game_of(seat.table).card_buttons(snapshot, seat, attempt.test, view),
            reach=reach_of(total),
            middle=(left.low + left.high) // 2,
            covers=" ".join(str(count_covered(n, total, left)) for n in range(1, SECRET_DIE + 1)),
        )
    choices = replace(read_form(TrayForm, query).choices(), search=True)
    owner, roll = slot.inquiry.scholar, tray_for_roll(seat, snapshot.load(Party), scholar, choices)
    return tray(
        seat,
        "campaigns/inquiries/search.html",
        **context,
        tray=roll,
        how=form_data(HowForm, query)["how"],
        chance=chance_to_find(partial(chance_above, roll.parts), context["left"]),
        url=reverse("campaigns:search", args=[seat.table.uid, slot_uid, scholar_uid]),
        all_skills=True,
        real_dice=allows_real_dice(snapshot.table),
        free_ability=display.free_element_ability(slot.inquiry) if owner == scholar else "",
    )


def _hint_context(
    table: Table, slot: Slot, attempt: SearchAttempt | None, searcher: CharacterStats
) -> dict[str, Any]:
    def price(hint: Hint, pay: Currency) -> tuple[str, str, bool]:
        is_affordable = can_pay(searcher, hint.cost(pay), switches_at(table))
        return f"{hint.points}-{pay}", hint.price(pay), is_affordable

    owed = attempt.parts_owed if attempt else 0
    return {
        "slot": display.slot_view(slot, table),
        "board": display.board_of(slot.inquiry, table),
        "searcher": searcher,
        "left": attempt.left if attempt else NumberRange(),
        "hint_price": attempt.hint_price if attempt else "",
        "parts_owed": owed,
        "begun": f"{attempt.hint}-{attempt.currency}" if attempt and owed else "",
        "hints": [(each.name, [price(each, pay) for pay in Currency]) for each in HINTS.values()],
    }

"""Views for searching an inquiry's slot: the Search test, hints and the guess."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from campaigns import board
from campaigns.actions import searching
from campaigns.actions.inquiry_offers import is_chosen
from campaigns.forms import AsForm, GuessForm, HintForm
from campaigns.gate import for_players
from campaigns.live.scene import Scene
from campaigns.models import Attempt, Slot
from campaigns.views.inquiries import answer_tray
from campaigns.views.reading import dice_for, read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.cards import card_for
from rules.engine.inquiries import HINTS, Currency, Fill, Hint, Span, Way, covered, reach_of
from rules.engine.marking import can_pay
from rules.engine.refusal import Refusal
from rules.engine.tracks import Standing
from rules.models import Seat
from rules.recording import server_dice
from sheets.cards import Tested
from sheets.choices import USUAL
from sheets.forms import TrayForm
from sheets.party import Party
from sheets.tray import tray_for_roll


@for_players
@tap("GET")
def slot(request: HttpRequest, seat: Seat, slot: str) -> Reply:
    """Open the Scholar's next step if there is only one, or else the slot's choices."""
    found, party = board.slot_in_play(seat.table, slot), Party(seat.table)
    scholar = read(AsForm, request.GET).cleaned_data["scholar"]
    owner, waits = found.inquiry.scholar, found.fill != Fill.EMPTY and not found.text
    if waits and owner and owner.uid == scholar and is_chosen(found):
        return answer_tray(seat, slot)
    way, last = board.way_of(found, seat.table), board.latest_attempt(found, scholar)
    has_missed = board.must_wait(last, seat.table) or board.may_settle(last)
    if scholar and way is Way.SEARCH and not has_missed:
        return _next_tray(seat, slot, scholar, QueryDict(f"skill={USUAL}"))
    actors = (
        [party.played_by(seat, scholar)]
        if scholar
        else [s for s in party if s.is_playable_by(seat)]
    )
    attempts = [(each.standing, board.latest_attempt(found, each.uid)) for each in actors]
    return tray(
        seat,
        "campaigns/inquiries/slot.html",
        slot=board.slot_seen(found, seat.table),
        board=board.board_of(found.inquiry, seat.table),
        weaver=board.weaver(found.inquiry) if owner and owner.is_playable_by(seat) else "",
        actors=[
            {
                "scholar": standing,
                "attempt": attempt.uid if attempt else "",
                "waits": board.must_wait(attempt, seat.table),
                "settles": board.may_settle(attempt),
            }
            for standing, attempt in attempts
        ],
    )


@for_players
@tap("GET", "POST")
def search(request: HttpRequest, seat: Seat, slot: str, scholar: str) -> Reply:
    if request.method == "POST":
        choices = read(TrayForm, request.POST).choices()
        searching.search(seat, slot, scholar, choices, dice_for(request))
    return _next_tray(seat, slot, scholar, request.GET)


@for_players
@tap("POST")
def hint(request: HttpRequest, seat: Seat, slot: str, scholar: str) -> Reply:
    searching.buy_hint(seat, slot, scholar, *read(HintForm, request.POST).chosen(), server_dice())
    return None


@for_players
@tap("GET", "POST")
def guess(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        return searching.lock_guess(seat, uid, read(GuessForm, request.POST).cleaned_data["guess"])
    attempt = Attempt.objects.filter(table=seat.table, uid=uid).first()
    if attempt is None:
        raise Refusal("That search is no longer in play.")
    if attempt.guess or attempt.removed or board.way_of(attempt.slot, seat.table) is not Way.SEARCH:
        return CLOSE_TRAY
    return _next_tray(seat, attempt.slot.uid, attempt.scholar.uid, QueryDict(f"skill={USUAL}"))


@for_players
@tap("POST")
def settle(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    searching.settle(seat, uid)
    return CLOSE_TRAY


@tap("POST")
def waive_wait(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    searching.waive_wait(seat, uid)
    return CLOSE_TRAY


def _next_tray(seat: Seat, slot_uid: str, scholar_uid: str, chips: QueryDict) -> str:
    """The Search tray or, once the test is rolled, the tray for the guess."""
    scene = Scene(seat.table_id)
    scholar = scene.party.played_by(seat, scholar_uid)
    slot = board.slot_in_play(scene.table, slot_uid)
    attempt = board.latest_attempt(slot, scholar_uid)
    attempt = attempt if attempt and not attempt.guess else None
    context = _hint_context(scene, slot, attempt, scholar.standing)
    if attempt and attempt.test and (view := card_for(seat, attempt.test)):
        total, left = Tested.of(attempt.test).roll.working.total, attempt.left
        return tray(
            seat,
            "campaigns/inquiries/guess.html",
            **context,
            attempt=attempt.uid,
            card=view,
            offers=scene.game.offers(scene, seat, attempt.test, view),
            reach=reach_of(total),
            middle=(left.low + left.high) // 2,
            covers=" ".join(str(covered(each, total, left)) for each in range(1, len(Span()) + 1)),
        )
    choices = replace(read(TrayForm, chips).choices(), search=True)
    owner = slot.inquiry.scholar
    return tray(
        seat,
        "campaigns/inquiries/search.html",
        **context,
        tray=tray_for_roll(seat, scene.party, scholar, choices),
        url=reverse("campaigns:search", args=[seat.table.uid, slot_uid, scholar_uid]),
        all_skills=True,
        real_dice=scene.table.switches.real_dice == "allowed",
        weaver=board.weaver(slot.inquiry) if owner == scholar else "",
    )


def _hint_context(
    scene: Scene, slot: Slot, attempt: Attempt | None, searcher: Standing
) -> dict[str, Any]:
    def price(hint: Hint, pay: Currency) -> tuple[str, str, bool]:
        is_affordable = can_pay(searcher, hint.cost(pay), scene.table.switches)
        return f"{hint.points}-{pay}", hint.price(pay), is_affordable

    owed = attempt.parts_owed if attempt else 0
    return {
        "slot": board.slot_seen(slot, scene.table),
        "board": board.board_of(slot.inquiry, scene.table),
        "searcher": searcher,
        "left": attempt.left if attempt else Span(),
        "hint_price": attempt.hint_price if attempt else "",
        "parts_owed": owed,
        "begun": f"{attempt.hint}-{attempt.currency}" if attempt and owed else "",
        "hints": [(each.name, [price(each, pay) for pay in Currency]) for each in HINTS.values()],
    }

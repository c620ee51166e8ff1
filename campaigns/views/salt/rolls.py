"""Views for Blood & Salt's rolls, BLOODSALT questions, and the GM's calls and costs."""

from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.live.scene import Scene
from campaigns.views.reading import dice_for, read, visible_card
from campaigns.views.replies import Reply, tap
from campaigns.views.salt.sailors import making_tray
from campaigns.views.trays import CLOSE_TRAY, card_tray, leaf, tray
from rules.cards import CardView, card_for
from rules.engine.refusal import Refusal
from rules.engine.salt import MOST_EXTRA, NUMBERS, QUESTIONS, Approach
from rules.models import Seat
from rules.recording import server_dice
from sheets.salt import forms, planning
from sheets.salt.actions import bloodsalt, calls, rolling
from sheets.salt.cards import Rolled
from sheets.salt.crew import Crew

DICE = {"approaches": tuple(Approach), "extras": range(MOST_EXTRA + 1)}
MOST_DICE_SHOWN = 5


@for_players
@tap("GET", "POST")
def throw(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "POST":
        form, occasion = read(forms.RollForm, request.POST), read(forms.OccasionForm, request.POST)
        purpose, dice = form.cleaned_data["purpose"], dice_for(request)
        return rolling.roll(
            seat, scholar, form.hand(), dice, purpose=purpose, **occasion.cleaned_data
        )
    asked, scene = read(forms.OccasionForm, request.GET).cleaned_data, Scene(seat.table_id)
    sailor = scene.crew.played_by(seat, scholar)
    open_calls = {offer.card.uid: offer for offer in planning.calls_on(sailor, scene.waiting)}
    if asked["call"] and asked["call"] not in open_calls:
        return f"{CLOSE_TRAY}<hx-notice>{rolling.NOT_WANTED}</hx-notice>"
    if not (plan := planning.plan_for(seat, scene.crew, sailor, open_calls.get(asked["call"]))):
        return making_tray(seat, scholar)
    # `helps` is set when the player comes back from the keypad during a Help roll.
    helping = "help" in request.GET or asked["helps"]
    others = [each.named for each in scene.crew if each != sailor] if helping else []
    return tray(seat, "sheets/salt/throw.html", plan=plan, others=others, helps=asked["helps"])


@tap("GET", "POST")
def amend_throw(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        return tray(seat, "sheets/salt/amend.html", card=_visible_roll(seat, card), **DICE)
    form = read(forms.AmendForm, request.POST)
    return rolling.amend(seat, card, form.hand(), server_dice(), form.cleaned_data["without"])


@for_players
@tap("GET", "POST")
def retype(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        return card_tray(Scene(seat.table_id), seat, visible_card(seat, card))
    return rolling.retype(seat, card, dice_for(request))


@for_players
@tap("GET", "POST")
def ask_question(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        view = _visible_roll(seat, card)
        return tray(seat, "sheets/salt/question.html", card=view, questions=QUESTIONS)
    if "let_go" in request.POST:
        bloodsalt.ask(seat, card, "")
        return CLOSE_TRAY
    return bloodsalt.ask(seat, card, **read(forms.QuestionForm, request.POST).cleaned_data)


@tap("GET", "POST")
def give_answer(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        return tray(seat, "sheets/salt/answer.html", card=_visible_roll(seat, card))
    if "aloud" in request.POST:
        bloodsalt.answer(seat, card, "")
    else:
        data = read(forms.AnswerForm, request.POST).cleaned_data
        bloodsalt.answer(seat, card, data["answer"], to=data["to"])
    return CLOSE_TRAY


@tap("GET", "POST")
def call_for_roll(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return _choose_sailor_tray(request, seat, "sheets/salt/call.html")
    calls.call_for_roll(seat, **read(forms.CallForm, request.POST).cleaned_data)
    return CLOSE_TRAY


@tap("POST")
def withdraw_call(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return calls.withdraw_call(seat, card, read(forms.WhoForm, request.POST).cleaned_data["who"])


@tap("GET", "POST")
def name_cost(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return _choose_sailor_tray(request, seat, "sheets/salt/cost.html")
    data = read(forms.CostForm, request.POST).cleaned_data
    calls.name_cost(seat, data["who"], data["cost"], data["action"])
    return CLOSE_TRAY


@for_players
@tap("POST")
def weigh_cost(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return calls.weigh_cost(seat, card, taken="go_ahead" in request.POST)


@for_players
@tap("GET")
def salt_odds(request: HttpRequest, seat: Seat) -> Reply:
    counts = range(1, MOST_DICE_SHOWN + 1)
    tables = [(n, [planning.odds_of(n, dice) for dice in counts]) for n in NUMBERS]
    return leaf(seat, "sheets/salt/odds.html", tables=tables)


def _choose_sailor_tray(request: HttpRequest, seat: Seat, template: str) -> str:
    crew = [each.named for each in Crew(seat.table)]
    who = crew[0].key if len(crew) == 1 else read(forms.WhoForm, request.GET).cleaned_data["who"]
    return tray(seat, template, crew=crew, who=who, **DICE)


def _visible_roll(seat: Seat, uid: str) -> CardView:
    view = card_for(seat, visible_card(seat, uid))
    if not (view and isinstance(view.state, Rolled)):
        raise Refusal("That cannot be done with this card.")
    return view

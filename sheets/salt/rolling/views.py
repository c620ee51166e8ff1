"""Views for Blood & Salt's rolls, BLOODSALT questions, and the GM's calls and costs."""

from django.http import HttpRequest

from rules.engine.refusal import Refusal
from rules.engine.salt import MAX_EXTRA, NUMBERS, QUESTIONS, Approach
from rules.log.cards import CardView, card_for
from rules.log.history import open_offers
from rules.log.recording import server_dice
from rules.models import Seat
from rules.web.forms import ListField, text_field, uid_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, notice_of, tap
from rules.web.requests import dice_for, form_data, read_field, read_form, visible_card
from rules.web.trays import CLOSE_TRAY, panel, tray
from sheets.models.salt import QUESTION_LENGTH
from sheets.salt.cards import SaltRollCard
from sheets.salt.crew import Crew
from sheets.salt.rolling import actions, bloodsalt, calls, forms, planning
from sheets.salt.sailors.views import creation_tray

DICE_CHOICES = {"approaches": tuple(Approach), "extras": range(MAX_EXTRA + 1)}
MAX_DICE_SHOWN = 5


@for_players
@tap("GET", "POST")
def roll_dice(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "POST":
        form = read_form(forms.SaltRollForm, request.POST)
        help_or_call = form_data(forms.HelpOrCallForm, request.POST)
        purpose, dice = form.cleaned_data["purpose"], dice_for(request)
        return actions.roll(seat, scholar, form.pool(), dice, purpose=purpose, **help_or_call)
    asked, crew = form_data(forms.HelpOrCallForm, request.GET), Crew(seat.table)
    sailor = crew.played_by(seat, scholar)
    offers = planning.calls_on(sailor, open_offers(seat.table_id))
    open_calls = {offer.card.uid: offer for offer in offers}
    if asked["call"] and asked["call"] not in open_calls:
        return CLOSE_TRAY + notice_of(actions.NOT_WANTED)
    if not (plan := planning.plan_for(seat, crew, sailor, open_calls.get(asked["call"]))):
        return creation_tray(seat, scholar)
    # `helps` is set when the player comes back from the keypad during a Help roll.
    helping = "help" in request.GET or asked["helps"]
    others = [each.named for each in crew if each != sailor] if helping else []
    template = "sheets/salt/rolling/roll_tray.html"
    return tray(seat, template, plan=plan, others=others, helps=asked["helps"])


@tap("GET", "POST")
def amend_roll(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        view = _visible_roll(seat, card)
        return tray(seat, "sheets/salt/rolling/amend.html", card=view, **DICE_CHOICES)
    pool = read_form(forms.SaltRollForm, request.POST).pool()
    without = read_field(request.POST, "without", ListField(uid_field()))
    return actions.amend(seat, card, pool, server_dice(), without)


@for_players
@tap("GET", "POST")
def retype_faces(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        return visible_card(seat, card)
    return actions.retype(seat, card, dice_for(request))


@for_players
@tap("GET", "POST")
def ask_question(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        view = _visible_roll(seat, card)
        return tray(seat, "sheets/salt/rolling/question.html", card=view, questions=QUESTIONS)
    if "let_go" in request.POST:
        bloodsalt.ask(seat, card, "")
        return CLOSE_TRAY
    question = read_field(request.POST, "question", text_field(QUESTION_LENGTH))
    return bloodsalt.ask(seat, card, question)


@tap("GET", "POST")
def give_answer(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "GET":
        return tray(seat, "sheets/salt/rolling/answer.html", card=_visible_roll(seat, card))
    if "aloud" in request.POST:
        bloodsalt.answer(seat, card, "")
    else:
        data = form_data(forms.BloodsaltAnswerForm, request.POST)
        bloodsalt.answer(seat, card, data["answer"], to=data["to"])
    return CLOSE_TRAY


@tap("GET", "POST")
def call_for_roll(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return _choose_sailor_tray(request, seat, "sheets/salt/rolling/call.html")
    calls.call_for_roll(seat, **form_data(forms.CallForm, request.POST))
    return CLOSE_TRAY


@tap("POST")
def withdraw_call(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return calls.withdraw_call(seat, card, read_field(request.POST, "who", uid_field()))


@tap("GET", "POST")
def name_cost(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return _choose_sailor_tray(request, seat, "sheets/salt/rolling/cost.html")
    data = form_data(forms.CostForm, request.POST)
    calls.offer_cost(seat, data["who"], data["cost"], data["action"])
    return CLOSE_TRAY


@for_players
@tap("POST")
def accept_or_refuse_cost(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return calls.decide_cost(seat, card, taken="go_ahead" in request.POST)


@for_players
@tap("GET")
def salt_odds(request: HttpRequest, seat: Seat) -> Reply:
    counts = range(1, MAX_DICE_SHOWN + 1)
    tables = [(n, [planning.odds_of(n, dice) for dice in counts]) for n in NUMBERS]
    return panel(seat, "sheets/salt/rolling/odds.html", tables=tables)


def _choose_sailor_tray(request: HttpRequest, seat: Seat, template: str) -> str:
    crew = [each.named for each in Crew(seat.table)]
    who = crew[0].key if len(crew) == 1 else read_field(request.GET, "who", uid_field())
    return tray(seat, template, crew=crew, who=who, **DICE_CHOICES)


def _visible_roll(seat: Seat, uid: str) -> CardView:
    view = card_for(seat, visible_card(seat, uid))
    if not (view and isinstance(view.state, SaltRollCard)):
        raise Refusal("That cannot be done with this card.")
    return view

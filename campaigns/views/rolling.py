"""Views for rolling and amending a test, for the buttons on its card, and for asking for one."""

from contextlib import suppress
from dataclasses import replace

from django.http import Http404, HttpRequest

from campaigns.gate import for_players
from campaigns.views.reading import dice_for, read, visible_card
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.engine.claims import Tag, Trial
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.engine.tracks import CURSE_STRESS
from rules.forms import FacesForm
from rules.models import Seat
from rules.seen import StaleTap
from sheets import tray as trays
from sheets.actions import amending, asking, rolling
from sheets.amend_tray import merged
from sheets.cards import Tested
from sheets.chips import usable_abilities
from sheets.forms import AnswerForm, AskForm, CorrectionForm, EffectForm, TrayForm
from sheets.models import Skill
from sheets.party import Party, price_list
from sheets.planning import choices_of


@for_players
@tap("GET", "POST")
def roll(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "POST":
        choices = read(TrayForm, request.POST).choices()
        card = rolling.roll_test(seat, scholar, choices, dice_for(request))
        return CLOSE_TRAY if card.sealed else card

    party = Party(seat.table)
    roller = party.played_by(seat, scholar)
    choices = read(TrayForm, request.GET).choices()
    opening = "tags_for" not in request.GET
    if opening and not (choices.has_own_purpose or "help" in request.GET):
        choices = trays.prepared(roller, choices)
    if "help" in request.GET:
        targets = trays.help_targets(seat, party, roller)
        if not targets:
            raise Refusal("There is no other Scholar to help yet.")
        choices = replace(choices, helps=targets[0].key)
    return tray(
        seat,
        "sheets/trays/roll.html",
        tray=trays.tray_for_roll(seat, party, roller, choices),
        url=request.path,
        all_skills=not choices.skill or "all_skills" in request.GET,
        real_dice=seat.table.switches.real_dice == "allowed",
        prices=price_list(seat.table) if choices.trial is Trial.MULE else (),
        helped=party.standings.get(choices.helps),
        spells=[Named(each.uid, each.name) for each in roller.spells],
        abilities=usable_abilities(roller) if seat.is_dean else (),
    )


@tap("GET", "POST")
def amend(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "POST":
        choices = read(TrayForm, request.POST).choices()
        return amending.amend_test(seat, card, choices, dice_for(request))
    test, party = _visible_test(seat, card), Party(seat.table)
    if test.claim.by_foe:
        return tray(seat, "sheets/fight/amend_foe.html", url=request.path, test=test)
    found, choices = visible_card(seat, card), choices_of(party, test)
    if request.GET:
        # If someone else changed the same chip, start again from the test as it now is.
        with suppress(StaleTap):
            choices = merged(seat, party, found, read(TrayForm, request.GET).choices())
    return tray(
        seat,
        "sheets/trays/amend.html",
        tray=trays.tray_for_amending(seat, party, found, choices),
        url=request.path,
        test=test,
        all_skills=True,
    )


@for_players
@tap("GET", "POST")
def correct(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "POST":
        purpose = read(CorrectionForm, request.POST).cleaned_data["die"]
        faces = read(FacesForm, request.POST).typed_faces()
        return amending.correct_face(seat, card, purpose, faces)
    test = _visible_test(seat, card)
    Party(seat.table).acted_for_by(seat, test.roll.scholar.key)
    throws = [die for die in test.roll.dice_in_play if die.typed or seat.is_dean]
    return tray(seat, "sheets/trays/correct.html", url=request.path, throws=throws, card=card)


@for_players
@tap("POST")
def effect(request: HttpRequest, seat: Seat, card: str) -> Reply:
    data = read(EffectForm, request.POST).cleaned_data
    chosen = amending.choose_effect(seat, card, data["effect"], data["replaces"])
    return None if "stay" in request.POST else chosen


@for_players
@tap("POST")
def answer(request: HttpRequest, seat: Seat, card: str) -> Reply:
    data = read(AnswerForm, request.POST).cleaned_data
    return amending.answer(seat, card, data["answer"], data["name"])


@for_players
@tap("POST")
def spend_token(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return amending.spend_token(seat, card)


@for_players
@tap("GET", "POST")
def serendipity(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "POST":
        return amending.spend_serendipity(seat, card, dice_for(request))
    test = _visible_test(seat, card)
    scholar = Party(seat.table).played_by(seat, test.roll.scholar.key)
    return tray(
        seat,
        "sheets/trays/serendipity.html",
        test=test,
        left=scholar.serendipity,
        curse=CURSE_STRESS,
        types=test.roll.working.typed and seat.table.switches.real_dice == "allowed",
        for_good=seat.table.switches.curse == "permanent",
    )


@tap("GET", "POST")
def ask(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        data = read(AskForm, request.POST).cleaned_data
        asking.ask_for_test(
            seat,
            data["scholars"],
            purpose=data["purpose"],
            skill=data["skill"],
            penalty=data["penalty"] or 0,
            tags=tuple(data["tags"]),
        )
        return CLOSE_TRAY
    skills = Skill.objects.filter(table=seat.table, removed=False, scholar__removed=False)
    return tray(
        seat,
        "sheets/trays/ask.html",
        party=[scholar.named for scholar in Party(seat.table)],
        skills=sorted(set(skills.values_list("name", flat=True))),
        tags=dict.fromkeys(Tag, False),
    )


@for_players
@tap("POST")
def ask_advantage(request: HttpRequest, seat: Seat, scholar: str, other: str) -> Reply:
    asking.ask_for_advantage(seat, scholar, other)
    return None


@for_players
@tap("POST")
def give_advantage(request: HttpRequest, seat: Seat, scholar: str, other: str) -> Reply:
    asking.give_advantage(seat, scholar, other)
    return CLOSE_TRAY


@for_players
@tap("POST")
def grant(request: HttpRequest, seat: Seat, card: str, scholar: str) -> Reply:
    return asking.grant(seat, card, scholar)


@for_players
@tap("POST")
def decline(request: HttpRequest, seat: Seat, card: str, scholar: str) -> Reply:
    return asking.decline(seat, card, scholar)


@tap("POST")
def close_ask(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return asking.close_ask(seat, card)


def _visible_test(seat: Seat, uid: str) -> Tested:
    card = visible_card(seat, uid)
    if card.kind != Tested.kind or card.sealed:
        raise Http404
    return Tested.of(card) if seat.is_dean else Tested.of(card).for_players()

"""Views for changing a Scholar's sheet, by its player or by the Dean."""

from django import forms
from django.http import HttpRequest

from campaigns.actions.seating import members
from campaigns.gate import for_players
from campaigns.views.reading import own_trait, read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import CLOSE_TRAY, tray
from rules.engine.claims import Tag
from rules.engine.pool import SKILL_DICE
from rules.engine.tracks import SHOWN_TRACKS
from rules.forms import NameForm, uid_field
from rules.models import Seat
from sheets.actions import dealing, editing, numbers, scholars
from sheets.forms import BonusForm, DealForm, NumberForm, SkillForm
from sheets.models import Skill
from sheets.party import Party


class HandsForm(forms.Form):
    seat = uid_field()
    lend = forms.BooleanField(required=False)


@tap("POST")
def add_skill(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    editing.add_skill(seat, scholar, read(NameForm, request.POST).cleaned_data["name"])
    return None


@for_players
@tap("POST")
def add_flaw(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    editing.add_flaw(seat, scholar, read(NameForm, request.POST).cleaned_data["name"])
    return None


@for_players
@tap("GET", "POST")
def skill(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        data = read(SkillForm, request.POST).cleaned_data
        editing.change_skill(seat, uid, data["die"], tuple(data["tags"]))
        return None
    found = own_trait(seat, Skill, uid, "Skill")
    return tray(
        seat,
        "sheets/trays/skill.html",
        skill={"uid": found.uid, "name": found.name, "die": found.die},
        scholar=found.scholar.uid,
        dice=SKILL_DICE,
        tags={tag: tag in found.tags for tag in Tag},
    )


@for_players
@tap("POST")
def remove_trait(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    editing.remove_trait(seat, uid)
    return None if "stay" in request.POST else CLOSE_TRAY


@for_players
@tap("POST")
def number(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    numbers.set_number(seat, scholar, **read(NumberForm, request.POST).cleaned_data)
    return None


@tap("GET", "POST")
def deal(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if request.method == "GET":
        party = Party(seat.table)
        standing = party.character(scholar).standing
        foes = [foe.named for foe in party.foes]
        return tray(
            seat,
            "sheets/trays/deal.html",
            scholar=standing,
            amounts=range(1, 11),
            sources=dict.fromkeys(each.name for each in (*standing.tally, *foes)),
            others=[each for each in (*(one.named for one in party), *foes) if each.key != scholar],
        )
    data = read(DealForm, request.POST).cleaned_data
    amount, source, eldritch, also = (data[key] for key in ("amount", "source", "eldritch", "also"))
    if amount < 0:
        dealing.clear_stress(seat, scholar, -amount, source, also=also)
    elif stain := data["stain"]:
        dealing.deal_stain(seat, scholar, stain, amount, source, eldritch=eldritch, also=also)
    else:
        dealing.deal_stress(seat, scholar, amount, source, eldritch=eldritch, also=also)
    return CLOSE_TRAY


@tap("GET")
def manage(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    found = Party(seat.table).scholar(scholar)
    seats = list(members(seat.table).values("pk", "uid", "name"))
    return tray(
        seat,
        "sheets/trays/manage.html",
        scholar=found.standing,
        numbers=[(key, track.label, getattr(found, key)) for key, track in SHOWN_TRACKS.items()],
        seats=seats,
        claimable=found.claimable,
        draft=found.draft,
        player=next((each for each in seats if each["pk"] == found.player_id), None),
        borrower=next((each for each in seats if each["pk"] == found.borrower_id), None),
    )


@for_players
@tap("POST")
def bank(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    if key := request.POST.get("drop"):
        numbers.drop_bonus(seat, scholar, key)
    elif "aegis" in request.POST:
        numbers.give_aegis(seat, scholar)
    else:
        numbers.bank_bonus(seat, scholar, **read(BonusForm, request.POST).cleaned_data)
    return None


@tap("POST")
def hands(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    data = read(HandsForm, request.POST).cleaned_data
    act = scholars.lend_scholar if data["lend"] else scholars.hand_over_scholar
    act(seat, scholar, data["seat"])
    return None


@tap("POST")
def remove_scholar(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    scholars.remove_scholar(seat, scholar)
    return CLOSE_TRAY

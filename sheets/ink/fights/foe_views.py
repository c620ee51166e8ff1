"""Views for the Dean's Foes, the bestiary and staged encounters."""

from collections.abc import Iterable

from django.http import HttpRequest

from rules.engine.dice import TIERS
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.refusal import Refusal, first_or_refuse
from rules.models import Seat
from rules.packs.ink.loading import pack_of
from rules.web.forms import NameForm
from rules.web.replies import Reply, notice_of, tap
from rules.web.requests import form_data, read_form
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.fights import bestiary, encounters, foes
from sheets.ink.fights.forms import FoeForm, TakeOutForm
from sheets.ink.forms import TrackValueForm
from sheets.models import Foe
from sheets.people import hooks


@tap("GET", "POST")
def add_foes(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        staged = {each.uid: each for each in bestiary.staged_encounters(seat.table)}
        peek = "peek" in request.GET
        covered = [] if peek or seat.sees_sealed else hooks.person_pages(seat, True)
        return tray(
            seat,
            "sheets/ink/fights/add_foes.html",
            bestiary=bestiary.bestiary_entries(seat.table),
            staged=staged.get(request.GET.get("to", "")),
            people=hooks.person_pages(seat, peek),
            hidden_count=sum(each.hidden for each in covered),
            peek=peek,
            pack=pack_of(seat.table).label,
            dice=TIERS,
        )
    form = read_form(FoeForm, request.POST)
    name, staged_in = form.cleaned_data["name"], form.cleaned_data["staged_in"]
    if page := form.cleaned_data["person"]:
        name = bestiary.person_page(seat, page).title
        figures = bestiary.usual_figures(seat, name)
    elif like := form.cleaned_data["like"]:
        if not (known := bestiary.find_in_bestiary(seat.table, like)):
            raise Refusal(f"{like} is no longer in the bestiary.")
        figures = known.figures
    else:
        figures = form.figures(bestiary.usual_figures(seat, name))
    if "keep" in request.POST:
        bestiary.save_to_bestiary(seat, name, figures)
        return None
    count, disguise = form.cleaned_data["count"] or 1, form.cleaned_data["disguise"]
    encounters.add_foes(seat, name, count, figures, staged_in=staged_in, disguise=disguise)
    return _staged_tray(seat) if staged_in else CLOSE_TRAY


@tap("GET", "POST")
def person_figures(request: HttpRequest, seat: Seat, page: str) -> Reply:
    if request.method == "POST":
        bestiary.set_person_figures(seat, page, read_form(FoeForm, request.POST).figures(Figures()))
        return CLOSE_TRAY
    found = bestiary.person_page(seat, page)
    figures = bestiary.usual_figures(seat, found.title)
    return tray(
        seat, "sheets/ink/fights/person_figures.html", page=found, figures=figures, dice=TIERS
    )


@tap("POST")
def remove_from_bestiary(request: HttpRequest, seat: Seat, uid: str) -> None:
    bestiary.remove_from_bestiary(seat, uid)


@tap("GET", "POST")
def stage_encounter(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        encounters.stage_encounter(seat, form_data(NameForm, request.POST)["name"])
    return _staged_tray(seat)


@tap("POST")
def reveal_encounter(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    encounters.reveal_encounter(seat, uid)
    return CLOSE_TRAY


@tap("POST")
def discard_encounter(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    encounters.discard_encounter(seat, uid)
    return _staged_tray(seat)


@tap("GET", "POST")
def edit_foe(request: HttpRequest, seat: Seat, foe: str) -> Reply:
    found = get_foe(seat, foe)
    if request.method == "GET":
        return tray(
            seat,
            "sheets/ink/fights/foe.html",
            foe=found.stats,
            about=found.about,
            met=found.person.uid if found.person else "",
            dice=TIERS,
        )
    form = read_form(FoeForm, request.POST)
    name, figures = form.cleaned_data["name"], form.figures(Figures())
    if "keep" in request.POST:
        kept = foes.without_number(found, name)
        bestiary.save_to_bestiary(seat, kept, figures, found.about)
        if (name, figures) != (found.name, found.figures):
            advice = f"To change {found.name} too, tap Change it."
            return notice_of(f"{kept} is in the bestiary. {advice}")
    else:
        foes.change_foe(seat, foe, name, figures)
    return CLOSE_TRAY if found.person_id else _staged_tray(seat)


@tap("POST")
def set_foe_track(request: HttpRequest, seat: Seat, foe: str) -> None:
    data = form_data(TrackValueForm, request.POST)
    foes.set_foe_track(seat, foe, data["track"], data["value"], data["seen"])


@tap("POST")
def show_figures(request: HttpRequest, seat: Seat, foe: str) -> None:
    foes.show_figures(seat, foe, shown="hide" not in request.POST)


@tap("POST")
def take_out(request: HttpRequest, seat: Seat, who: str) -> Reply:
    foes.take_out(seat, who, form_data(TakeOutForm, request.POST)["how"])
    return CLOSE_TRAY


@tap("POST")
def remove_foe(request: HttpRequest, seat: Seat, foe: str) -> Reply:
    met = get_foe(seat, foe).person_id
    foes.remove_foe(seat, foe)
    return CLOSE_TRAY if met else _staged_tray(seat)


def get_foe(seat: Seat, uid: str) -> Foe:
    matches: Iterable[Foe] = Foe.objects.filter(table=seat.table, uid=uid, removed=False)
    return first_or_refuse(matches, "That Foe is no longer in play.")


def _staged_tray(seat: Seat) -> str:
    staged = bestiary.staged_encounters(seat.table)
    return tray(seat, "sheets/ink/fights/staged.html", staged=staged)

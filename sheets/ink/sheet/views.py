"""Views for editing a sheet, and the history of its tracks."""

from django.http import HttpRequest

from rules.engine.ink.character.tracks import SHOWN_TRACKS
from rules.engine.ink.rolls.dice_pool import SKILL_DICE
from rules.engine.ink.rolls.spec import Tag
from rules.log.history import history_of
from rules.models import Seat
from rules.web.forms import NameForm, choice_field
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data, read_field
from rules.web.trays import CLOSE_TRAY, how_long_ago, tray
from sheets.ink.debts.queries import debts_at
from sheets.ink.forms import TrackValueForm
from sheets.ink.party import Party, playable_trait
from sheets.ink.sheet import actions, tracks
from sheets.ink.sheet.display import debt_lines
from sheets.ink.sheet.forms import BonusForm, SkillForm
from sheets.models import Skill


@tap("POST")
def add_skill(request: HttpRequest, seat: Seat, scholar: str) -> None:
    actions.add_skill(seat, scholar, form_data(NameForm, request.POST)["name"])


@for_players
@tap("POST")
def add_flaw(request: HttpRequest, seat: Seat, scholar: str) -> None:
    actions.add_flaw(seat, scholar, form_data(NameForm, request.POST)["name"])


@for_players
@tap("POST")
def add_item(request: HttpRequest, seat: Seat, scholar: str) -> None:
    actions.add_item(seat, scholar, form_data(NameForm, request.POST)["name"])


@for_players
@tap("GET", "POST")
def edit_skill(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    if request.method == "POST":
        data = form_data(SkillForm, request.POST)
        actions.change_skill(seat, uid, data["die"], tuple(data["tags"]))
        return None
    found = playable_trait(seat, Skill, uid, "Skill")
    return tray(
        seat,
        "sheets/ink/sheet/skill.html",
        skill={"uid": found.uid, "name": found.name, "die": found.die},
        scholar=found.scholar.uid,
        dice=SKILL_DICE,
        tags={tag: tag in found.tags for tag in Tag},
    )


@for_players
@tap("POST")
def remove_trait(request: HttpRequest, seat: Seat, uid: str) -> Reply:
    actions.remove_trait(seat, uid)
    return None if "stay" in request.POST else CLOSE_TRAY


@for_players
@tap("POST")
def set_track(request: HttpRequest, seat: Seat, scholar: str) -> None:
    tracks.set_track(seat, scholar, **form_data(TrackValueForm, request.POST))


@tap("GET")
def manage_scholar(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    found = Party(seat.table).scholar(scholar)
    seats = list(seat.table.members().values("pk", "uid", "name"))
    return tray(
        seat,
        "sheets/ink/sheet/manage.html",
        scholar=found.stats,
        numbers=[(key, track.label, getattr(found, key)) for key, track in SHOWN_TRACKS.items()],
        skills=[(each.name, each.die) for each in found.skills],
        flaws=[each.name for each in found.flaws],
        debts=debt_lines(seat, found, debts_at(seat.table), []),
        seats=seats,
        claimable=found.claimable,
        draft=found.draft,
        player=next((each for each in seats if each["pk"] == found.player_id), None),
        borrower=next((each for each in seats if each["pk"] == found.borrower_id), None),
    )


@for_players
@tap("POST")
def bank_bonus(request: HttpRequest, seat: Seat, scholar: str) -> None:
    if key := request.POST.get("drop"):
        tracks.drop_bonus(seat, scholar, key)
    elif "aegis" in request.POST:
        tracks.give_aegis(seat, scholar)
    else:
        tracks.bank_bonus(seat, scholar, **form_data(BonusForm, request.POST))


@for_players
@tap("GET")
def show_track_history(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    found = Party(seat.table).played_by(seat, scholar)
    track = read_field(request.GET, "track", choice_field(SHOWN_TRACKS, required=False)) or "stress"
    return tray(
        seat,
        "sheets/ink/sheet/track_history.html",
        scholar=found.named,
        track=track,
        tracks=[(key, each.label, getattr(found, key)) for key, each in SHOWN_TRACKS.items()],
        changes=[
            {
                "before": change.before,
                "after": change.after,
                "why": change.entry.summary,
                "by": change.entry.seat.name if change.entry.seat else "",
                "when": how_long_ago(change.entry.at),
            }
            for change in history_of(found, track)
        ],
    )

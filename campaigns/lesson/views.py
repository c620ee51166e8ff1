"""Views for starting the lesson, playing it and leaving it."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.access import entry_limits
from campaigns.access.guests import as_user_or_new_guest
from campaigns.home.actions import delete_as_its_dean
from campaigns.home.campaign_list import seats_of
from campaigns.lesson import actions, leaving
from campaigns.lesson.forms import GoOnForm, StartForm
from campaigns.lesson.script import script
from campaigns.lesson.starting import give_lesson, lesson_of, new_lesson
from campaigns.models.lesson import Lesson
from rules.db.transactions import write_transaction
from rules.engine.refusal import Refusal
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import go_to


@require_http_methods(["GET", "POST"])
def learn_to_play(request: HttpRequest) -> HttpResponse:
    """Whoever has a seat anywhere may learn, even where they could not start a campaign."""
    seats = seats_of(request)
    if not (seats or entry_limits.may_create_campaign(request)):
        return entry_limits.refuse_new_campaign(request)
    came_from = next((s.table.uid for s in seats if s.table.uid == request.GET.get("from")), "")
    if lesson := lesson_of(request.user.pk):
        return _open(lesson, came_from)
    form = StartForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        entry_limits.count_by_address(request, entry_limits.NEW_CAMPAIGN_LIMIT)
        key = form.cleaned_data["ready_made"]
        name = form.cleaned_data["name"] or script().ready_made(key).name
        try:
            with new_lesson(key, name) as new:
                lesson = as_user_or_new_guest(request, name, partial(give_lesson, new))
            return _open(lesson, came_from)
        except Refusal as refusal:
            form.add_error("name", refusal.reason)
    chosen = form["ready_made"].value() or script().scholars[0].key
    context = {"form": form, "scholars": script().scholars, "chosen": chosen}
    return render(request, "campaigns/lesson/start.html", context)


def _open(lesson: Lesson, came_from: str) -> HttpResponse:
    if came_from:
        with write_transaction():
            Lesson.objects.filter(pk=lesson.pk).update(came_from=came_from)
    return redirect("campaigns:play", lesson.table.uid, lesson.scholar)


@for_players
@tap("POST")
def go_on(request: HttpRequest, seat: Seat) -> None:
    data = form_data(GoOnForm, request.POST)
    actions.go_on(seat, data["beat"], data["choice"] or 0)


@for_players
@tap("POST")
def resume(request: HttpRequest, seat: Seat) -> Reply:
    scholar = actions.resume(seat)
    return go_to(seat, "campaigns:play", scholar, "") if "away" in request.POST else None


@for_players
@require_http_methods(["GET", "POST"])
def leave(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The page after the lesson, or after skipping it. A POST discards it, to begin again."""
    lesson = get_object_or_404(Lesson.objects.select_related("table"), table=seat.table)
    if request.method == "POST":
        delete_as_its_dean(seat.table.campaign)
        query = {"from": lesson.came_from} if lesson.came_from else None
        return redirect(reverse("learn", query=query))
    name = leaving.scholar_of(lesson).name
    seats = [
        each
        for each in seats_of(request)
        if each.table.game == seat.table.game and not each.table.campaign.is_lesson
    ]
    seats.sort(key=lambda each: each.table.uid != lesson.came_from)
    context = {
        "table": seat.table.uid,
        "name": name,
        "debt": script().debt,
        "is_finished": not script().beats[lesson.beat].exits,
        "may_create": entry_limits.may_create_campaign(request),
        "tables": [
            (each.table.uid, each.table.campaign.name, leaving.arrival_at(each, name))
            for each in seats
        ],
    }
    return render(request, "campaigns/lesson/leave.html", context)


@for_players
@require_POST
def bring_scholar(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Bring the Scholar of this user's lesson to this table."""
    if not (lesson := lesson_of(request.user.pk)):
        raise Http404
    try:
        leaving.take_to_table(lesson, seat)
    except Refusal as refusal:
        context = {"says": refusal.reason, "table": seat.table.uid}
        return render(request, "campaigns/lesson/refused.html", context, status=422)
    return redirect("campaigns:door", seat.table.uid)

"""Views for writing, correcting and withdrawing posts, their links, and the unread mark."""

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.views.decorators.http import require_http_methods

from campaigns.chronicle.markdown.link_syntax import Link
from campaigns.chronicle.summaries import page_summaries
from campaigns.chronicle.views import page_panel
from campaigns.live.snapshot import TableSnapshot
from campaigns.log.card_tray import card_tray
from campaigns.story.posts import actions, links, unread
from campaigns.story.posts.forms import CompletionForm, LinkForm, PostForm, ReadForm, TextForm
from rules.models import NAME_LENGTH, Seat
from rules.web.forms import PlayersForm
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data, visible_card
from rules.web.trays import CLOSE_TRAY, panel, render_for, tray

TEMPLATES = "campaigns/story/posts"


@for_players
@tap("POST")
def say(request: HttpRequest, seat: Seat) -> None:
    data = form_data(PostForm, request.POST)
    if data["whisper"]:
        actions.whisper(seat, data["text"], voice=data["voice"])
    else:
        actions.say(seat, data["text"], data["voice"], data["name"])


@tap("GET", "POST")
def whisper_to_players(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "POST":
        text, players = form_data(TextForm, request.POST), form_data(PlayersForm, request.POST)
        actions.whisper(seat, text["text"], *filter(None, players["to"]))
        return CLOSE_TRAY
    seated = seat.table.members().filter(role=Seat.Role.PLAYER)
    return tray(seat, f"{TEMPLATES}/whisper.html", players=seated.values("uid", "name"))


@for_players
@tap("POST")
def read_whisper(request: HttpRequest, seat: Seat, card: str) -> Reply:
    whisper = visible_card(seat, card)
    actions.mark_whisper_read(seat, card)
    return card_tray(TableSnapshot(seat.table_id), seat, whisper, peek=seat.is_dean)


@for_players
@tap("GET", "POST")
def correct_post(request: HttpRequest, seat: Seat, card: str) -> Reply:
    if request.method == "POST":
        actions.correct_post(seat, card, form_data(TextForm, request.POST)["text"])
        return CLOSE_TRAY
    found, post = actions.own_post(seat, card)
    covers = found.sealed and seat.is_dean
    return tray(seat, f"{TEMPLATES}/correct.html", uid=card, text=post.text, covers=covers)


@for_players
@tap("POST")
def withdraw_post(request: HttpRequest, seat: Seat, card: str) -> Reply:
    return actions.withdraw_post(seat, card)


@for_players
@tap("GET")
def follow_link(request: HttpRequest, seat: Seat) -> Reply:
    data = form_data(LinkForm, request.GET)
    name, position, peek = data["name"], data["at"] or 0, data["peek"] and seat.is_dean
    if data["key"]:
        link = Link(links.name_behind_label(seat, position, data["key"], peek=peek))
    else:
        link = Link(name)
    pages = links.linked_pages(seat, link, position, peek=peek)
    if len(pages) == 1:
        return page_panel(seat, pages[0].uid, peek=peek)
    return panel(
        seat,
        f"{TEMPLATES}/no_page.html",
        name=(name if data["key"] else link.name or name)[:NAME_LENGTH],
        fitting=page_summaries(sorted(each.pk for each in pages)),
        peeking=peek,
        asked=request.get_full_path(),
    )


@for_players
@tap("GET")
def complete_link(request: HttpRequest, seat: Seat) -> Reply:
    data = form_data(CompletionForm, request.GET)
    titles = links.completions(seat, data["q"], people=data["people"], peek=data["peek"])
    return render_for(seat, f"{TEMPLATES}/composer.html#completions", titles=titles)


@for_players
@require_http_methods(["GET", "POST"])
def unread_mark(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A page in the background has no socket, so it asks here for the count in its title."""
    if request.method == "GET":
        return JsonResponse({"unread": len(unread.unread_positions(seat))})
    if not (form := ReadForm(request.POST)).is_valid():
        return HttpResponseBadRequest("Say up to which position the Story has been read.")
    unread.mark_read(seat, form.cleaned_data["position"])
    return HttpResponse()

"""The three-line flashback that Advantage calls for (rule H2), which becomes a post."""

from django import forms
from django.http import HttpRequest

from campaigns.story.posts.actions import narrate
from rules.log.recording import recording
from rules.models import Card, Seat
from rules.web.forms import ParagraphsField
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import CLOSE_TRAY, tray
from sheets.ink.log.queries import FLASHBACK
from sheets.ink.party import Party


class FlashbackForm(forms.Form):
    text = ParagraphsField(1000)


def answer_flashback(seat: Seat, card_uid: str, scholar_uid: str, text: str = "") -> None:
    """With no text it was told aloud. Words are posted even if the prompt has lapsed meanwhile."""
    with recording(seat) as action:
        Party(action.table).played_by(seat, scholar_uid)
        card = Card.objects.filter(table=action.table, uid=card_uid).first()
        if card and (offer := action.find_open_offer(card, scholar_uid, FLASHBACK)):
            action.touch(offer, removed=True)
        if text:
            narrate(action, f"*Flashback.* {text}", scholar_uid)


@for_players
@tap("GET", "POST")
def tell_flashback(request: HttpRequest, seat: Seat, card: str, scholar: str) -> Reply:
    if request.method == "GET":
        name = Party(seat.table).played_by(seat, scholar).name
        return tray(seat, "campaigns/games/ink/flashback.html", name=name, address=request.path)
    text = "" if "aloud" in request.POST else form_data(FlashbackForm, request.POST)["text"]
    answer_flashback(seat, card, scholar, text)
    return CLOSE_TRAY

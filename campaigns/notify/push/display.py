"""What the Notifications tray shows of Web Push. A browser's address and keys are left out."""

from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.access.reach import is_lasting_https
from campaigns.games.interface import game_of
from campaigns.notify.alerts import Reason
from campaigns.notify.push import keys
from campaigns.notify.push.actions import subscription_of
from rules.models import Seat


@dataclass(frozen=True)
class PushPanel:
    is_https: bool
    # Blank where the address is not lasting HTTPS.
    public_key: str = ""
    is_on: bool = False
    # Each reason's value and words, and whether it is ticked.
    choices: tuple[tuple[str, str, bool], ...] = ()
    # The subscription's public key, from which the page tells whether its browser still has it.
    p256dh: str = ""
    problem: str = ""


def push_panel(request: HttpRequest, seat: Seat) -> PushPanel:
    if seat.is_dean or not is_lasting_https(request):
        return PushPanel(request.is_secure())
    own = subscription_of(seat, request.session.session_key or "").first()
    labels = {
        Reason.TURN: "My turn",
        Reason.ANSWER: "An answer I owe",
        Reason.WHISPER: "A whisper",
        Reason.NAME: f"My {seat.table.terms.scholar}’s name",
    }
    if not game_of(seat.table).has_turns:
        del labels[Reason.TURN]
    ticked = own.reasons if own else labels
    return PushPanel(
        is_https=True,
        public_key=keys.public_key(),
        is_on=own is not None,
        choices=tuple((each.value, words, each in ticked) for each, words in labels.items()),
        p256dh=own.p256dh if own else "",
        problem=own.problem if own else "",
    )

"""The view of how one of a Scholar's tracks has changed."""

from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import how_long_ago, tray
from rules.engine.tracks import SHOWN_TRACKS
from rules.log import history_of
from rules.models import Seat
from sheets.forms import HistoryForm
from sheets.party import Party


@for_players
@tap("GET")
def history(request: HttpRequest, seat: Seat, scholar: str) -> Reply:
    found = Party(seat.table).played_by(seat, scholar)
    track = read(HistoryForm, request.GET).cleaned_data["track"] or "stress"
    return tray(
        seat,
        "sheets/trays/history.html",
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

"""Test-rendering an imported campaign's pages before the import is kept."""

from django.db import OperationalError

from campaigns.games.interface import characters_in_play, game_of
from campaigns.live.pages import LivePage, Viewer
from campaigns.live.snapshot import TableSnapshot
from campaigns.story.rows import StoryRows
from campaigns.table import regions
from rules.engine.refusal import Refusal
from rules.log.history import log_page
from rules.models import Seat


def check_pages_render(dean: Seat) -> None:
    """Values that are valid one by one may still be inconsistent, and break a page."""
    try:
        snapshot = TableSnapshot(dean.table_id)
        pages = [LivePage("play", each.uid) for each in characters_in_play(snapshot)]
        for page in (LivePage("table"), *pages):
            regions.draw_regions(Viewer(snapshot, dean, page))
        StoryRows(Viewer(snapshot, dean, LivePage("table")), log_page(dean).cards).draw()
        game_of(snapshot.table).bonds(snapshot.table)
    except OperationalError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        raise Refusal(f"That file’s parts do not fit together ({cause}).", "file") from error

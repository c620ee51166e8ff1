"""Test-rendering an imported campaign's pages before the import is kept."""

from django.db import OperationalError

from campaigns.live import regions
from campaigns.live.page import Page
from campaigns.live.scene import Scene
from rules.engine.refusal import Refusal
from rules.log import log_page
from rules.models import Seat


def try_pages(dean: Seat) -> None:
    """Values that are valid one by one may still be inconsistent, and break a page."""
    try:
        scene = Scene(dean.table_id)
        for page in (Page("table"), *(Page("play", each.uid) for each in scene.company)):
            regions.regions(scene, dean, page)
        for card in log_page(dean).cards:
            regions.row(dean, card)
        scene.game.bonds(scene.table)
    except OperationalError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        raise Refusal(f"That file’s parts do not fit together ({cause}).", "file") from error

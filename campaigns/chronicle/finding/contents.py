"""The counts in the Chronicle's contents. They hold only what the Seat sees without Peek."""

from collections import Counter

from django.db.models import Count

from campaigns.chronicle.finding.entries import count_paths, entries_for, listed_pages
from campaigns.chronicle.forms import PRIVATE
from campaigns.chronicle.labels.actions import LabelKind
from campaigns.chronicle.maps.display import maps_for
from campaigns.games.interface import game_of
from campaigns.models import Page
from rules.models import Seat


def contents_counts(seat: Seat) -> Counter[str]:
    """By a page's kind, or by the name of another entry in the contents."""
    entries, game = entries_for(seat), game_of(seat.table)
    counts: Counter[str] = Counter()
    groups = entries.values_list("kind", "private", "hidden").annotate(Count("pk"))
    for kind, private, hidden, count in groups:
        counts[PRIVATE if private else kind] += count
        if hidden and seat.is_dean:
            counts["prep"] += count
    counts[Page.Kind.CLUE] += len(game.clues(seat.table))
    counts["bonds"] = len(game.bonds(seat.table))
    counts["sessions"] = seat.table.session
    counts["maps"] = len(maps_for(seat))
    labelled = entries.filter(private=False).exclude(folder="", tags={})
    labels = [page.labels for page in listed_pages(seat, labelled, peek=False)]
    counts["folders"] = len(count_paths(labels, LabelKind.FOLDER))
    counts["tags"] = len(count_paths(labels, LabelKind.TAG))
    return counts

"""Filling in a demo campaign's plan."""

from django.http import QueryDict
from django.utils.http import urlencode

from campaigns.autosave.actions import save_text
from campaigns.plan.actions import add_item
from campaigns.plan.notes import notes_on
from rules.models import Seat


def write_prep(dean: Seat, scene_uid: str, notes: str, *items: dict[str, str]) -> None:
    """Each item is given as the fields of its form."""
    save_text(dean, notes_on(dean, scene_uid).uid, "text", notes, seen="")
    for item in items:
        add_item(dean, scene_uid, item["kind"], QueryDict(urlencode(item)))

"""Helpers that create, edit and read Chronicle pages."""

import html
import re

from django.urls import reverse

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.models import Page, SealedHalf
from rules.models import Table
from tests.support.cast import client_for, unmarked

PERSON, PLACE, NOTE, HANDOUT = Page.Kind.PERSON, Page.Kind.PLACE, Page.Kind.NOTE, Page.Kind.HANDOUT


def write(seat, row, text):
    row.refresh_from_db()
    autosave.save_text(seat, row.uid, "text", text, seen=row.text)
    row.refresh_from_db()
    return row


def jot(seat, kind, title, text="", **how):
    return write(seat, chronicle.get_or_create_page(seat, kind, title, **how), text)


def reload_table(cast):
    for seat in (cast.dean, cast.player):
        seat.table = Table.objects.get(pk=cast.table.pk)
    return cast.dean.table


def text_of(row):
    row.refresh_from_db()
    return row.text


def linked_uids(seat, page, route="page"):
    """The uids of the pages that its links lead to, as this Seat reads it."""
    address = reverse(f"campaigns:{route}", args=[seat.table.uid, page.uid])
    shown = client_for(seat).get(address, {"peek": "on"}).text
    return re.findall(r'class="link" hx-get="[^"]*/pages/(\w+)/', shown)


def file_page(cast, title, folder="", tags=(), *, shown=True, kind=NOTE, **fields):
    """A page with these labels, made without an action so that a test can have many."""
    labels = {"folder": folder, "folder_shown": shown, "tags": dict.fromkeys(tags, shown)}
    page = Page.objects.create(table=cast.table, kind=kind, title=title, **labels, **fields)
    SealedHalf.objects.create(table=cast.table, page=page)
    return page


def entry_titles(shown):
    found = re.findall(r'class="says"><b>(.*?)</b>', shown)
    return [html.unescape(unmarked(each)) for each in found]


def address_of(shown, words):
    """Where the first enabled button with these words leads, if there is one."""
    for address, inside in re.findall(r'<button[^>]* hx-get="([^"]+)">(.*?)</button>', shown, re.S):
        if words in inside:
            return html.unescape(address)
    return None

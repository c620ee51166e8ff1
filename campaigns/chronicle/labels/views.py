"""The Dean's tray for a page's folder, tags and aliases."""

from django import forms
from django.http import HttpRequest

from campaigns.chronicle.labels.actions import LABEL_LENGTH, LabelKind, set_label
from campaigns.chronicle.permissions import writable_page
from rules.models import Seat
from rules.web.forms import choice_field, text_field
from rules.web.replies import Reply, tap
from rules.web.requests import form_data
from rules.web.trays import tray

SHOWN = {"show": True, "hide": False, "remove": None}


class LabelForm(forms.Form):
    kind = choice_field(LabelKind)
    text = text_field(LABEL_LENGTH)
    do = choice_field(SHOWN, required=False)


@tap("GET", "POST")
def edit_labels(request: HttpRequest, seat: Seat, page: str) -> Reply:
    if request.method == "POST":
        data = form_data(LabelForm, request.POST)
        set_label(seat, page, data["kind"], data["text"], shown=SHOWN[data["do"] or "hide"])
    found = writable_page(seat, page)
    labels = [(LabelKind.FOLDER, found.folder, found.folder_shown)] if found.folder else []
    for kind in (LabelKind.TAG, LabelKind.ALIAS):
        labels += [(kind, text, shown) for text, shown in sorted(getattr(found, kind).items())]
    template = "campaigns/chronicle/labels/labels.html"
    return tray(seat, template, uid=page, title=found.title, labels=labels)

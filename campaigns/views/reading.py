"""What a view takes from its request."""

from typing import TypeVar

from django import forms
from django.http import Http404, HttpRequest, QueryDict

from rules.cards import card_for
from rules.engine.dice import Dice, TypedDice
from rules.engine.refusal import Refusal
from rules.forms import FacesForm
from rules.models import Card, Seat
from rules.recording import server_dice
from sheets.models import Trait

F = TypeVar("F", bound=forms.Form)
T = TypeVar("T", bound=Trait)


def read(form_class: type[F], data: QueryDict) -> F:
    form = form_class(data)
    for field, errors in form.errors.items():
        raise Refusal(str(errors[0]), field)
    return form


def dice_for(request: HttpRequest) -> Dice:
    form, house = read(FacesForm, request.POST), server_dice()
    return TypedDice(*form.typed_faces(), house=house) if form.cleaned_data["typed"] else house


def visible_card(seat: Seat, uid: str) -> Card:
    card: Card | None = Card.objects.filter(table=seat.table_id, uid=uid).first()
    if card is None or card_for(seat, card) is None:
        raise Http404
    return card


def own_trait(seat: Seat, model: type[T], uid: str, what: str) -> T:
    """A line of a sheet that the Seat plays."""
    found: T | None = model.objects.filter(table=seat.table, uid=uid, removed=False).first()
    if found is None or not found.scholar.is_playable_by(seat):
        raise Refusal(f"That {what} is no longer on the sheet.")
    return found

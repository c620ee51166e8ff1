"""Reads forms, typed dice and cards from a request."""

from typing import IO, Any, TypeVar

from django import forms
from django.http import Http404, HttpRequest, QueryDict

from rules.engine.dice import Dice, TypedDice
from rules.engine.refusal import Refusal
from rules.log.cards import card_for
from rules.log.recording import server_dice
from rules.models import Card, Seat
from rules.web.forms import FacesForm

F = TypeVar("F", bound=forms.Form)


def read_form(form_class: type[F], data: QueryDict) -> F:
    form = form_class(data)
    for field, errors in form.errors.items():
        raise Refusal(str(errors[0]), field)
    return form


def form_data(form_class: type[forms.Form], data: QueryDict) -> dict[str, Any]:
    return read_form(form_class, data).cleaned_data


def read_field(data: QueryDict, name: str, field: forms.Field) -> Any:
    """For a request with a single value, which needs no form."""
    try:
        return field.clean(field.widget.value_from_datadict(data, {}, name))
    except forms.ValidationError as error:
        raise Refusal(error.messages[0], name) from error


def uploaded_picture(request: HttpRequest) -> IO[bytes] | None:
    """None if the request asks for the picture to be taken down."""
    upload = request.FILES.get("picture")
    if not (upload or "remove" in request.POST):
        raise Refusal("Pick a picture first.")
    return upload


def dice_for(request: HttpRequest) -> Dice:
    form, house = read_form(FacesForm, request.POST), server_dice()
    return TypedDice(*form.typed_faces(), house=house) if form.cleaned_data["typed"] else house


def visible_card(seat: Seat, uid: str) -> Card:
    card: Card | None = Card.objects.filter(table=seat.table_id, uid=uid).first()
    if card is None or card_for(seat, card) is None:
        raise Http404
    return card

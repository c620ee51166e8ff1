"""Shared form fields, and the forms for remarks, free dice, autosave, house rules and undo."""

from collections.abc import Iterable
from typing import Any

from django import forms

from rules.models import NAME_LENGTH, UID_LENGTH

MOST_FACES = 60
TOO_LONG = "That is %(show_value)d characters, and there is room for %(limit_value)d."


def line(length: int = NAME_LENGTH, *, required: bool = True) -> forms.CharField:
    messages = {"required": "Type something here first.", "max_length": TOO_LONG}
    return forms.CharField(max_length=length, required=required, error_messages=messages)


def uid_field() -> forms.CharField:
    return forms.CharField(max_length=UID_LENGTH, required=False)


def named(values: Iterable[object]) -> list[tuple[str, str]]:
    return [(str(value), str(value)) for value in values]


def one_of(values: Iterable[Any], *, required: bool = True) -> forms.Field:
    by_text = {str(value): value for value in values}
    return forms.TypedChoiceField(
        choices=named(by_text), coerce=by_text.__getitem__, required=required, empty_value=None
    )


class ListField(forms.Field):
    """A list of values. The action checks them against its choices, once it holds the lock."""

    widget = forms.MultipleHiddenInput

    def __init__(self, each: forms.Field, most: int = 40) -> None:
        super().__init__(required=False)
        self.each = each
        self.most = most

    def clean(self, value: list[str] | None) -> list[Any]:
        if len(value or ()) > self.most:
            raise forms.ValidationError(f"That is more than {self.most} at once.")
        return [self.each.clean(item) for item in value or ()]


class NameForm(forms.Form):
    name = line()


class FacesForm(forms.Form):
    """T8: the die faces typed so far. `back` deletes the last."""

    typed = forms.BooleanField(required=False)
    faces = ListField(forms.IntegerField(), MOST_FACES)
    back = forms.BooleanField(required=False)

    def typed_faces(self) -> list[int]:
        faces: list[int] = self.cleaned_data["faces"]
        return faces[:-1] if self.cleaned_data["back"] else faces


class RemarkForm(forms.Form):
    text = line(500)
    whisper = forms.BooleanField(required=False)
    to = uid_field()


class FreeDiceForm(forms.Form):
    expression = line(200, required=False)
    die = line(10, required=False)
    purpose = line(200, required=False)
    secret = forms.BooleanField(required=False)


class ProseForm(forms.Form):
    row = uid_field()
    field = line(30)
    text = forms.CharField(required=False, strip=False)
    seen = forms.CharField(required=False, strip=False)
    place = line(required=False)
    # Three numbers for each edit: its start, its end, and the length of its new text.
    splices = forms.RegexField(r"^[0-9]{1,5}( [0-9]{1,5}){2,149}$", required=False)

    def clean_splices(self) -> list[tuple[int, ...]]:
        numbers = list(map(int, self.cleaned_data["splices"].split()))
        if sum(numbers[2::3]) > len(self.cleaned_data.get("text", "")):
            raise forms.ValidationError("Those changes do not fit the text.")
        return list(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=False))


class ConflictForm(forms.Form):
    # The conflict's revision when the page showed it.
    shown_at = forms.IntegerField(required=False)


class SwitchForm(forms.Form):
    switch = line()
    answer = line()


class UndoForm(forms.Form):
    revision = forms.IntegerField()

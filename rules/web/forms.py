"""Form fields and small forms that many features share."""

from collections.abc import Iterable
from typing import Any, Self, TypeVar

from django import forms

from rules.models import NAME_LENGTH, UID_LENGTH

F = TypeVar("F", bound=forms.Form)

MAX_FACES = 60
TOO_LONG = "That is %(show_value)d characters, and there is room for %(limit_value)d."
_TEXT_ERRORS = {"required": "Type something here first.", "max_length": TOO_LONG}


def text_field(length: int = NAME_LENGTH, *, required: bool = True) -> forms.CharField:
    return forms.CharField(max_length=length, required=required, error_messages=_TEXT_ERRORS)


class ParagraphsField(forms.CharField):
    def __init__(self, length: int, *, required: bool = True) -> None:
        super().__init__(max_length=length, required=required, error_messages=_TEXT_ERRORS)

    def to_python(self, value: Any) -> str | None:
        """A browser may send a line break as two characters, which must count as one."""
        return super().to_python(value and value.replace("\r\n", "\n"))


def uid_field() -> forms.CharField:
    return forms.CharField(max_length=UID_LENGTH, required=False)


def as_choices(values: Iterable[object]) -> list[tuple[str, str]]:
    return [(str(value), str(value)) for value in values]


def choice_field(values: Iterable[Any], *, required: bool = True) -> forms.Field:
    by_text = {str(value): value for value in values}
    return forms.TypedChoiceField(
        choices=as_choices(by_text), coerce=by_text.__getitem__, required=required, empty_value=None
    )


class ListField(forms.Field):
    """A list of values. The action checks them against its choices, once it holds the lock."""

    widget = forms.MultipleHiddenInput

    def __init__(self, item_field: forms.Field, max_items: int = 40) -> None:
        super().__init__(required=False)
        self.item_field = item_field
        self.max_items = max_items

    def clean(self, value: list[str] | None) -> list[Any]:
        if len(value or ()) > self.max_items:
            raise forms.ValidationError(f"That is more than {self.max_items} at once.")
        return [self.item_field.clean(item) for item in value or ()]


class _SharedFields(dict[str, forms.Field]):
    def __deepcopy__(self, memo: object) -> Self:
        return self


def shares_fields(form: type[F]) -> type[F]:
    """For a form on the path of a roll, whose fields never change: Django would copy them all."""
    form.base_fields = _SharedFields(form.base_fields)
    return form


class NameForm(forms.Form):
    name = text_field()


@shares_fields
class FacesForm(forms.Form):
    """T8: the die faces typed so far. `back` deletes the last."""

    typed = forms.BooleanField(required=False)
    faces = ListField(forms.IntegerField(), MAX_FACES)
    back = forms.BooleanField(required=False)

    def typed_faces(self) -> list[int]:
        faces: list[int] = self.cleaned_data["faces"]
        return faces[:-1] if self.cleaned_data["back"] else faces


class AwardForm(forms.Form):
    xp = forms.IntegerField(min_value=0, max_value=99)
    scholars = ListField(uid_field())


class PlayersForm(forms.Form):
    to = ListField(uid_field())

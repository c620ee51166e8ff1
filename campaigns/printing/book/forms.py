"""Choosing the sessions that a book holds."""

from typing import Any

from django import forms


class BookForm(forms.Form):
    """Session 0 is whatever came before the first."""

    first = forms.IntegerField(required=False)
    last = forms.IntegerField(required=False)
    shared = forms.BooleanField(required=False)

    def __init__(self, data: Any, latest: int) -> None:
        super().__init__(data)
        self._latest = latest

    def clean(self) -> dict[str, Any]:
        if self.errors:
            raise forms.ValidationError("Choose each session by its number.")
        chosen = self.cleaned_data
        first = chosen["first"] or 0
        last = self._latest if chosen["last"] is None else chosen["last"]
        for number in (first, last):
            if not 0 <= number <= self._latest:
                raise forms.ValidationError(f"This campaign has no session {number}.")
        if first > last:
            raise forms.ValidationError("The first session cannot come after the last.")
        return chosen | {"first": first, "last": last}

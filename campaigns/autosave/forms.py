"""Forms for saving text and resolving an edit conflict."""

from django import forms

from rules.web.forms import text_field, uid_field


class AutosaveForm(forms.Form):
    row = uid_field()
    field = text_field(30)
    text = forms.CharField(required=False, strip=False)
    seen = forms.CharField(required=False, strip=False)
    place = text_field(required=False)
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

"""Forms that name an earlier version."""

from django import forms


class VersionForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**53)


class OptionalVersionForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**53, required=False)

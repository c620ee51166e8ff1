"""The form for a boundary."""

from django import forms

from campaigns.models import Boundary
from campaigns.models.chronicle import BOUNDARY_LENGTH
from rules.web.forms import choice_field, text_field


class BoundaryForm(forms.Form):
    kind = choice_field(Boundary.Kind)
    text = text_field(BOUNDARY_LENGTH)

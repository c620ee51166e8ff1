"""Views for the rules reference and the odds explorer."""

from django import forms
from django.http import HttpRequest

from campaigns.gate import for_players
from campaigns.views.reading import read
from campaigns.views.replies import Reply, tap
from campaigns.views.trays import leaf, tray
from rules import reference
from rules.engine import exploring
from rules.engine.pool import FLAT
from rules.models import UID_LENGTH, Seat
from rules.templatetags.drawing import signed


class QueryForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)


class RuleForm(forms.Form):
    id = forms.CharField(required=False)
    card = forms.RegexField(rf"\A[a-z0-9]{{{UID_LENGTH}}}\Z", required=False)


def _choice_field(label: str, choices: dict[int, str]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=[*choices.items()], coerce=int, required=False
    )


def _die_choices(sizes: tuple[int, ...], flat: str = "") -> dict[int, str]:
    return {0: "None"} | {size: flat if size == FLAT else f"d{size}" for size in sizes}


class OddsForm(forms.Form):
    d10s = _choice_field("Number of d10", {count: str(count) for count in exploring.D10S})
    skill = _choice_field("Skill die", _die_choices(exploring.SKILLS))
    background = _choice_field("Background die", _die_choices(exploring.BACKGROUNDS, "+1"))
    flat = _choice_field("Flat bonus", {n: signed(n) if n else "None" for n in exploring.FLATS})
    penalty = _choice_field("Penalty", _die_choices(exploring.PENALTIES, "−1"))

    def clean(self) -> dict[str, int]:
        """Default to one d10 and no modifiers."""
        asked = {name: value for name, value in self.cleaned_data.items() if value}
        return dict.fromkeys(self.fields, 0) | {"d10s": 1} | asked

    def rows(self) -> list[tuple[forms.BoundField, int, str]]:
        """Each field, with its chosen value and the id of its rule."""
        cited = {"d10s": "H2", "skill": "T1", "background": "B1", "flat": "T5", "penalty": "P1"}
        return [(field, self.cleaned_data[field.name], cited[field.name]) for field in self]


@for_players
@tap("GET")
def rules(request: HttpRequest, seat: Seat) -> Reply:
    query = read(QueryForm, request.GET).cleaned_data["q"]
    sections = reference.search(query, seat.table)
    count = sum(len(found) for _, found in sections)
    return leaf(seat, "rules/reference/rules.html", query=query, sections=sections, count=count)


@for_players
@tap("GET")
def rule(request: HttpRequest, seat: Seat) -> Reply:
    asked = read(RuleForm, request.GET).cleaned_data
    found = reference.one(asked["id"], seat.table)
    return tray(seat, "rules/reference/rule.html", rule=found, back=asked["card"])


@for_players
@tap("GET")
def odds(request: HttpRequest, seat: Seat) -> Reply:
    form = read(OddsForm, request.GET)
    chances = exploring.chances_with(**form.cleaned_data)
    return leaf(seat, "rules/reference/odds.html", rows=form.rows(), chances=chances)

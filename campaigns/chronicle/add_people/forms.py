"""Reading the rows of the form for several people."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from rules.engine.refusal import Refusal
from rules.log.search_index import name_key
from rules.web.forms import text_field
from rules.web.requests import form_data

MAX_PEOPLE = 20
LINE_LENGTH = 500
FIELDS = ("name", "line", "picture")


@dataclass(frozen=True)
class NewPerson:
    # The number of their row, which its fields' names end in.
    row: int
    name: str
    line: str = ""
    picture: "UploadedFile | None" = None


class PeopleForm(forms.Form):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for row in range(1, MAX_PEOPLE + 1):
            self.fields[f"name-{row}"] = text_field(required=False)
            self.fields[f"line-{row}"] = text_field(LINE_LENGTH, required=False)


def read_people(request: HttpRequest) -> list[NewPerson]:
    """Rows that are empty are skipped."""
    data, rows = form_data(PeopleForm, request.POST), range(1, MAX_PEOPLE + 1)
    known = {f"{field}-{row}" for field in FIELDS for row in rows}
    sent = (*request.POST, *request.FILES)
    if any(key.partition("-")[0] in FIELDS and "-" in key and key not in known for key in sent):
        raise Refusal(f"Add at most {MAX_PEOPLE} people at once.")
    people: dict[str, NewPerson] = {}
    for row in rows:
        name, line = (" ".join(data[f"{field}-{row}"].split()) for field in ("name", "line"))
        picture = request.FILES.get(f"picture-{row}")
        if not (name or line or picture is not None):
            continue
        if not name:
            raise Refusal("Give this person a name, or clear their row.", f"name-{row}")
        if name_key(name) in people:
            raise Refusal(f"{name} is in this list twice.", f"name-{row}")
        people[name_key(name)] = NewPerson(row, name, line, picture)
    if not people:
        raise Refusal("Type a name, or pick some pictures.", "name-1")
    return list(people.values())

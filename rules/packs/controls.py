"""The editable fields of a pack entry, derived from its schema, for forms and outlines.

A field's `json_schema_extra` may give "labels" for its choices, a label for the "blank" choice,
and the list of the pack that it "refers_to".
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any

from rules.models import DESCRIPTION_LENGTH, NAME_LENGTH
from rules.packs.schema import PackModel

Fields = dict[str, Any]

UNEDITED = ("version", "game", "key", "hidden")


class ControlKind(StrEnum):
    WORD = "word"
    LINE = "line"
    NOTES = "notes"
    NUMBER = "number"
    DICE = "dice"
    FLAG = "flag"
    ONE = "one"
    MANY = "many"
    NAMES = "names"


@dataclass(frozen=True)
class Control:
    # Its path within the entry, as in "cost.stress".
    name: str
    label: str
    kind: ControlKind
    # Each value with its label.
    choices: tuple[tuple[str, str], ...] = ()
    default: Any = ""
    hint: str = ""
    refers_to: str = ""

    @property
    def field(self) -> str:
        return self.name.rpartition(".")[2]

    def value_in(self, entry: Any) -> Any:
        """This control's value in the entry, in the shape that a form uses."""
        for step in self.name.split("."):
            if entry:
                entry = entry[int(step) if step.isdecimal() else step]
        entry = self.default if entry is None else entry
        if self.kind is ControlKind.DICE:
            return " + ".join(f"d{sides}" for sides in entry) or "none"
        if self.kind is ControlKind.NAMES:
            return "\n".join(dict(self.choices)[key] if self.refers_to else key for key in entry)
        return entry if self.kind in (ControlKind.MANY, ControlKind.FLAG) else str(entry)

    def in_words(self, value: Any) -> str:
        """A form value as text to show."""
        labels = dict(self.choices)
        if self.kind is ControlKind.FLAG:
            return "Ticked" if value else "Not ticked"
        if self.kind is ControlKind.MANY:
            return ", ".join(labels.get(each, each) for each in value)
        return str(labels.get(value, value) if self.kind is ControlKind.ONE else value)


def controls_of(model: type[PackModel], pack: Fields, beside: list[Fields]) -> list[Control]:
    """`pack` and `beside` (the rest of the entry's list) give the choices for references."""

    def among(entries: list[Fields]) -> tuple[tuple[str, str], ...]:
        return tuple((each["key"], each["name"]) for each in entries)

    def with_choices(control: Control) -> Control:
        if control.name == "needs":
            return replace(control, kind=ControlKind.MANY, choices=among(beside))
        if control.refers_to:
            return replace(control, choices=control.choices + among(pack[control.refers_to]))
        return control

    return list(map(with_choices, _controls(model)))


def with_values(entry: Fields, values: Mapping[str, Any]) -> Fields:
    """A copy of the entry, with each value put where its control's name says."""
    entry = dict(entry)
    for name, value in values.items():
        field, _, inner = name.partition(".")
        if inner.isdecimal():
            others, at = entry.get(field, ()), int(inner)
            value = [*others[:at], value, *others[at + 1 :]]
        elif inner:
            value = (entry.get(field) or {}) | {inner: value}
        entry[field] = value
    return entry


def description_field(controls: list[Control]) -> str:
    """The name of the control that holds an entry's description, or "" if it has none."""
    lines = (each.name for each in controls if each.kind is ControlKind.LINE)
    return next((name for name in lines if name != "name"), "")


@cache
def _controls(model: type[PackModel]) -> tuple[Control, ...]:
    schema = model.model_json_schema()
    return tuple(_walk(schema, schema.get("$defs", {})))


def _walk(schema: Fields, defined: Fields, within: str = "") -> Iterator[Control]:
    for field, given in schema["properties"].items():
        if field in UNEDITED:
            continue
        name, shape = f"{within}{field}", _resolved(given, defined)
        label = given.get("title") or field.replace("_", " ").capitalize()
        if "properties" in shape:
            yield from _walk(shape, defined, f"{name}.")
        elif "prefixItems" in shape:
            for at, each in enumerate(shape["prefixItems"]):
                yield Control(f"{name}.{at}", f"{label}: {each['title']}", ControlKind.LINE)
        elif kind := _kind(shape, items := _resolved(shape.get("items", {}), defined)):
            values, labels = (items or shape).get("enum", ()), given.get("labels", {})
            choices = tuple((str(each), labels.get(each, _label(each))) for each in values)
            if "blank" in given:
                kind, choices = ControlKind.ONE, (("", given["blank"]), *choices)
            default = "" if given.get("default") is None else given["default"]
            hint, refers_to = given.get("description", ""), given.get("refers_to", "")
            yield Control(name, label, kind, choices, default, hint, refers_to)


def _resolved(shape: Fields, defined: Fields) -> Fields:
    shape = shape["anyOf"][0] if "anyOf" in shape else shape
    return defined[shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape


def _kind(shape: Fields, items: Fields) -> ControlKind | None:
    """None for a list of entries, which is edited as its own section."""
    if "enum" in shape:
        return ControlKind.ONE
    if shape["type"] == "array":
        strings = ControlKind.MANY if "enum" in items else ControlKind.NAMES
        return {"integer": ControlKind.DICE, "string": strings}.get(items["type"])
    if shape["type"] == "string":
        length = shape["maxLength"]
        if length > DESCRIPTION_LENGTH:
            return ControlKind.NOTES
        return ControlKind.LINE if length > NAME_LENGTH else ControlKind.WORD
    return ControlKind.FLAG if shape["type"] == "boolean" else ControlKind.NUMBER


def _label(value: str | int) -> str:
    if isinstance(value, str):
        return value.capitalize()
    return f"d{value}" if value else "None"

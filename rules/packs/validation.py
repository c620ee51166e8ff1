"""Validating plain data as a pack, with errors that say where and what the problem is."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.engine.refusal import Refusal
from rules.packs.references import PackPath, ValueErrorAtPath
from rules.packs.schema import AnyPack, pack_model
from rules.terms import TERMS

# By pydantic's type of error.
_MESSAGES = {
    "missing": "this is missing",
    "string_too_short": "this is missing",
    "extra_forbidden": "a pack has no such field here",
    "string_too_long": "that is {length} characters, and there is room for {max_length}",
    "too_long": "there is room for {max_length} here",
    "too_short": "there must be {min_length} here, and there are {actual_length}",
    "string_type": "this should be words. Put them in quotes if they hold a colon or brackets",
    "tuple_type": "this should be a list",
    "model_type": "this should be fields, each written as “field: value”",
    "enum": "“{value}” is not one of {expected}",
    "literal_error": "“{value}” is not one of {expected}",
    "int_parsing": "“{value}” is not a whole number",
    "bool_parsing": "“{value}” is neither yes nor no",
    "greater_than_equal": "{value} is less than {ge}",
    "less_than_equal": "{value} is more than {le}",
    "value_error": "{error}",
}


class PackError(Refusal):
    def __init__(self, cause: str, place: PackPath, words: str, line: int | None) -> None:
        where = ", ".join(filter(None, (f"Line {line}" if line else "", words)))
        super().__init__(f"{where}: {cause}.")
        self.cause, self.place, self.line = cause, place, line


def validate_pack(
    game: str, data: dict[str, Any], lines: Mapping[PackPath, int] | None = None
) -> AnyPack:
    """`lines` maps each path in the data to its line in the source, for error messages."""
    try:
        return pack_model(game).model_validate(data)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)
        # Prefer an unknown field beside the first error: a misspelling also causes "missing".
        beside = (each for each in errors if each["loc"][:-1] == errors[0]["loc"][:-1])
        error = next((each for each in beside if each["type"] == "extra_forbidden"), errors[0])
    fault = error.get("ctx", {}).get("error")
    place = (*error["loc"], *(fault.place if isinstance(fault, ValueErrorAtPath) else ()))
    around = (place[:length] for length in range(len(place), 0, -1))
    line = next((lines[each] for each in around if each in lines), None) if lines else None
    raise PackError(_cause(error), place, describe_path(data, place), line)


def describe_path(data: Any, place: PackPath) -> str:
    # A file's game is not known until it has been parsed.
    omitted = {field for game in TERMS for field in pack_model(game).omitted_from_paths}
    steps = []
    for step in place:
        if isinstance(step, str):
            data = data.get(step) if isinstance(data, dict) else None
            if step not in omitted or step == place[-1]:
                steps.append(step.replace("_", " "))
        else:
            data = data[step] if isinstance(data, list) and step < len(data) else None
            steps.append(_name_of(data) or f"number {step + 1}")
    words = " › ".join(step[:60] for step in steps)
    return words[:1].upper() + words[1:]


def _name_of(entry: Any) -> str:
    if isinstance(entry, str):
        return entry
    if not isinstance(entry, dict):
        return ""
    names = [entry.get(each) for each in ("name", "title", "key")]
    return next((each for each in names if each and isinstance(each, str)), "")


def _cause(error: ErrorDetails) -> str:
    if error["type"] not in _MESSAGES:
        return error["msg"].lower()
    value = str(error["input"])
    return _MESSAGES[error["type"]].format(
        value=value[:60], length=len(value), **error.get("ctx", {})
    )

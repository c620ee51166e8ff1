"""Parsing YAML into strings, lists and dicts, recording the line that each came from."""

import re
from typing import Any

import yaml

from rules.engine.refusal import Refusal
from rules.packs.references import PackPath
from rules.packs.validation import PackError, describe_path

MAX_BYTES = 1_000_000
MAX_VALUES = 30_000
MAX_DEPTH = 20
BLANK = ("~", "null")
# %TAG is refused because many of them make the parser take quadratic time and memory.
_TAG_DIRECTIVE = re.compile("(?<![^\r\n\x85\u2028\u2029\ufeff])%TAG")


class YamlDocument:
    """Reads the parser's events one by one, so that an oversized file is refused early."""

    def __init__(self, text: str) -> None:
        if found := _TAG_DIRECTIVE.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise Refusal(f"Line {line}: a pack has no use for %TAG. Take the line out.")
        self.lines: dict[PackPath, int] = {}
        self.root: Any = None
        self._values = self._characters = 0
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._events = yaml.parse(text, yaml.CBaseLoader)
        try:
            for event in self._events:
                if isinstance(event, yaml.NodeEvent):
                    if self.lines:
                        raise Refusal(f"Line {_line(event)}: a file holds only one pack.")
                    self.root = self._read(event, ())
        except yaml.MarkedYAMLError as error:
            raise Refusal(_syntax_error_message(error, text)) from error

    def _read(self, event: Any, place: PackPath, parent: Any = None) -> Any:
        self.lines.setdefault(place, _line(event))
        if len(place) > MAX_DEPTH:
            raise Refusal(f"Line {_line(event)}: this is nested more than {MAX_DEPTH} deep.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Refusal(
                    f"Line {_line(event)}: nothing earlier is marked &{event.anchor}. "
                    "Put words that begin with * in quotes."
                )
            value, values, characters = self._anchors[event.anchor]
            self._count(event, values, characters)
            return value
        values, characters = self._values, self._characters
        self._count(event, 1, len(getattr(event, "value", "")))
        if isinstance(event, yaml.ScalarEvent):
            value = _text(event)
        else:
            value = [] if isinstance(event, yaml.SequenceStartEvent) else {}
            self._fill(value, place, parent)
        if event.anchor:
            weight = (self._values - values, self._characters - characters)
            self._anchors[event.anchor] = (value, *weight)
        return value

    def _fill(self, value: Any, place: PackPath, parent: Any) -> None:
        # Attach it before filling it, so that an error inside it can describe its path.
        if parent is None:
            self.root = value
        else:
            _put(parent, place[-1], value)
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            step: str | int = len(value)
            if isinstance(value, dict):
                step, event = self._field(event, value, place), next(self._events)
            _put(value, step, self._read(event, (*place, step), value))

    def _field(self, event: Any, fields: dict[str, Any], place: PackPath) -> str:
        if not isinstance(event, yaml.ScalarEvent):
            raise Refusal(f"Line {_line(event)}: a field’s name should be a plain word.")
        field = re.sub(r"[\s-]+", "_", event.value.strip().casefold())
        place = (*place, field)
        if field in fields:
            cause = f"this is given twice, here and on line {self.lines[place]}"
            raise PackError(cause, place, describe_path(self.root, place), _line(event))
        self.lines[place] = _line(event)
        return field

    def _count(self, event: Any, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MAX_VALUES or self._characters > MAX_BYTES:
            raise Refusal(
                f"Line {_line(event)}: with its aliases written out, a pack can hold "
                f"{MAX_VALUES:,} values and {MAX_BYTES:,} characters, and this holds more."
            )


def _put(holder: Any, step: Any, value: Any) -> None:
    if isinstance(holder, list):
        holder[step:] = [value]
    else:
        holder[step] = value


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _text(event: yaml.ScalarEvent) -> str:
    text: str = event.value
    return "" if text in BLANK and not event.style else text


def _syntax_error_message(error: yaml.MarkedYAMLError, text: str) -> str:
    assert error.problem_mark is not None
    line, began = error.problem_mark.line + 1, (error.context_mark or error.problem_mark).line + 1
    if "nesting" in str(error.problem):
        return f"Line {line}: this is nested more than {MAX_DEPTH} deep."
    if line > text.count("\n"):
        return f"Line {began}: what begins here never ends. The file is cut off, or lacks a quote."
    since = f" {error.context} from line {began}" if began != line else ""
    return (
        f"Line {line}: this is not YAML ({error.problem}{since}). "
        "Check its indent, and put quotes around words that hold a colon."
    )

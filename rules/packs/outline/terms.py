"""Parsing the bracketed terms of an outline, as in [+2 Search, 1 Stress, once a scene]."""

import re
from collections.abc import Iterator

from rules.packs.controls import Control, ControlKind, Fields
from rules.packs.normalizing import entry_identity
from rules.packs.outline.prerequisites import TreeNames

MAX_TERMS = 120

BRACKETS = re.compile(r"\s*\[([^\[\]]*)\]")
_NEEDS = re.compile(r"(?:needs|requires|prerequisites?):? (.+)", re.IGNORECASE)
_TERM = re.compile(r'(?:["“][^"“”]*["”]|[^,;·、\uff0c\u060c])+')
_DIE = r"(?:\d?d)?\d+"
_FIGURE = {
    ControlKind.NUMBER: r"\d+",
    ControlKind.DICE: rf"none|{_DIE}(?: ?[-+] ?{_DIE})*",
    ControlKind.ONE: rf"none|{_DIE}",
}


class TermError(ValueError):
    """Terms that cannot be read. The message says how to write them."""


class UnknownTerm(TermError):
    def __init__(self, term: str, fix: str = "Put words of your own in round brackets.") -> None:
        super().__init__(f"“{term[:60]}” is not a term that this list knows. {fix}")


class TermReader:
    """Reads the terms that set a section's controls. A game with more subclasses it."""

    # A pattern for what a field may be called, besides its own name.
    aliases: dict[str, str] = {}

    def __init__(self, controls: list[Control], names: TreeNames | None = None) -> None:
        """The first control is the entry's name. `names` is given for a tree, and enables needs."""
        self._names, settable = names, controls[1:]
        self._patterns = [(each, found) for each in settable if (found := self._pattern(each))]
        self._choices = {
            entry_identity(label): {each.name: key}
            for each in settable
            if _is_choice(each)
            for key, label in each.choices
        }

    def read(self, brackets: list[str]) -> Fields:
        """The values by control name. Lists accumulate, and any other repeat is an error."""
        values: Fields = {}
        sources: dict[str, str] = {}
        for term, found in (each for text in brackets for each in self._terms(text)):
            for name, value in found.items():
                if name not in values:
                    values[name], sources[name] = value, term
                    continue
                both = f"“{sources[name][:60]}” and “{term[:60]}”"
                if isinstance(value, list):
                    values[name] = [*values[name], *value]
                else:
                    self._check_repeat(name, values, found, both)
        return values

    def can_read(self, words: str) -> bool:
        """Whether text in round brackets is terms. "(hidden)" alone is taken as description."""
        try:
            return bool(self.read([words]).keys() - {"hidden"})
        except UnknownTerm:
            return False

    def check_complete(self, values: Fields) -> None:
        """Raise a TermError if one of an entry's terms means nothing without another."""

    def _check_repeat(self, name: str, values: Fields, found: Fields, both: str) -> None:
        raise TermError(f"{both} cannot both be kept. Take one of them out.")

    def _terms(self, text: str) -> Iterator[tuple[str, Fields]]:
        names, is_needs = self._names, False
        terms = _TERM.findall(text)
        if len(terms) > MAX_TERMS:
            raise TermError(f"a bracket can hold {MAX_TERMS} terms.")
        for written in terms:
            if not (term := " ".join(written.split()).rstrip(".")):
                continue
            needs = _NEEDS.fullmatch(term)
            found = self._term(term)
            is_needs = bool(names and (needs or (is_needs and (term in names or not found))))
            if names and is_needs:
                found = {"needs": names.listed_in(needs[1] if needs else term)}
            if not found:
                raise UnknownTerm(term)
            yield term, found

    def _term(self, term: str) -> Fields | None:
        if term.casefold() == "hidden":
            return {"hidden": True}
        for control, pattern in self._patterns:
            if found := pattern.fullmatch(term):
                return {control.name: _value(control, found)}
        return self._choices.get(entry_identity(term))

    def _pattern(self, control: Control) -> re.Pattern[str] | None:
        names = control.field.replace("_", " ")
        if control.field in self.aliases:
            names += f"|{self.aliases[control.field]}"
        if control.kind is ControlKind.FLAG:
            return re.compile(rf"(?i)(not )?(?:{names})")
        if control.kind is ControlKind.WORD or _is_choice(control):
            return re.compile(rf"(?i)(?:{names}):? (.+)")
        if figure := _FIGURE.get(control.kind):
            figure_first = rf"(?:costs?:? |for )?({figure}) (?:{names})"
            return re.compile(rf"(?i)(?:{names}):? ({figure})|{figure_first}")
        return None


def _is_choice(control: Control) -> bool:
    return control.kind is ControlKind.ONE and not isinstance(control.default, int)


def _value(control: Control, found: re.Match[str]) -> str | bool:
    if control.kind is ControlKind.FLAG:
        return not found[1]
    value = found[1] or found[2]
    is_dice = control.kind in (ControlKind.DICE, ControlKind.ONE) and not _is_choice(control)
    if is_dice and re.fullmatch(r"[1-9]\d*", value):
        raise TermError(f"in “{found[0][:60]}”, a die is wanted, not a number. Write it like “d6”.")
    return value

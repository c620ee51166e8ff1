"""Parsing the bracketed terms of an outline, as in [+2 Search, 1 Stress, once a scene]."""

import re
from collections.abc import Iterator

from rules.engine.ink.rolls.spec import PowerKind, Tag
from rules.packs.controls import Control, ControlKind, Fields
from rules.packs.normalizing import entry_identity
from rules.packs.outline.prerequisites import TreeNames

MAX_TERMS = 120

_ON = r"(?: (?:on |to |for )?(?:an? )?(?P<tags>.+?)(?: tests?)?)?"
_POWERS = {
    PowerKind.EXTRA_D10: re.compile(rf"(?:another |(?:an )?extra |\+ ?1?)d10{_ON}", re.IGNORECASE),
    PowerKind.BONUS: re.compile(rf"\+ ?(?P<amount>\d+){_ON}", re.IGNORECASE),
    PowerKind.LESS_STRESS: re.compile(
        rf"(?P<amount>\d+) less stress(?: for pushing(?: or failed help)?)?{_ON}", re.IGNORECASE
    ),
}
BRACKETS = re.compile(r"\s*\[([^\[\]]*)\]")
_NEEDS = re.compile(r"(?:needs|requires|prerequisites?):? (.+)", re.IGNORECASE)
_TERM = re.compile(r'(?:["“][^"“”]*["”]|[^,;·、\uff0c\u060c])+')
_TAGS = {each.casefold() for each in Tag}
_AND_POWER = re.compile(r"(?i) (?:and|or|&) (?=\+|another |\d less)")
_ONE_POWER = "Give the second a line of its own, or write one for both, like “+1 Search or Attack”."
# What a field may be called, besides its own name.
_ALIASES = {
    "attack_die": "attack",
    "damage_dice": "damage",
    "max_stress": "stress",
    "armor": "armour",
    "limit": "once (?:a|per|each)",
    "harms": "inflicts stress",
}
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
    """Reads one section's terms. `names` is given for a tree, and enables powers and needs."""

    def __init__(self, controls: list[Control], names: TreeNames | None = None) -> None:
        self._names = names
        # Skip the name, and the power's fields, which `_power` parses together.
        settable = [
            each for each in controls[1:] if each.name not in ("power.kind", "power.amount")
        ]
        self._patterns = [(each, pattern) for each in settable if (pattern := _pattern(each))]
        self._choices = {
            entry_identity(label): {each.name: key}
            for each in settable
            if _is_choice(each)
            for key, label in each.choices
        }
        tags = next((each for each in settable if each.field == "tags"), None)
        self._tags_field = tags.name if tags else ""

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
                elif not name.startswith("power."):
                    raise TermError(f"{both} cannot both be kept. Take one of them out.")
                elif not _is_same_power(values, found):
                    raise TermError(f"{both} are two powers. {_ONE_POWER}")
        return values

    def can_read(self, words: str) -> bool:
        """Whether text in round brackets is terms. "(hidden)" alone is taken as description."""
        try:
            return bool(self.read([words]).keys() - {"hidden"})
        except UnknownTerm:
            return False

    def _terms(self, text: str) -> Iterator[tuple[str, Fields]]:
        names, is_needs, terms = self._names, False, _TERM.findall(_AND_POWER.sub(",", text))
        if len(terms) > MAX_TERMS:
            raise TermError(f"a bracket can hold {MAX_TERMS} terms.")
        for written in terms:
            if not (term := " ".join(written.split()).rstrip(".")):
                continue
            needs = _NEEDS.fullmatch(term)
            found = (_power(term) if names else None) or self._term(term)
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
        if self._tags_field and (tags := _tags(term)):
            return {self._tags_field: tags}
        return self._choices.get(entry_identity(term))


def _is_choice(control: Control) -> bool:
    return control.kind is ControlKind.ONE and not isinstance(control.default, int)


def _pattern(control: Control) -> re.Pattern[str] | None:
    names = "|".join(filter(None, (control.field.replace("_", " "), _ALIASES.get(control.field))))
    if control.kind is ControlKind.FLAG:
        return re.compile(rf"(?i)(not )?(?:{names})")
    if control.kind is ControlKind.WORD or _is_choice(control):
        return re.compile(rf"(?i)(?:{names}):? (.+)")
    if figure := _FIGURE.get(control.kind):
        return re.compile(
            rf"(?i)(?:{names}):? ({figure})|(?:costs?:? |for )?({figure}) (?:{names})"
        )
    return None


def _value(control: Control, found: re.Match[str]) -> str | bool:
    if control.kind is ControlKind.FLAG:
        return not found[1]
    value = found[1] or found[2]
    is_dice = control.kind in (ControlKind.DICE, ControlKind.ONE) and not _is_choice(control)
    if is_dice and re.fullmatch(r"[1-9]\d*", value):
        raise TermError(f"in “{found[0][:60]}”, a die is wanted, not a number. Write it like “d6”.")
    return value


def _power(term: str) -> Fields | None:
    for gift, pattern in _POWERS.items():
        if found := pattern.fullmatch(term):
            tests = found["tags"] or ""
            if tests and not _tags(tests):
                raise UnknownTerm(term, f"The kinds of test are {', '.join(Tag)}.")
            amount = found.groupdict().get("amount", "1")
            return {"power.kind": gift.value, "power.amount": amount, "power.tags": _tags(tests)}
    return None


def _is_same_power(first: Fields, second: Fields) -> bool:
    """Whether two terms are one power for different tests, as in "+1 Search, +1 Attack"."""
    tags = [set(each["power.tags"]) for each in (first, second)]
    is_alike = all(first[name] == second[name] for name in ("power.kind", "power.amount"))
    return is_alike and all(tags) and tags[0].isdisjoint(tags[1])


def _tags(text: str) -> list[str]:
    """The kinds of test in the text, or an empty list if any word is not one."""
    words = [each.strip("*_") for each in re.findall(r"[^\s/&]+", text.casefold())]
    tags = [each for each in words if each not in ("and", "or")]
    return tags if _TAGS.issuperset(tags) else []

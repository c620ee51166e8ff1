"""The outline terms that only Blood & Ink has: powers, and kinds of test."""

import re
from collections.abc import Iterator

from rules.engine.ink.rolls.spec import PowerKind, Tag
from rules.packs.controls import Control, Fields
from rules.packs.outline.prerequisites import TreeNames
from rules.packs.outline.terms import TermError, TermReader, UnknownTerm

_ON = r"(?: (?:on |to |for )?(?:an? )?(?P<tags>.+?)(?: tests?)?)?"
_POWERS = {
    PowerKind.EXTRA_D10: re.compile(rf"(?:another |(?:an )?extra |\+ ?1?)d10{_ON}", re.IGNORECASE),
    PowerKind.BONUS: re.compile(rf"\+ ?(?P<amount>\d+){_ON}", re.IGNORECASE),
    PowerKind.LESS_STRESS: re.compile(
        rf"(?P<amount>\d+) less stress(?: for pushing(?: or failed help)?)?{_ON}", re.IGNORECASE
    ),
}
# An "and" before a power starts a new term. The one in "+1 Search and Attack" does not.
_AND_BEFORE_POWER = re.compile(r"(?i) (?:and|or|&) (?=\+|another |\d less)")
_TAGS = {each.casefold() for each in Tag}
_ONE_POWER = "Give the second a line of its own, or write one for both, like “+1 Search or Attack”."


class InkTermReader(TermReader):
    aliases = {
        "attack_die": "attack",
        "damage_dice": "damage",
        "max_stress": "stress",
        "armor": "armour",
        "limit": "once (?:a|per|each)",
        "harms": "inflicts stress",
    }

    def __init__(self, controls: list[Control], names: TreeNames | None = None) -> None:
        # `_power` reads these two together.
        settable = [each for each in controls if each.name not in ("power.kind", "power.amount")]
        super().__init__(settable, names)
        self._tags_field = next((each.name for each in controls if each.field == "tags"), "")

    def check_complete(self, values: Fields) -> None:
        if "power.tags" in values and "power.kind" not in values:
            tests = values["power.tags"][0].capitalize()
            raise TermError(f"“{tests}” does not say what it gives. Write it like “[+1 {tests}]”.")

    def _check_repeat(self, name: str, values: Fields, found: Fields, both: str) -> None:
        if not name.startswith("power."):
            super()._check_repeat(name, values, found, both)
        elif not _is_same_power(values, found):
            raise TermError(f"{both} are two powers. {_ONE_POWER}")

    def _terms(self, text: str) -> Iterator[tuple[str, Fields]]:
        return super()._terms(_AND_BEFORE_POWER.sub(",", text))

    def _term(self, term: str) -> Fields | None:
        if self._names and (power := _power(term)):
            return power
        if self._tags_field and (tags := _tags(term)):
            return {self._tags_field: tags}
        return super()._term(term)


def _power(term: str) -> Fields | None:
    for kind, pattern in _POWERS.items():
        if found := pattern.fullmatch(term):
            tests = found["tags"] or ""
            if tests and not _tags(tests):
                raise UnknownTerm(term, f"The kinds of test are {', '.join(Tag)}.")
            amount = found.groupdict().get("amount", "1")
            return {"power.kind": kind.value, "power.amount": amount, "power.tags": _tags(tests)}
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

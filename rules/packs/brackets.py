"""The terms that an outline puts in brackets, as in [+2 Search, 1 Stress, once a scene]."""

import re
from collections.abc import Collection

from rules.engine.claims import Gift
from rules.packs import spelling
from rules.packs.controls import Control, Fields, Kind
from rules.packs.spelling import slug

_ON = r"(?: (?:on |to |for )?(?:an? )?(?P<tags>.+?)(?: tests?)?)?"
POWERS = {
    Gift.EXTRA_D10: re.compile(rf"(?:another |(?:an )?extra |\+ ?1?)d10{_ON}", re.IGNORECASE),
    Gift.BONUS: re.compile(rf"\+ ?(?P<amount>\d+){_ON}", re.IGNORECASE),
    Gift.LESS_STRESS: re.compile(
        rf"(?P<amount>\d+) less stress(?: for pushing(?: or failed help)?)?{_ON}", re.IGNORECASE
    ),
}
BRACKETS = re.compile(r"\s*\[([^\[\]]*)\]")
NEEDS = re.compile(r"(?:needs|requires|prerequisites?):? (.+)", re.IGNORECASE)
# What a field may be called, besides its own name.
ALSO = {
    "attack_die": "attack",
    "damage_dice": "damage",
    "max_stress": "stress",
    "armor": "armour",
    "limit": "once (?:a|per|each)",
    "harms": "inflicts stress",
}
_DIE = r"(?:\d?d)?\d+"
_FIGURE = {
    Kind.NUMBER: r"\d+",
    Kind.DICE: rf"none|{_DIE}(?: ?[-+] ?{_DIE})*",
    Kind.ONE: rf"none|{_DIE}",
}


class UnknownTerm(ValueError):
    pass


def read_terms(text: str, controls: list[Control], names: Collection[str]) -> Fields:
    """By control. `names` are the slugs of the entries that a prerequisite could be."""
    values: Fields = {}
    in_tree, is_needs = any(each.name == "needs" for each in controls), False
    for written in re.findall(r'(?:["“][^"“”]*["”]|[^,;·])+', text):
        if not (term := " ".join(written.split()).rstrip(".")):
            continue
        needs = NEEDS.fullmatch(term) if in_tree else None
        found = None if needs else _term(term, controls, in_tree)
        is_needs = bool(needs) or (is_needs and not found)
        if is_needs:
            found = {"needs": prerequisites(needs[1] if needs else term, names)}
        if not found:
            raise UnknownTerm(term)
        for name, value in found.items():
            values[name] = [*values.get(name, ()), *value] if isinstance(value, list) else value
    return values


def prerequisites(words: str, names: Collection[str]) -> list[str]:
    """A name may itself hold an "and", so the longest run that is known is taken first."""
    parts = re.split(r"(?i)( and | & )", re.sub(r"(?i)^and ", "", words), maxsplit=20)
    found = []
    while parts:
        runs = range(len(parts), 0, -2)
        length = next((each for each in runs if slug("".join(parts[:each])) in names), 1)
        found.append("".join(parts[:length]).strip('"“”'))
        del parts[: length + 1]
    return found


def _term(term: str, controls: list[Control], in_tree: bool) -> Fields | None:
    if slug(term) == "hidden":
        return {"hidden": True}
    for gift, pattern in POWERS.items() if in_tree else ():
        if found := pattern.fullmatch(term):
            return {
                "power.kind": gift.value,
                "power.amount": found.groupdict().get("amount", 1),
                "power.tags": spelling.words(found["tags"] or ""),
            }
    for control in controls[1:]:
        if (value := _value(term, control)) is not None:
            return {control.name: value}
    return None


def _value(term: str, control: Control) -> object:
    called = "|".join(filter(None, (control.field.replace("_", " "), ALSO.get(control.field))))
    if control.kind is Kind.FLAG:
        found = re.fullmatch(rf"(?i)(not )?(?:{called})", term)
        return not found[1] if found else None
    is_choice = control.kind is Kind.ONE and not isinstance(control.default, int)
    if control.kind is Kind.WORD or is_choice:
        if found := re.fullmatch(rf"(?i)(?:{called}):? (.+)", term):
            return found[1]
        return next((key for key, label in control.choices if slug(label) == slug(term)), None)
    if figure := _FIGURE.get(control.kind):
        pattern = rf"(?i)(?:{called}):? ({figure})|(?:costs?:? |for )?({figure}) (?:{called})"
        found = re.fullmatch(pattern, term)
        return found[1] or found[2] if found else None
    if control.field == "tags":
        tags, known = spelling.words(term), {slug(key) for key, _ in control.choices}
        return tags if tags and known.issuperset(map(slug, tags)) else None
    return None

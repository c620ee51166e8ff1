"""Normalizing what people type in a pack: names, whitespace, dice and lists."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from pydantic import BeforeValidator

from rules.engine.dice import TIERS

LONGEST_SERIES = 1000
MAX_DICE = 4
# A run of anything but spaces and punctuation. Accents stay, since René and Rene are two names.
_WORD = re.compile(r"[^\s\x00-/:-@\[-`{-~«»\u2010-\u205e]+")
# Punctuation that changes what a name means, as in "Sword +1" and "Sword -1".
_SIGN = re.compile(r"[+#%$<=>]|(?<!\w)[-–](?=\d)|(?<=\d)[.,:/](?=\d)")


def entry_identity(name: str) -> str:
    """Equal for two names of one entry. `name_key` would merge entries that packs keep apart."""
    return " ".join([slug(name), *_SIGN.findall(unicodedata.normalize("NFKC", name))])


def slug(name: str) -> str:
    """A name without its case and punctuation. Keys are made from it, so it must never change."""
    plain = re.sub("['\u2018’]", "", unicodedata.normalize("NFKC", name).casefold())
    return "-".join(_WORD.findall(plain)) or name.strip()


def one_line(value: Any) -> Any:
    return " ".join(paragraphs(value).split()) if isinstance(value, str) else value


def paragraphs(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    text = "\n".join(value.strip().splitlines())
    if found := re.search(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", text):
        raise ValueError(f"it holds the control character U+{ord(found[0]):04X}")
    return text


def any_case(words: Iterable[str]) -> BeforeValidator:
    known: dict[str, str | None] = {slug(each): each for each in words} | {"none": None}
    return BeforeValidator(
        lambda value: known.get(slug(value), value) if isinstance(value, str) else value
    )


def parse_sides(value: Any) -> Any:
    """Read 6, "6", "d6" or "1D6" as 6, and "none" as 0."""
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"(?:1?d)?(\d{1,3})|none", value.strip(), re.IGNORECASE)
    return int(found[1] or 0) if found else value


def parse_dice(value: Any) -> Any:
    """Split text such as "2d4 + d6" into single dice. A list passes through."""
    if not isinstance(value, str):
        return value
    _require_brief(value)
    each = re.sub(r"\b([1-9])(d\d+)", lambda die: f"{die[2]} " * int(die[1]), value.casefold())
    found = [die for die in re.findall(r"[^\s,+]+", each) if die != "none"]
    # Beside a die, a bare number is a bonus and not another die.
    has_bonus = "+" in value and any(map(str.isdecimal, found))
    if has_bonus or len(found) > MAX_DICE or any(parse_sides(die) not in TIERS for die in found):
        raise ValueError(
            f"damage is up to {MAX_DICE} dice, each from d4 to d12, with no number added. "
            "Write it like “d6”, “2d4 + d8” or “none”"
        )
    return found


def split_words(value: Any) -> Any:
    """Split text such as "Attack, Defense or Search" into words. A list passes through."""
    if not isinstance(value, str):
        return value
    _require_brief(value)
    return [each for each in re.findall(r"[^\s,/&]+", value) if slug(each) not in ("and", "or")]


def split_lines(value: Any) -> Any:
    """Split text into its non-blank lines. A list passes through."""
    if not isinstance(value, str):
        return value
    return [each for each in value.splitlines() if each.strip()]


def _require_brief(series: str) -> None:
    if len(series) > LONGEST_SERIES:
        raise ValueError(f"there is room for {LONGEST_SERIES} characters here")

"""A pasted list or tree, as the entries of one section or of several."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches

from rules.engine.refusal import Refusal
from rules.packs.brackets import UnknownTerm, read_terms
from rules.packs.chapters import Section
from rules.packs.controls import Control, Fields, described_by
from rules.packs.spelling import slug
from rules.packs.twigs import Twig, twigs_of

_BRACKETS = re.compile(r"\s*\[([^\[\]]*)\]")
# Round ones hold terms only after the name or at the end, and only if they read as terms.
_ROUND = re.compile(r" \(([^()]*)\)(?=\.?$|:|\t| [-–—|] )")
_QUOTED = r'"([^"]+)"|“([^“”]+)”|\'(.+?)\'|\u2018(.+?)’|\*\*(.+?)[.:]?\*\*'
_APART = r"\s*(?::(?:\s+|$)|\t\s*| [-–|] | -- |—)\s*"
_NAME_THEN_WORDS = re.compile(rf"(?:{_QUOTED})(?:{_APART}|(?<=\*) |$)|(.+?)(?:{_APART}|$)")
_FILLER = ("the", "tree", "trees", "pigmentation", "pigmentations", "class", "skills", "table")
_MISSPELT = 0.9


@dataclass(frozen=True)
class Written:
    """One entry: its line in the outline, and its values by control."""

    line: int
    name: str
    values: Fields


def divide(text: str, section: Section | None, kin: Sequence[Section]) -> dict[Section, list[Twig]]:
    """An outline that begins with the heading of one of the `kin` may go on to the others."""
    twigs = twigs_of(text)
    headings = {_plain(each.heading): each for each in kin}
    if twigs and _plain(twigs[0].words) not in headings and _is_title(twigs[0], section, kin):
        twigs = twigs[0].under + twigs[1:]
    if not twigs:
        raise Refusal("Paste or type a list first.")
    if section and _plain(twigs[0].words) not in headings:
        return {section: twigs}
    parts: dict[Section, list[Twig]] = {}
    first = twigs[0]
    is_indented = bool(first.under) and not first.is_heading
    for twig in twigs:
        words = _plain(twig.words)
        if found := headings.get(words):
            part = parts.setdefault(found, [])
            part += twig.under
        elif (
            twig is first
            or is_indented
            or twig.is_heading
            or get_close_matches(words, headings, cutoff=_MISSPELT)
        ):
            known = ", ".join(each.heading for each in kin)
            raise Refusal(f"Line {twig.line}: “{twig.words[:60]}” should be one of {known}.")
        else:
            part.append(twig)
    for found, part in parts.items():
        if not part:
            raise Refusal(f"Nothing stands under “{found.heading}”. Is the outline cut off?")
    return parts


def read_outline(
    twigs: list[Twig], section: Section, controls: list[Control], kept: Collection[str]
) -> list[Written]:
    """`kept` names the entries that the section will have besides these."""
    describes = described_by(controls)
    lines = list(_flattened(twigs) if section.is_tree or not describes else _joined(twigs))
    names = {slug(name) for name in kept}
    names |= {slug(_name_and_words(_BRACKETS.sub("", twig.words))[0]) for twig, _ in lines}
    written: dict[int, Written] = {}
    for twig, parent in lines:
        words, values = _without_terms(twig, controls, names)
        name, rest = _name_and_words(words) if describes else (_unquoted(words), "")
        values |= {controls[0].name: name} | ({describes: rest} if rest else {})
        if parent and section.is_tree:
            values["needs"] = [written[parent.line].name, *values.get("needs", ())]
        written[twig.line] = Written(twig.line, name, values)
    return list(written.values())


def _plain(heading: str) -> str:
    return "-".join(word for word in slug(heading).split("-") if word not in _FILLER)


def _is_title(twig: Twig, section: Section | None, kin: Sequence[Section]) -> bool:
    if words := _plain(twig.words):
        return (twig.is_heading and not kin) or bool(section and words == _plain(section.title))
    return twig.is_heading or bool(twig.under) or twig.words.endswith(":")


def _flattened(twigs: list[Twig], parent: Twig | None = None) -> Iterator[tuple[Twig, Twig | None]]:
    for twig in twigs:
        yield twig, parent
        yield from _flattened(twig.under, twig)


def _joined(twigs: list[Twig]) -> Iterator[tuple[Twig, None]]:
    """In a list with no levels, a line that is indented describes the one above."""
    for twig in twigs:
        below = [each for each, _ in _flattened(twig.under)]
        if len(below) > 1:
            raise Refusal(
                f"Line {below[1].line}: this list has no levels. Line its entries up, "
                "with at most one line of description under each."
            )
        words = twig.words
        if below:
            described = _name_and_words(_BRACKETS.sub("", words))[1]
            words = f"{words if described else words.rstrip(':') + ':'} {below[0].words}"
        yield Twig(twig.line, words, twig.indent), None


def _without_terms(twig: Twig, controls: list[Control], names: set[str]) -> tuple[str, Fields]:
    terms, words = _BRACKETS.findall(twig.words), _BRACKETS.sub("", twig.words)
    if "[" in words:
        raise Refusal(f"Line {twig.line}: a bracket is never closed. Is the line cut off?")
    for found in _ROUND.finditer(words):
        with suppress(UnknownTerm):
            if read_terms(found[1], controls, names).keys() - {"hidden"}:
                terms.append(found[1])
                words = words.replace(found[0], "")
    try:
        return words.strip(), read_terms(",".join(terms), controls, names)
    except UnknownTerm as unknown:
        raise Refusal(
            f"Line {twig.line}: “{str(unknown)[:60]}” is not a term that this list knows. "
            "Put words of your own in round brackets."
        ) from unknown


def _name_and_words(words: str) -> tuple[str, str]:
    found = _NAME_THEN_WORDS.match(words)
    if not found:
        return "", ""
    return next(filter(None, found.groups())), _unquoted(words[found.end() :])


def _unquoted(words: str) -> str:
    found = re.fullmatch(_QUOTED, words)
    return next(filter(None, found.groups())) if found else words

"""A pasted list or tree, as the entries of one section or of several."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches

from rules.engine.refusal import Refusal
from rules.packs.brackets import BRACKETS, UnknownTerm, prerequisites, read_terms
from rules.packs.chapters import Section
from rules.packs.controls import Control, Fields, described_by
from rules.packs.markers import RANKED
from rules.packs.naming import is_title, name_and_words, stops_in, unquoted
from rules.packs.spelling import slug
from rules.packs.twigs import Twig, flattened, indented_by_markers, nested, twigs_of
from rules.packs.wrapping import joined, unwrapped

# Round ones hold terms only after the name or at the end, and only if they read as terms.
_ROUND = re.compile(r" \(([^()]*)\)(?=\.?$|\. |:|\t| [-–—|] )")
_REQUIRES = re.compile(r"(?:^|(?<=[.!?;,] ))(?:needs|requires|prerequisites?):? ", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(\d{1,2}) [A-Z]")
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
    if twigs and _plain(twigs[0].words) not in headings and _is_list_title(twigs[0], section, kin):
        twigs = twigs[0].under + twigs[1:]
    if not twigs:
        raise Refusal("Paste or type a list first.")
    if section and _plain(twigs[0].words) not in headings:
        return {section: twigs}
    parts: dict[Section, list[Twig]] = {}
    first = twigs[0]
    is_indented = bool(first.under) and not first.is_heading
    for twig in twigs:
        # A wrapped line may be one word, such as "target."
        is_tail = twig is not first and twig.words[0].islower() and twig.words.endswith(".")
        words = "" if is_tail else _plain(twig.words)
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
    whole = unwrapped((each for each, _ in flattened(twigs)), describes=bool(describes))
    if section.is_tree or all(each.marker and each.marker.kind in RANKED for each in whole):
        whole = indented_by_markers(whole)
    twigs = nested(whole)
    lines = list(flattened(twigs) if section.is_tree or not describes else _joined(twigs))
    names = {slug(name) for name in kept}
    names |= {slug(name_and_words(BRACKETS.sub("", twig.words))[0]) for twig, _ in lines}
    written: dict[int, Written] = {}
    for twig, parent in lines:
        if section.is_rolled and not twig.marker and (bare := _BARE_NUMBER.match(twig.words)):
            raise Refusal(
                f"Line {twig.line}: “{bare[1]}” could be the line’s number, or part of its name. "
                f"Write “{bare[1]}.” for a number, or put the name in quotes."
            )
        words, values = _without_terms(twig, controls, names)
        name, rest = name_and_words(words) if describes else (unquoted(words), "")
        if section.is_tree:
            rest, needs = _without_needs(twig.line, rest, names)
            values |= {"needs": [*values.get("needs", ()), *needs]} if needs else {}
        values |= {controls[0].name: name} | ({describes: rest} if rest else {})
        if parent and section.is_tree:
            values["needs"] = [written[parent.line].name, *values.get("needs", ())]
        written[twig.line] = Written(twig.line, name, values)
    return list(written.values())


def _plain(heading: str) -> str:
    return "-".join(word for word in slug(heading).split("-") if word not in _FILLER)


def _is_list_title(twig: Twig, section: Section | None, kin: Sequence[Section]) -> bool:
    if words := _plain(twig.words):
        return (twig.is_heading and not kin) or bool(section and words == _plain(section.title))
    return twig.is_heading or bool(twig.under) or twig.words.endswith(":")


def _joined(twigs: list[Twig]) -> Iterator[tuple[Twig, None]]:
    """In a list with no levels, a line that is indented describes the one above."""
    for twig in twigs:
        below = [each for each, _ in flattened(twig.under)]
        if len(below) > 1:
            raise Refusal(
                f"Line {below[1].line}: this list has no levels. Line its entries up, "
                "with at most one line of description under each."
            )
        words = joined(twig.words, below[0].words) if below else twig.words
        yield replace(twig, words=words), None


def _without_terms(twig: Twig, controls: list[Control], names: set[str]) -> tuple[str, Fields]:
    terms, words = BRACKETS.findall(twig.words), BRACKETS.sub("", twig.words)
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


def _without_needs(line: int, words: str, names: set[str]) -> tuple[str, list[str]]:
    """A book says "Requires First Blot." in the description. "Requires a free hand." stays."""
    needs: list[str] = []
    for found in reversed(list(_REQUIRES.finditer(words))):
        rest = words[found.end() :]
        stop = next(stops_in(rest), None)
        said = (rest[: stop.start(2)] if stop else rest).rstrip(".")
        parts = [said] if slug(said) in names else said.split(", ")
        wanted = [each for part in parts for each in prerequisites(part, names)]
        wanted = [each if slug(each) in names else each.removeprefix("the ") for each in wanted]
        unknown = [each for each in wanted if slug(each) not in names and slug(each) != "none"]
        for each in unknown:
            if is_title(each) and not any(map(str.isdecimal, each)):
                raise Refusal(
                    f"Line {line}: it requires “{each[:60]}”, and no Pigmentation in this tree is "
                    "called that. Mend the name, or reword the sentence."
                )
        needs[:0] = [each for each in wanted if slug(each) in names]
        if not unknown:
            before = re.sub("[;,] $", ". ", words[: found.start()])
            words = (before + (rest[stop.end() :] if stop else "")).strip()
    return words, needs

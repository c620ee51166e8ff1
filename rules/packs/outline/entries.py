"""The lines of one section, as its entries."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from rules.packs.chapters import Section
from rules.packs.controls import Control, Fields, described_by
from rules.packs.outline.joining import join_indented, join_wrapped
from rules.packs.outline.levels import RANKED, indented_by_markers, with_parents
from rules.packs.outline.lines import Line
from rules.packs.outline.names import split, unquoted
from rules.packs.outline.prerequisites import TreeNames
from rules.packs.outline.terms import BRACKETS, TermError, TermReader
from rules.packs.schema import MOST_ENTRIES, MOST_PIGMENTATIONS

MOST_BRACKETS = 20
# Round ones hold terms only after the name or at the end, and only if they read as terms.
_ROUND = re.compile(r" \(([^()]*)\)(?=\.?$|\. |:|\s?[\t\n(]| [-–—|] )")


@dataclass(frozen=True)
class PastedEntry:
    line: Line
    name: str
    # By control.
    values: Fields
    # Words that look like terms or a prerequisite, but are not, and so stay as they were written.
    unread: tuple[str, ...] = ()


def read_entries(
    lines: list[Line], section: Section, controls: list[Control], kept: Collection[str]
) -> list[PastedEntry]:
    """`kept` names the entries that the section will have besides these."""
    describes = described_by(controls)
    lines = join_wrapped(lines, has_descriptions=bool(describes), is_tree=section.is_tree)
    if section.is_tree or all(each.marker and each.marker.kind in RANKED for each in lines):
        lines = indented_by_markers(lines)
    if describes and not section.is_tree:
        lines = join_indented(lines)
    most = MOST_PIGMENTATIONS if section.is_tree else MOST_ENTRIES
    if len(lines) > most:
        raise lines[most].refusal(f"this list has room for {most} entries.")
    # A tree is read twice, since a line may need a name that comes later.
    reader = TermReader(controls, TreeNames([]) if section.is_tree else None)
    entries = [_read(each, controls, reader) for each in lines]
    if section.is_tree:
        return _read_tree(lines, controls, TreeNames([*kept, *(each.name for each in entries)]))
    return entries


def _read_tree(lines: list[Line], controls: list[Control], names: TreeNames) -> list[PastedEntry]:
    reader = TermReader(controls, names)
    entries: dict[int, PastedEntry] = {}
    for line, parent in with_parents(lines):
        entry = _read(line, controls, reader)
        text, said, unmatched = names.take_from(line, entry.values.pop("text", ""))
        above = [entries[parent.number].name] if parent else []
        needs = [*above, *entry.values.get("needs", ()), *said]
        given = {field: value for field, value in (("text", text), ("needs", needs)) if value}
        unread = (*entry.unread, *unmatched)
        entries[line.number] = PastedEntry(line, entry.name, entry.values | given, unread)
    return list(entries.values())


def _read(line: Line, controls: list[Control], reader: TermReader) -> PastedEntry:
    describes = described_by(controls)
    try:
        text, values, unread = _without_terms(line.text, reader, 2 if describes else 1)
    except TermError as error:
        raise line.refusal(str(error)) from error
    name, description, _ = split(text) if describes else (unquoted(text), "", None)
    if description:
        values[describes] = description
    return PastedEntry(line, name, values | {controls[0].name: name}, unread)


def _without_terms(
    text: str, reader: TermReader, columns: int
) -> tuple[str, Fields, tuple[str, ...]]:
    """A spreadsheet's cells after the first `columns` are read as round brackets are."""
    terms, text = BRACKETS.findall(text), BRACKETS.sub("", text)
    if "[" in text:
        raise TermError("a bracket is never closed. Is the line cut off?")
    if "]" in text:
        raise TermError("a bracket is never opened. Put “[” before the terms.")
    candidates = [(found[0], found[1]) for found in _ROUND.finditer(text)]
    candidates += [(f"\t{each}", each) for each in text.split("\t")[columns:]]
    if len(terms) + len(candidates) > MOST_BRACKETS:
        raise TermError(f"an entry can have {MOST_BRACKETS} brackets or cells.")
    unread = []
    for written, words in candidates:
        if reader.can_read(words):
            terms.append(words)
            text = "".join(text.rsplit(written, 1))
        elif re.match(r"\+ ?\d", words) or ("," in words and reader.can_read(words.split(",")[0])):
            unread.append(words)
    values = reader.read(terms)
    if "power.tags" in values and "power.kind" not in values:
        tests = values["power.tags"][0].capitalize()
        raise TermError(f"“{tests}” does not say what it gives. Write it like “[+1 {tests}]”.")
    return text.strip(), values, tuple(unread)

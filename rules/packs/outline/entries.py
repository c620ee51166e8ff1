"""Turning the pasted lines of one section into its entries."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from rules.packs.chapters import Section
from rules.packs.controls import Control, Fields, description_field
from rules.packs.outline.joining import join_wrapped
from rules.packs.outline.levels import indented_by_markers, with_parents
from rules.packs.outline.lines import OutlineLine
from rules.packs.outline.markers import series_of
from rules.packs.outline.names import split_name, unquoted
from rules.packs.outline.prerequisites import TreeNames
from rules.packs.outline.terms import BRACKETS, TermError, TermReader
from rules.packs.schema import MAX_ENTRIES, MAX_TREE_ENTRIES

MAX_BRACKETS = 20
# Round brackets that may hold terms: those after the name, or at the end of the line.
_ROUND_BRACKETS = re.compile(r" \(([^()]*)\)(?=\.?$|\. |:|\s?[\t\n(]| [-–—|] )")


@dataclass(frozen=True)
class PastedEntry:
    line: OutlineLine
    name: str
    # By control name.
    values: Fields
    # Text that resembles a term or a prerequisite but did not parse, and was left as typed.
    unread: list[str]


def read_entries(
    lines: list[OutlineLine], section: Section, controls: list[Control], kept: Collection[str]
) -> list[PastedEntry]:
    """`kept` names the entries that the section will have besides these."""
    if all(each.marker and series_of(each.marker) in "•◦▪" for each in lines):
        lines = indented_by_markers(lines)
    has_descriptions = bool(description_field(controls))
    lines = join_wrapped(lines, has_descriptions=has_descriptions, is_tree=section.is_tree)
    most = MAX_TREE_ENTRIES if section.is_tree else MAX_ENTRIES
    if len(lines) > most:
        raise lines[most].refusal(f"this list has room for {most} entries.")
    # A tree is read twice, since a line may need a name that comes later.
    reader = section.reader(controls, TreeNames([]) if section.is_tree else None)
    entries = [_read(each, controls, reader) for each in lines]
    if not section.is_tree:
        return entries
    names = TreeNames([*kept, *(each.name for each in entries)])
    reader, tree = section.reader(controls, names), dict[int, PastedEntry]()
    for line, parent in with_parents(indented_by_markers(lines)):
        entry = _read(line, controls, reader)
        tree[line.number] = _with_needs(entry, [tree[parent.number].name] if parent else [], names)
    return list(tree.values())


def _with_needs(entry: PastedEntry, above: list[str], names: TreeNames) -> PastedEntry:
    text, said, unmatched = names.extract_needs(entry.values.pop("text", ""))
    needs = [*above, *entry.values.get("needs", ()), *said]
    given = {field: value for field, value in (("text", text), ("needs", needs)) if value}
    return replace(entry, values=entry.values | given, unread=entry.unread + unmatched)


def _read(line: OutlineLine, controls: list[Control], reader: TermReader) -> PastedEntry:
    description_control = description_field(controls)
    try:
        text, values, unread = _without_terms(line.text, reader, 2 if description_control else 1)
    except TermError as error:
        raise line.refusal(str(error)) from error
    name, description, _ = split_name(text) if description_control else (unquoted(text), "", "")
    if description:
        values[description_control] = description
    return PastedEntry(line, name, values | {controls[0].name: name}, unread)


def _without_terms(text: str, reader: TermReader, columns: int) -> tuple[str, Fields, list[str]]:
    """Split off the terms, which are in brackets or in a spreadsheet's cells after `columns`."""
    terms, text = BRACKETS.findall(text), BRACKETS.sub("", text)
    if "[" in text or "]" in text:
        raise TermError("a bracket is not both opened and closed. Is the line cut off?")
    candidates = [(found[0], found[1]) for found in _ROUND_BRACKETS.finditer(text)]
    candidates += [(f"\t{each}", each) for each in text.split("\t")[columns:]]
    if len(terms) + len(candidates) > MAX_BRACKETS:
        raise TermError(f"an entry can have {MAX_BRACKETS} brackets or cells.")
    unread = []
    for written, words in candidates:
        if reader.can_read(words):
            terms.append(words)
            text = "".join(text.rsplit(written, 1))
        elif re.match(r"\+ ?\d", words) or ("," in words and reader.can_read(words.split(",")[0])):
            unread.append(words)
    values = reader.read(terms)
    reader.check_complete(values)
    return text.strip(), values, unread

"""Editing a pack. Each edit returns a new, validated pack, or is refused as a whole."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rules.engine.refusal import Refusal
from rules.packs.chapters import Section
from rules.packs.controls import Control, ControlKind, Fields, controls_of, with_values
from rules.packs.normalizing import entry_identity, split_lines
from rules.packs.outline.entries import PastedEntry, read_entries
from rules.packs.outline.headings import lines_by_section, title_of
from rules.packs.outline.lines import OutlineLine, lines_of
from rules.packs.references import EntryIndex, PackPath, keys_for
from rules.packs.schema import AnyPack
from rules.packs.validation import PackError, validate_pack


class PasteResult(NamedTuple):
    pack: AnyPack
    parts: dict[Section, list[PastedEntry]]
    # The line that was left out as the outline's title.
    title: OutlineLine | None


class PackDraft:
    """A pack as mutable plain data, which may be invalid until `validated` is called."""

    def __init__(self, pack: AnyPack) -> None:
        self.data: Fields = pack.model_dump(mode="json")
        self.sections = {each.key: each for part in pack.chapters() for each in part.sections}
        self._model = type(pack)
        self._lines: dict[PackPath, int] = {}

    def section(self, key: str) -> Section:
        if key not in self.sections:
            raise Refusal("That part of the pack is no longer there.")
        return self.sections[key]

    def validated(self) -> AnyPack:
        return validate_pack(self.data["game"], self.data, self._lines)

    def entries(self, section: Section) -> list[Fields]:
        found = self._at(section.path)
        return found if section.singular else [found]

    def entry(self, section: Section, name: str) -> Fields:
        wanted = entry_identity(name)
        for each in self.entries(section):
            if not section.singular or entry_identity(name_of(each)) == wanted:
                return each
        raise Refusal(f"“{name[:60]}” has been renamed or removed meanwhile.")

    def controls(self, section: Section, entry: Fields | None = None) -> list[Control]:
        beside = [each for each in self.entries(section) if each is not entry]
        return controls_of(section.model, self.data, beside)

    def write(self, section: Section, name: str, values: Mapping[str, Any]) -> AnyPack:
        """With no `name`, the entry is a new one. A Refusal names the control at fault."""
        entries, controls = self.entries(section), self.controls(section)
        if section.singular and not name:
            entries.append(entry := {})
        else:
            entry = self.entry(section, name)
        entry |= with_values(entry, values)
        for control in controls:
            if control.kind is ControlKind.NAMES and control.refers_to and control.name in values:
                names = split_lines(values[control.name])
                keys = _index(self.data[control.refers_to]).keys_of_names(names)
                entry |= with_values(entry, {control.name: keys})
        at = next(at for at, each in enumerate(entries) if each is entry)
        path = (*section.path, at) if section.singular else section.path
        try:
            return self.validated()
        except PackError as fault:
            inner = fault.place[len(path) :] if fault.place[: len(path)] == path else ()
            named = (".".join(map(str, inner[:length])) for length in (2, 1))
            field = next((each for each in named if each in values), "")
            if not field and fault.place[-1:] == ("needs",):
                field = "needs"
            cause = f"{fault.cause[0].upper()}{fault.cause[1:]}."
            raise Refusal(cause, field or next(iter(values))) from fault

    def hide(self, section: Section, name: str, *, hidden: bool) -> AnyPack:
        if not section.can_hide:
            raise Refusal("That cannot be hidden.")
        self.entry(section, name)["hidden"] = hidden
        return self.validated()

    def remove(self, section: Section, name: str) -> AnyPack:
        gone, entries = self.entry(section, name), self.entries(section)
        if not section.singular:
            raise Refusal("That cannot be removed.")
        entries.remove(gone)
        for each in entries:
            if section.is_tree and gone["key"] in each["needs"]:
                each["needs"] = [key for key in each["needs"] if key != gone["key"]] + gone["needs"]
        self._model.drop_references(self.data, section.path, {gone.get("key", "")})
        return self.validated()

    def paste(
        self,
        text: str,
        section: Section,
        group: Sequence[Section],
        *,
        replace: bool,
        together: bool,
    ) -> PasteResult:
        if not section.singular:
            raise Refusal("That is not a list.")
        lines, filler = lines_of(text, self._model.units), self._model.heading_filler
        title = title_of(lines, section, group, filler) if lines else None
        if title:
            lines = lines[1:]
        if not lines:
            raise Refusal("Paste or type a list first.")
        parts = {}
        only = None if together and group else section
        for part, its_lines in lines_by_section(lines, only, group, filler).items():
            kept = [] if replace else list(map(name_of, self.entries(part)))
            parts[part] = read_entries(its_lines, part, self.controls(part), kept)
            self._insert_pasted(part, parts[part], replace=replace)
        return PasteResult(self.validated(), parts, title)

    def _insert_pasted(self, section: Section, pasted: list[PastedEntry], *, replace: bool) -> None:
        """An entry that already exists keeps its key, since sheets refer to it by that."""
        entries = self.entries(section)
        before = {entry_identity(name_of(each)): each for each in entries}
        if replace:
            entries.clear()
        places = {entry_identity(name_of(each)): at for at, each in enumerate(entries)}
        needing = []
        for each in pasted:
            was = before.pop(entry_identity(each.name), {})
            kept = {field: was[field] for field in was if field == "key" or not replace}
            at = places.pop(entry_identity(each.name), len(entries))
            entries[at : at + 1] = [with_values(kept, each.values)]
            self._lines[*section.path, at] = each.line.number
            if "needs" in each.values:
                needing.append(entries[at])
        if needing:
            tree = _index(entries)
            for entry in needing:
                entry["needs"] = tree.keys_of_names(entry["needs"])
        if replace:
            gone = {each.get("key", "") for each in before.values()}
            self._model.drop_references(self.data, section.path, gone)

    def _at(self, path: PackPath) -> Any:
        found: Any = self.data
        for step in path:
            if isinstance(step, int) and step == len(found):
                found.append([])
            found = found[step]
        return found


def name_of(entry: Fields) -> str:
    return str(entry.get("name") or entry.get("title") or "")


def emptied_lists(before: AnyPack, after: AnyPack) -> list[str]:
    """The titles of the lists that lose every entry, or of their chapter if all of its lists do."""
    was, now = PackDraft(before), PackDraft(after)
    filled = {key for key, each in was.sections.items() if each.singular and was.entries(each)}
    titles = []
    for chapter in after.chapters():
        lists = [each for each in chapter.sections if each.singular]
        lost = [each.title for each in lists if each.key in filled and not now.entries(each)]
        titles += [chapter.title] if lost and not any(map(now.entries, lists)) else lost
    return titles


def _index(entries: list[Fields]) -> EntryIndex:
    """Index the entries by the keys that validation will give them."""
    names = list(map(name_of, entries))
    keys = keys_for(names, [each.get("key", "") for each in entries])
    return EntryIndex(dict(zip(keys, names, strict=True)), "entry")

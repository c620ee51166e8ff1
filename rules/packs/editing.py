"""Editing a pack. Each edit returns a new, validated pack, or is refused as a whole."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rules.engine.refusal import Refusal
from rules.packs.chapters import Section, chapters_of
from rules.packs.controls import Control, Fields, controls_of, with_values
from rules.packs.normalizing import entry_identity, split_lines
from rules.packs.outline.entries import PastedEntry, read_entries
from rules.packs.outline.headings import lines_by_section, title_of
from rules.packs.outline.lines import OutlineLine, lines_of
from rules.packs.references import EntryIndex, PackPath, keys_for
from rules.packs.validation import AnyPack, PackError, validate_pack


class PasteResult(NamedTuple):
    pack: AnyPack
    parts: dict[Section, list[PastedEntry]]
    # The line that was left out as the outline's title.
    title: OutlineLine | None


class PackDraft:
    """A pack as mutable plain data, which may be invalid until `validated` is called."""

    def __init__(self, pack: AnyPack) -> None:
        self.data: Fields = pack.model_dump(mode="json")
        self.sections = {each.key: each for part in chapters_of(pack) for each in part.sections}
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
        entries = self.entries(section)
        if section.singular and not name:
            entries.append(entry := {})
        else:
            entry = self.entry(section, name)
        entry |= with_values(entry, values)
        if "fight.foes" in values:
            foes = split_lines(values["fight.foes"])
            entry["fight"]["foes"] = _index(self.data["foes"]).keys_of_names(foes)
        at = next(at for at, each in enumerate(entries) if each is entry)
        path = (*section.path, at) if section.singular else section.path
        try:
            return self.validated()
        except PackError as fault:
            inner = fault.place[len(path) :] if fault.place[: len(path)] == path else ()
            named = (".".join(map(str, inner[:length])) for length in (2, 1))
            control = next((each for each in named if each in values), "")
            if not control and fault.place[-1:] == ("needs",):
                control = "needs"
            cause = f"{fault.cause[0].upper()}{fault.cause[1:]}."
            raise Refusal(cause, control or next(iter(values))) from fault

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
        self._drop_references(section, [gone])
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
        lines = lines_of(text)
        title = title_of(lines, section, group) if lines else None
        if title:
            lines = lines[1:]
        if not lines:
            raise Refusal("Paste or type a list first.")
        parts = {}
        for part, its_lines in lines_by_section(
            lines, None if together and group else section, group
        ).items():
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
            if "power.kind" in each.values:
                kept.pop("power", None)
            at = places.pop(entry_identity(each.name), len(entries))
            entries[at : at + 1] = [with_values(kept, each.values)]
            self._lines[*section.path, at] = each.line.number
            if "needs" in each.values:
                needing.append(entries[at])
        if needing:
            tree = _index(entries)
            for entry in needing:
                entry["needs"] = tree.keys_of_names(entry["needs"])
        self._drop_references(section, list(before.values()) if replace else [])

    def _at(self, path: PackPath) -> Any:
        found: Any = self.data
        for step in path:
            if isinstance(step, int) and step == len(found):
                found.append([])
            found = found[step]
        return found

    def _drop_references(self, section: Section, gone: list[Fields]) -> None:
        """Remove the references to entries that have been deleted."""
        keys = {each.get("key") for each in gone}
        if section.path == ("weapon_families",):
            kits = (choice for each in self.data["classes"] for choice in each["equipment"])
            for item in (item for choice in kits for item in choice if item["family"] in keys):
                item["family"] = ""
        if section.path == ("foes",):
            for fight in (each["fight"] for each in self.data["mysteries"]):
                fight["foes"] = [key for key in fight["foes"] if key not in keys]


def name_of(entry: Fields) -> str:
    return str(entry.get("name") or entry.get("title") or "")


def _index(entries: list[Fields]) -> EntryIndex:
    """Index the entries by the keys that validation will give them."""
    names = list(map(name_of, entries))
    keys = keys_for(names, [each.get("key", "") for each in entries])
    return EntryIndex(dict(zip(keys, names, strict=True)), "entry")


def emptied_lists(before: AnyPack, after: AnyPack) -> list[str]:
    """The titles of the lists that lose every entry, or of their chapter if all of its lists do."""
    was, now = PackDraft(before), PackDraft(after)
    filled = {
        section.key
        for chapter in chapters_of(before)
        for section in chapter.sections
        if section.singular and was.entries(section)
    }
    titles = []
    for chapter in chapters_of(after):
        lists = [each for each in chapter.sections if each.singular]
        lost = [each.title for each in lists if each.key in filled and not now.entries(each)]
        titles += [chapter.title] if lost and not any(map(now.entries, lists)) else lost
    return titles

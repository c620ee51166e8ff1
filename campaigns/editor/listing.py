"""The entries of a pack's section as the editor lists them, with a preview of any changes."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.games.interface import Game
from rules.packs.chapters import Section
from rules.packs.controls import Control, ControlKind, Fields, description_field
from rules.packs.editing import PackDraft, name_of
from rules.packs.normalizing import entry_identity
from rules.packs.outline.entries import PastedEntry

FREE_TEXT = (ControlKind.LINE, ControlKind.NOTES, ControlKind.NAMES)


@dataclass(frozen=True)
class ListedEntry:
    name: str
    text: str
    terms: str
    hidden: bool
    # The die face that rolls this entry, or 0.
    face: int
    # In a preview, "New" or "Changed".
    change: str
    # In a preview: the pasted text that it came from, and its description before the change.
    pasted: PastedEntry | None
    was: str


@dataclass(frozen=True)
class SectionListing:
    section: Section
    lines: tuple[ListedEntry, ...]
    tree: object
    # In a preview, the entries that would be deleted.
    removed_names: tuple[str, ...]

    @property
    def blank_faces(self) -> int:
        """How many faces of the section's die have no entry. 0 if the die has no fixed size."""
        offered = sum(not each.hidden for each in self.lines)
        return max(self.section.die - offered, 0)


def list_section(
    game: Game,
    draft: PackDraft,
    section: Section,
    before: PackDraft | None = None,
    pasted: Iterable[PastedEntry] = (),
) -> SectionListing:
    sources = {entry_identity(each.name): each for each in pasted}
    old_controls = (before or draft).controls(section)
    entries, controls = draft.entries(section), draft.controls(section)
    was = {entry_identity(name_of(each)): each for each in (before or draft).entries(section)}
    text_key, lines, face = description_field(controls), [], 0
    for entry in entries:
        name = entry_identity(name_of(entry))
        hidden, old = entry.get("hidden", False), was.pop(name, None)
        change, old_details = "", []
        if not old:
            change = "New"
        elif old != entry:
            change = "Changed"
            old_details = [old.get(text_key, ""), *_details(game, section, old_controls, old)]
        if not hidden:
            face += 1
        rolled = section.is_rolled and not hidden and (not section.die or face <= section.die)
        lines.append(
            ListedEntry(
                name_of(entry),
                entry.get(text_key, ""),
                " · ".join(filter(None, _details(game, section, controls, entry))),
                hidden,
                face if rolled else 0,
                change,
                sources.get(name),
                " · ".join(filter(None, old_details)),
            )
        )
    tree = game.pack_tree(entries) if section.is_tree else None
    return SectionListing(section, tuple(lines), tree, tuple(map(name_of, was.values())))


def _details(game: Game, section: Section, controls: list[Control], entry: Fields) -> list[str]:
    if not section.is_tree:
        return [_detail(each, entry) for each in controls[1:]]
    names = dict(next(each for each in controls if each.name == "needs").choices)
    needs = " and ".join(names[key] for key in entry["needs"])
    return [game.describe_tree_entry(entry), f"Needs {needs}" if needs else ""]


def _detail(control: Control, entry: Fields) -> str:
    """One field in brief. "" for a default value, and for free text, which may be secret."""
    value = control.value_in(entry)
    if value == control.value_in(None) or control.kind in FREE_TEXT:
        return ""
    if control.kind is ControlKind.FLAG:
        return control.label if value else f"Not {control.label}"
    if control.kind is ControlKind.MANY:
        return ", ".join(value)
    if control.kind is ControlKind.WORD:
        return str(value)
    return f"{control.label} {dict(control.choices).get(value, value)}"

"""The sections of a pack, as the editor shows them."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.packs.chapters import Section
from rules.packs.controls import Control, Fields, Kind, described_by
from rules.packs.editing import Draft, name_of
from rules.packs.offering import closed_up
from rules.packs.outline.entries import PastedEntry
from rules.packs.schema import Pigmentation
from rules.packs.spelling import identity
from sheets.powers import terms_of
from sheets.tree import Tree, bare_tree


@dataclass(frozen=True)
class Line:
    name: str
    text: str
    terms: str
    hidden: bool
    # The face of the die that gives it.
    face: int
    # In a preview, "New" or "Changed".
    change: str
    # In a preview: what it was read from, and its words and terms before the change.
    pasted: PastedEntry | None
    was: str


@dataclass(frozen=True)
class Listing:
    section: Section
    lines: tuple[Line, ...]
    tree: Tree | None
    # In a preview, the names of the entries that would go.
    gone: tuple[str, ...]

    @property
    def blank_faces(self) -> int:
        """Only a die of a fixed size can have any."""
        offered = sum(not each.hidden for each in self.lines)
        return max(self.section.die - offered, 0)


def listing(
    draft: Draft, section: Section, before: Draft | None = None, pasted: Iterable[PastedEntry] = ()
) -> Listing:
    sources = {identity(each.name): each for each in pasted}
    old_controls = (before or draft).controls(section)
    entries, controls = draft.entries(section), draft.controls(section)
    was = {identity(name_of(each)): each for each in (before or draft).entries(section)}
    describes, lines, face = described_by(controls), [], 0
    for entry in entries:
        name = identity(name_of(entry))
        hidden, old = entry.get("hidden", False), was.pop(name, None)
        is_changed = old and old != entry
        said = (
            [old.get(describes), *_terms(section, old_controls, old)] if old and is_changed else []
        )
        face += not hidden
        rolled = section.is_rolled and not hidden and face <= (section.die or face)
        lines.append(
            Line(
                name_of(entry),
                entry.get(describes, ""),
                " · ".join(filter(None, _terms(section, controls, entry))),
                hidden,
                face if rolled else 0,
                "Changed" if is_changed else "" if old else "New",
                sources.get(name),
                " · ".join(filter(None, said)),
            )
        )
    nodes = map(Pigmentation.model_validate, entries)
    tree = bare_tree(closed_up(nodes)) if section.is_tree else None
    return Listing(section, tuple(lines), tree, tuple(map(name_of, was.values())))


def _terms(section: Section, controls: list[Control], entry: Fields) -> list[str]:
    if not section.is_tree:
        return [_term(each, entry) for each in controls[1:]]
    node = Pigmentation.model_validate(entry)
    names = dict(next(each for each in controls if each.name == "needs").choices)
    needs = " and ".join(names[key] for key in node.needs)
    return [terms_of(node.as_power("")), needs and f"Needs {needs}"]


def _term(control: Control, entry: Fields) -> str:
    """Nothing for what is usual, nor for long words, which may be secrets."""
    value = control.value_in(entry)
    if value == control.value_in(None) or control.kind in (Kind.LINE, Kind.NOTES, Kind.NAMES):
        return ""
    if control.kind is Kind.FLAG:
        return control.label if value else f"Not {control.label}"
    if control.kind is Kind.MANY:
        return ", ".join(value)
    if control.kind is Kind.WORD:
        return str(value)
    return f"{control.label} {dict(control.choices).get(value, value)}"

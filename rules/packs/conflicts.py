"""Merging a pack edit with changes that someone else made after its page was loaded.

`seen` is the version that the page showed, or None if it is no longer stored. In that case
every difference is treated as someone else's change.
"""

from collections.abc import Mapping
from typing import Any

from rules.engine.refusal import Refusal
from rules.packs.chapters import Section
from rules.packs.controls import Fields
from rules.packs.editing import PackDraft, name_of
from rules.packs.normalizing import entry_identity

MAX_NAMED = 8
# By section, entry and field.
Flattened = dict[tuple[str, str, str], Any]


class PackConflict(Refusal):
    """The edit would undo a change that its author has not seen. Resubmitting overrides this."""


class EntryConflict(PackConflict):
    def __init__(self, values: Fields, theirs: Fields) -> None:
        super().__init__(
            "This was changed after you opened it, so nothing is saved yet. "
            "Both values are shown where they differ. Leave in the one to keep, and save again."
        )
        self.values, self.theirs = values, theirs


def current_name(seen: PackDraft | None, now: PackDraft, section: Section, name: str) -> str:
    """What the entry that was called `name` is called now, or "" if it has gone."""
    before = _entries(seen, section.key)
    entries, wanted = now.entries(section), entry_identity(name)
    old, new = ([entry_identity(name_of(each)) for each in side] for side in (before, entries))
    at = old.index(wanted) if wanted in old else None
    key = None if at is None else before[at].get("key")
    if found := next((each for each in entries if key and each["key"] == key), None):
        return name_of(found)
    if wanted in new:
        return name_of(entries[new.index(wanted)])
    # An entry without a key counts as renamed if a new name has taken its position.
    if at is not None and not key and len(new) >= len(old) and new[at] not in old:
        return name_of(entries[at])
    return ""


def values_of(draft: PackDraft | None, section_key: str, name: str) -> Fields:
    """An entry's form values, by control name. Empty if there is no such entry."""
    if draft is None:
        return {}
    try:
        section = draft.section(section_key)
        entry = draft.entry(section, name)
    except Refusal:
        return {}
    return {each.name: each.value_in(entry) for each in draft.controls(section, entry)}


def merge(
    section: Section, seen: Fields, now: Fields, typed: Mapping[str, Any]
) -> tuple[Fields, Fields]:
    """The values to save, and the saved value of each field that both people changed."""
    values, theirs = dict(typed), {}
    for name, value in typed.items():
        if name in seen and _same(value, seen[name]):
            values[name] = now[name]
        elif not (_same(value, now[name]) or (name in seen and _same(now[name], seen[name]))):
            theirs[name] = now[name]
    # Discarding a field conflicts with someone else's change to it.
    already_discarded = section.model.discarded_controls(now)
    for name, cause in section.model.discarded_controls(values).items():
        if name not in already_discarded and not (name in seen and _same(now[name], seen[name])):
            theirs |= {cause: now[cause], name: now[name]}
    return values, theirs


def require_nothing_undone(seen: PackDraft | None, now: PackDraft, after: PackDraft) -> None:
    """Refuse if `after` alters anything that has changed between `seen` and `now`."""
    labels: dict[tuple[str, str], str] = {}
    new, current = _flattened(after, labels), _flattened(now, labels)
    old = _flattened(seen, labels) if seen else {}
    undone = [
        labels[place[:2]]
        for place in current | old
        if current.get(place) not in (old.get(place), new.get(place))
    ]
    in_all = old.keys() & current.keys() & new.keys()
    old_order, current_order, new_order = (_order(each, in_all) for each in (old, current, new))
    undone += [
        f"the order of {labels[key, '']}"
        for key, order in current_order.items()
        if order not in (old_order[key], new_order[key])
    ]
    if undone := list(dict.fromkeys(undone)):
        more = f", and {len(undone) - MAX_NAMED} more" if len(undone) > MAX_NAMED else ""
        raise PackConflict(
            "That would undo what was changed after you opened the page: "
            f"{'; '.join(undone[:MAX_NAMED])}{more}. Nothing was changed."
        )


def _entries(draft: PackDraft | None, section_key: str) -> list[Fields]:
    if draft and section_key in draft.sections:
        return draft.entries(draft.sections[section_key])
    return []


def _flattened(draft: PackDraft, labels: dict[tuple[str, str], str]) -> Flattened:
    """Every value in the pack. Also fills `labels` with the title of each section and entry."""
    values: Flattened = {}
    for section in draft.sections.values():
        labels[section.key, ""] = section.title
        controls = draft.controls(section)
        for entry in draft.entries(section):
            name = entry_identity(name_of(entry)) if section.singular else ""
            if name:
                labels[section.key, name] = f"{section.title} › {name_of(entry)[:60]}"
            values[section.key, name, "hidden"] = entry.get("hidden")
            for control in controls:
                values[section.key, name, control.name] = control.value_in(entry)
    return values


def _order(values: Flattened, among: set[tuple[str, str, str]]) -> dict[str, list[str]]:
    order: dict[str, list[str]] = {}
    for section, name, _ in (place for place in values if place in among):
        order.setdefault(section, []).append(name)
    return order


def _same(first: Any, second: Any) -> bool:
    """Compare ignoring line endings and the order of checkboxes, which browsers change."""
    if isinstance(first, str) and isinstance(second, str):
        return first.strip().splitlines() == second.strip().splitlines()
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return set(first) == set(second)
    return bool(first == second)

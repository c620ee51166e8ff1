"""The title and the headings of an outline, which say what section each line is for."""

from collections.abc import Sequence

from rules.engine.refusal import Refusal
from rules.packs.chapters import Section
from rules.packs.outline.levels import with_parents
from rules.packs.outline.lines import Line
from rules.packs.spelling import slug

_FILLER = ("the", "tree", "trees", "pigmentation", "pigmentations", "class", "skills", "table")


def title_of(lines: list[Line], section: Section, kin: Sequence[Section]) -> Line | None:
    """The first line, if it names the list and is not an entry."""
    first, words = lines[0], _plain(lines[0].text)
    if "[" in first.text or words in (_plain(each.heading) for each in kin):
        return None
    names_columns = first.text.casefold().replace('"', "").startswith("name\t")
    is_lone = first.heading and all(each.heading != first.heading for each in lines[1:])
    return first if names_columns or is_lone or words in ("", _plain(section.title)) else None


def divide(
    lines: list[Line], section: Section | None, kin: Sequence[Section]
) -> dict[Section, list[Line]]:
    """An outline that begins with the heading of one of the `kin` may go on to the others."""
    first, headings = lines[0], [_plain(each.heading) for each in kin]
    if section and _plain(first.text) not in headings:
        return {section: lines}
    are_entries_indented = not first.heading and len(lines) > 1 and lines[1].indent > first.indent
    parts: dict[Section, list[Line]] = {}
    part: list[Line] = []
    for line, parent in with_parents(lines):
        words = _plain(line.text)
        # A wrapped sentence may end in one such word, as "the\nscribe." does.
        if parent or (part and line.text.endswith(".") and not are_entries_indented):
            part.append(line)
        elif headings.count(words) > 1:
            raise line.refusal(f"two lists are called “{line.text[:60]}”. Paste each by itself.")
        elif words in headings:
            part = parts.setdefault(kin[headings.index(words)], [])
        elif line is first or line.heading or are_entries_indented:
            known = ", ".join(each.heading for each in kin)
            raise line.refusal(f"“{line.text[:60]}” should be one of {known}.")
        else:
            part.append(line)
    for found, part in parts.items():
        if not part:
            raise Refusal(f"Nothing stands under “{found.heading}”. Is the outline cut off?")
    return parts


def _plain(heading: str) -> str:
    return "-".join(word for word in slug(heading).split("-") if word not in _FILLER)

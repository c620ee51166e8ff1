"""Finding an outline's title and headings, which say which section each line belongs to."""

from collections.abc import Sequence

from rules.engine.refusal import Refusal
from rules.packs.chapters import Section
from rules.packs.normalizing import slug
from rules.packs.outline.levels import with_parents
from rules.packs.outline.lines import OutlineLine


def title_of(
    lines: list[OutlineLine], section: Section, group: Sequence[Section], filler: Sequence[str]
) -> OutlineLine | None:
    """The first line, if it names the list and is not an entry."""
    first, words = lines[0], _heading_key(lines[0].text, filler)
    if "[" in first.text or words in (_heading_key(each.heading, filler) for each in group):
        return None
    names_columns = first.text.casefold().replace('"', "").startswith("name\t")
    is_lone = first.heading and all(each.heading != first.heading for each in lines[1:])
    is_title = words in ("", _heading_key(section.title, filler))
    return first if names_columns or is_lone or is_title else None


def lines_by_section(
    lines: list[OutlineLine],
    section: Section | None,
    group: Sequence[Section],
    filler: Sequence[str],
) -> dict[Section, list[OutlineLine]]:
    """If the first line is the heading of a section in `group`, split at each such heading."""
    first, headings = lines[0], [_heading_key(each.heading, filler) for each in group]
    if section and _heading_key(first.text, filler) not in headings:
        return {section: lines}
    are_entries_indented = not first.heading and len(lines) > 1 and lines[1].indent > first.indent
    parts: dict[Section, list[OutlineLine]] = {}
    part: list[OutlineLine] = []
    for line, parent in with_parents(lines):
        words = _heading_key(line.text, filler)
        # A wrapped sentence can end in a word that looks like a heading, such as "scribe."
        if parent or (part and line.text.endswith(".") and not are_entries_indented):
            part.append(line)
        elif headings.count(words) > 1:
            raise line.refusal(f"two lists are called “{line.text[:60]}”. Paste each by itself.")
        elif words in headings:
            part = parts.setdefault(group[headings.index(words)], [])
        elif line is first or line.heading or are_entries_indented:
            known = ", ".join(each.heading for each in group)
            raise line.refusal(f"“{line.text[:60]}” should be one of {known}.")
        else:
            part.append(line)
    for found, part in parts.items():
        if not part:
            raise Refusal(f"Nothing stands under “{found.heading}”. Is the outline cut off?")
    return parts


def _heading_key(heading: str, filler: Sequence[str]) -> str:
    """Without its `filler` words, so that "The first table" matches "First"."""
    ignored = ("the", "table", *filler)
    return "-".join(word for word in slug(heading).split("-") if word not in ignored)

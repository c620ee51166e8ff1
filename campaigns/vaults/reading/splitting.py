"""Splitting a text that is too long for one page."""

from collections.abc import Iterator

from campaigns.chronicle.markdown.sections import HEADING, lines_and_fences
from campaigns.models.chronicle import TEXT_LENGTH

# Room is left for the links between the parts, and for writing more.
PART_LENGTH = 16_000
_LONGEST_LINE = PART_LENGTH // 4


def split_text(text: str, *, longer_than: int = TEXT_LENGTH) -> list[str]:
    """Cut before a heading if one is near, or else between paragraphs, lines or words."""
    if len(text) <= longer_than:
        return [text]
    parts, lines = [], list[str]()
    size, previous, open_fence = 0, "", ""
    for line, fence in _short_lines(text):
        is_heading = not fence and HEADING.match(line)
        is_paragraph = not fence and not previous.strip()
        full = 0.7 if is_heading else 0.9 if is_paragraph else 1
        if size > full * PART_LENGTH or size + len(line) > PART_LENGTH:
            # Code that is cut in two is closed, and opened again.
            again = f"{fence[:40]}\n" if fence and fence == open_fence else ""
            parts.append("".join(lines).rstrip("\n") + (f"\n{again}" if again else ""))
            lines, size = [again], 0
        lines.append(line)
        size, previous, open_fence = size + len(line), line, fence
    return [*parts, "".join(lines)]


def _short_lines(text: str) -> Iterator[tuple[str, str]]:
    for line, fence in lines_and_fences(text):
        start = 0
        while len(line) - start > _LONGEST_LINE:
            end = line.rfind(" ", start, start + _LONGEST_LINE) + 1 or start + _LONGEST_LINE
            yield line[start:end], fence
            start = end
        yield line[start:], fence

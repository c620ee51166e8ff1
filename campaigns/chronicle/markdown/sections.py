"""Finding a text's code, headings and blocks from its lines, without parsing all of it."""

import re
from collections.abc import Iterator

from campaigns.chronicle.markdown.extensions import BLOCK_ID
from rules.log.search_index import name_key

HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_FENCE = re.compile(r"[> \t]*+(`{3,}+(?!.*`)|~{3,})(.*)")


def lines_and_fences(text: str) -> Iterator[tuple[str, str]]:
    """Each line with its ending, and the fence of the code block that it is in, if any."""
    fence = ""
    for line in re.findall(r"[^\n]*\n|[^\n]+", text):
        found = _FENCE.match(line)
        if found and not fence:
            fence = found[1]
            yield line, fence
        else:
            yield line, fence
            if found and found[1].startswith(fence) and not found[2].strip():
                fence = ""


def section_of(text: str, heading: str) -> str:
    """What lies under a heading, or the block that `^id` names. "" if there is none."""
    if heading.startswith("^"):
        return _block(text, heading[1:])
    kept: list[str] = []
    level = 0
    for line, fence in lines_and_fences(text):
        found = None if fence else HEADING.match(line)
        if found and len(found[1]) <= level:
            break
        if found and not level and name_key(found[2]) == name_key(heading):
            level = len(found[1])
        if level:
            kept.append(line)
    return "".join(kept)


def _block(text: str, block_id: str) -> str:
    before = ""
    for block in re.split(r"\n\s*\n", text):
        for line in block.split("\n"):
            found = BLOCK_ID.search(line.rstrip())
            if found and found[1] == block_id:
                # After a table or a quotation, the id stands alone.
                if block.strip() == f"^{block_id}":
                    return before
                return line.strip() if re.match(r"\s*([-*+]|\d+[.)]) ", line) else block
        before = block
    return ""

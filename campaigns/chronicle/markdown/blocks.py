"""Building blocks of Markdown, with users' text escaped."""

from collections.abc import Iterable

from campaigns.chronicle.markdown.rendering import escape_markdown


def blockquote(label: str, text: str) -> str:
    paragraphs = "\n\n".join(filter(None, map(escape_markdown, text.splitlines())))
    lines = f"**{label}**\n\n{paragraphs}".splitlines()
    return "\n".join(f"> {line}".rstrip() for line in lines) if text.strip() else ""


def join_nonempty(*parts: str, by: str = " · ") -> str:
    return by.join(filter(None, parts))


def bullet_list(label: str, lines: Iterable[str]) -> str:
    items = "\n".join(f"- {escape_markdown(line)}" for line in lines)
    return f"**{label}**\n\n{items}" if items else ""


def section(heading: str, blocks: Iterable[str]) -> list[str]:
    found = list(blocks)
    return [heading, *found] if found else []

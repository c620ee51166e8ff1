"""Building blocks of Markdown, with users' text escaped."""

from collections.abc import Iterable

from campaigns.chronicle.markup import plain


def paragraphs(text: str) -> str:
    return "\n\n".join(filter(None, map(plain, text.splitlines())))


def aside(label: str, text: str) -> str:
    lines = f"**{label}**\n\n{paragraphs(text)}".splitlines()
    return "\n".join(f"> {line}".rstrip() for line in lines) if text.strip() else ""


def joined(*parts: str, by: str = " · ") -> str:
    return by.join(filter(None, parts))


def listed(label: str, lines: Iterable[str]) -> str:
    items = "\n".join(f"- {plain(line)}" for line in lines)
    return f"**{label}**\n\n{items}" if items else ""


def section(heading: str, blocks: Iterable[str]) -> list[str]:
    found = list(blocks)
    return [heading, *found] if found else []

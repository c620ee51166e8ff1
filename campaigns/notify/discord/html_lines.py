"""Reading the HTML that the TV is sent as lines of words, with their emphasis."""

from html.parser import HTMLParser

from campaigns.notify.discord.markup import BOLD, ITALIC, STRUCK, Line, Span

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "summary")
_MARKS = {"em": ITALIC, "s": STRUCK} | dict.fromkeys(("strong", "mark", "th", *_HEADINGS), BOLD)
_PARAGRAPHS = {"p", "div", "pre", "ul", "ol", "table", "blockquote", "hr", *_HEADINGS}
# By the class of a list's item.
_TICK_BOXES = {"task": "☐ ", "task done": "☑ "}


def lines_of(html: str) -> list[Line]:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    while reader.lines and not reader.lines[-1]:
        reader.lines.pop()
    return [*reader.lines]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[Span]] = [[]]
        self._marks = [""]
        # For each open list, its next number, or None if it has bullets.
        self._lists: list[int | None] = []
        self._bullet = self._address = self._label = ""
        self._keeps_breaks = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        self._break_at(tag)
        if tag in _MARKS:
            self._marks.append(_MARKS[tag])
        if tag in ("ul", "ol"):
            self._lists.append(int(values.get("start", 1)) if tag == "ol" else None)
        elif tag == "li" and self._lists:
            number = self._lists[-1]
            bullet = "• " if number is None else f"{number}. "
            self._bullet = _TICK_BOXES.get(values.get("class", ""), bullet)
            self._lists[-1] = None if number is None else number + 1
        elif tag in ("td", "th") and self.lines[-1]:
            self.lines[-1].append(Span(" · "))
        elif tag == "a":
            self._address, self._label = values.get("href", ""), ""
        elif tag == "img":
            self.handle_data(f"[{values.get('alt', '')}]")
        elif tag == "pre":
            self._keeps_breaks = True

    def handle_endtag(self, tag: str) -> None:
        if tag in _MARKS:
            self._marks.pop()
        if tag in ("ul", "ol"):
            self._lists.pop()
        elif tag == "a" and not (self._label and self._address.endswith(self._label)):
            self.handle_data(f" ({self._address})")
        elif tag == "pre":
            self._keeps_breaks = False
        self._break_at(tag)

    def handle_data(self, data: str) -> None:
        self._label += data
        for number, text in enumerate(data.split("\n") if self._keeps_breaks else [data]):
            if number:
                self.lines.append([])
            if text.strip() or self.lines[-1]:
                self.lines[-1] += [Span(self._bullet), Span(text, self._marks[-1])]
                self._bullet = ""

    def _break_at(self, tag: str) -> None:
        if (tag in _PARAGRAPHS or tag in ("br", "li", "tr")) and self.lines[-1]:
            self.lines.append([])
        if tag in _PARAGRAPHS and not self._lists and len(self.lines) > 1 and self.lines[-2]:
            self.lines.append([])

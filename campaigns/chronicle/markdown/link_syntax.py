"""Reading the links in a text: [[wiki links]], ![[embeds]], and Markdown links between files."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from urllib.parse import unquote

MAX_LINK_LENGTH = 300
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".heic", ".heif")

_WORDS = rf"[^\[\]\n]{{0,{MAX_LINK_LENGTH}}}"
_SUFFIX = "|".join(map(re.escape, (".md", *PICTURE_SUFFIXES)))
# A path that starts with a slash is one of this site's, unless it names a note or a picture.
_IS_FILE = rf"""(?![a-z][\w+.-]{{0,30}}:|//|www\.)
    (?:(?!/)|(?=[^)\n]{{0,{MAX_LINK_LENGTH}}}(?:{_SUFFIX})))"""
LINK = re.compile(
    rf"""(?P<embed>!?)(?:
        \[\[(?!\])(?P<wiki>{_WORDS})\]\]
      | \[(?!\^)(?P<label>{_WORDS})\]\(
        (?: <{_IS_FILE}(?P<quoted>[^<>\[\]\n]{{1,{MAX_LINK_LENGTH}}})>
          | {_IS_FILE}(?P<bare>(?:[^\s()<\[\]]|\([^\s()]{{0,60}}\)){{1,{MAX_LINK_LENGTH}}}) )
        (?:\ "[^"\n]{{0,{MAX_LINK_LENGTH}}}")?\)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_HAS_PARTS = re.compile(r"[|#.]")
_SIZE = re.compile(r"(?:^|\|)\s*([0-9]{1,4})(?:x[0-9]{1,4})?\s*$")


@dataclass(frozen=True)
class Link:
    """`written` has the form `folder/name#heading|label`, of which every part is optional."""

    written: str
    is_embed: bool = False

    @classmethod
    def of(cls, found: re.Match[str]) -> "Link":
        if found["wiki"] is not None:
            # Within a table, the bar before a label has to be escaped.
            return cls(found["wiki"].replace("\\|", "|").strip(), bool(found["embed"]))
        path = " ".join(unquote(found["quoted"] or found["bare"]).replace("\0", "").split())
        written = f"{path}|{found['label']}" if found["label"].strip() else path
        return cls(written[:MAX_LINK_LENGTH], bool(found["embed"]))

    @cached_property
    def address(self) -> str:
        return self.written.partition("|")[0].strip()

    @cached_property
    def path(self) -> str:
        return re.sub(r"\.md$", "", self.address.partition("#")[0].strip(), flags=re.IGNORECASE)

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @cached_property
    def name(self) -> str:
        return self.path.rpartition("/")[2].strip()

    @property
    def heading(self) -> str:
        """The last of `#heading#subheading`. A block's id starts with "^"."""
        return self.address.rpartition("#")[2].strip() if "#" in self.address else ""

    @property
    def label(self) -> str:
        label = self.written.partition("|")[2]
        return (_SIZE.sub("", label) if self.is_picture else label).strip()

    @property
    def width(self) -> int | None:
        found = _SIZE.search(self.written.partition("|")[2])
        return int(found[1]) if found else None

    @cached_property
    def is_picture(self) -> bool:
        return self.name.lower().endswith(PICTURE_SUFFIXES)

    @cached_property
    def names(self) -> list[str]:
        """Each name that it may mean, longest first, since a title may itself hold #, | or /."""
        return list(filter(None, dict.fromkeys((self.written, self.address, self.path, self.name))))

    @property
    def words(self) -> str:
        """What a reader is shown if it leads nowhere."""
        return self.label or self.address.partition("#^")[0].removeprefix("#") or self.written

    def without(self, name: str) -> "Link":
        """Its heading and label, once one of its `names` has been found to be a title."""
        if "#" in name or "|" in name:
            return Link(self.written.removeprefix(name), self.is_embed)
        return self

    def leading_to(self, title: str, *, label: str | None = None) -> "Link":
        """The same heading and label on another page."""
        label = self.written.partition("|")[2] if label is None else label
        heading = f"#{self.heading}" if self.heading else ""
        return Link(f"{title}{heading}|{label}" if label else title + heading, self.is_embed)

    def markdown(self, *, in_table: bool = False) -> str:
        # Square brackets cannot be in a link. Parentheses match, since names forgive punctuation.
        written = self.written.replace("[", "(").replace("]", ")")
        if in_table:
            written = written.replace("|", "\\|")
        return f"![[{written}]]" if self.is_embed else f"[[{written}]]"


# One save asks several times, for the old text and the new, and partly under the table's lock.
@lru_cache(maxsize=4)
def links_in(text: str) -> tuple[Link, ...]:
    """Each different link, in order."""
    return tuple(dict.fromkeys(map(Link.of, LINK.finditer(text))))


def names_in(text: str) -> set[str]:
    return {name for link in links_in(text) for name in link.names}


def is_in_table(found: re.Match[str]) -> bool:
    line_start = found.string.rfind("\n", 0, found.start()) + 1
    is_row = found.string[line_start : line_start + 20].lstrip("> \t").startswith("|")
    return is_row or "\\|" in found[0]


def with_links_as_words(text: str) -> str:
    """A label stands for its link, whose target may be a secret. A picture leaves no words."""

    def words(found: re.Match[str]) -> str:
        # Most links are only a name, and a page may have thousands.
        if found["wiki"] and not _HAS_PARTS.search(found["wiki"]):
            return found["wiki"].strip()
        link = Link.of(found)
        return link.label if link.is_picture else link.words

    return LINK.sub(words, text)

"""Reading one note as a title, labels, open words and sealed words."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from campaigns.chronicle.labels.actions import LABEL_LENGTH, MAX_LABELS, LabelKind, tidy_label
from campaigns.chronicle.markdown.comments import MARKER, escape_markers, from_comment
from campaigns.chronicle.markdown.link_syntax import LINK, Link, links_in
from campaigns.vaults.reading.files import decode
from campaigns.vaults.reading.properties import (
    OWN_PROPERTY,
    Exported,
    Property,
    digest,
    digest_of_labels,
    split_properties,
)
from campaigns.vaults.reading.scanning import Piece, pieces_of
from rules.engine.refusal import Refusal

_KIND_KEYS = ("type", "kind", "category", "notetype", "note-type")
_PICTURE_KEYS = ("image", "portrait", "picture", "cover", "banner", "img", "map")
# A number or a colour is no tag. Links and HTML are matched so that nothing in them is one.
_TAG = re.compile(
    r"\[\[[^\]\n]{0,300}\]\]|<[^<>\n]{0,500}>"
    r"|(?:(?<![^\s|>])|(?<=[ \t][(*_])|(?<=[ \t]\*\*)|(?<=^[(*_])|(?<=^\*\*))"
    r"#(?!\d|[a-fA-F]{1,5}\d[\da-fA-F]*\b|[fF]{3,6}\b)([\w/-]++)[ \t]?",
    re.MULTILINE,
)
# A callout of one of these types, or with one of them before "only" in its title, and its lines.
_DEAN = r"(?:gm|dm|dean|keeper)"
_SECRET_CALLOUT = re.compile(
    rf"""^(?P<depth>(?:[ \t]{{0,8}}>){{1,6}})[ \t]*\[!
    (?:(?:secrets?|spoilers?|hidden|private|{_DEAN})\b | [^\n]{{0,80}}\b{_DEAN}[ -]only\b)
    .*(?:\n(?P=depth).*)*""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
# Notion ends the name of each file and folder with its id.
_NOTION_ID = re.compile(r" [0-9a-f]{32}(?=/|$)")
# It marks where a comment or a tag was, so that a line left empty can go too.
_CUT = "\0"


@dataclass
class Note:
    path: str
    title: str
    folder: str
    text: str = ""
    sealed: str = ""
    tags: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    # What its properties call it, such as "npc".
    kind_words: str = ""
    picture: Link | None = None
    exported: Exported | None = None
    # Whether it is our own export, with the words that it was exported with.
    is_untouched: bool = False
    # Whether its path and properties are as they were too.
    is_as_exported: bool = False
    has_cut_sentence: bool = False
    has_marker_in_code: bool = False


def read_note(path: str, data: bytes) -> Note:
    whole = re.sub(r"\r\n?", "\n", decode(data)).removesuffix("\x1a")
    if _CUT in whole:
        raise Refusal("It is not text. Save it again as UTF-8.")
    properties, body = split_properties(whole)
    name = PurePosixPath(path)
    title, folder = (_NOTION_ID.sub("", each) for each in (name.stem, path.rpartition("/")[0]))
    note = Note(path, title, folder)
    first = {each.key: each for each in reversed(properties)}
    others = [p.written for p in properties if not (p is first[p.key] and _take_property(note, p))]
    sealed = ["---\n{}\n---".format("\n".join(others))] if others else []
    if note.exported:
        body = _read_as_exported(note, note.exported, body, sealed)
    note.text = escape_markers(body if note.is_untouched else _open_words(note, body, sealed))
    note.tags = _fit_labels(LabelKind.TAG, note.tags, sealed)
    note.aliases = _fit_labels(LabelKind.ALIAS, note.aliases, sealed)
    note.title = " ".join(note.title.split()) or "Untitled"
    note.folder = tidy_label(LabelKind.FOLDER, note.folder)
    note.sealed = "\n\n".join(filter(None, sealed))
    return note


def _take_property(note: Note, found: Property) -> bool:
    """Return whether the page now holds all of it. If not, it goes under the seal as written."""
    if found.key == OWN_PROPERTY:
        note.exported = found.as_exported()
        return note.exported is not None
    if found.key in ("tags", "tag"):
        # YAML would take `#villain` for a comment.
        words = re.findall(r"[^\s,\[\]\"']+", found.after_key)
        texts = _texts(found.value) if "#" not in found.after_key else None
        if "{{" in found.after_key or "<%" in found.after_key:
            return False
        note.tags += texts if isinstance(found.value, list) and texts else words
        note.tags = [each for each in note.tags if each not in ("-", "null")]
        return True
    if found.key in ("aliases", "alias"):
        aliases = _texts(value := found.value)
        note.aliases += value.split(",") if isinstance(value, str) else aliases or []
        return aliases is not None
    if found.key in _KIND_KEYS:
        note.kind_words += f" {found.after_key[:LABEL_LENGTH]}"
    elif found.key in _PICTURE_KEYS and not note.picture:
        written = found.after_key[: 2 * LABEL_LENGTH]
        link = next(iter(links_in(written)), Link(written.strip(" \n\"'-")))
        note.picture = link if link.is_picture and "://" not in link.written else None
    return False


def _texts(value: object) -> list[str] | None:
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) for each in items):
        return None
    return list(map(str, items))


def _read_as_exported(note: Note, exported: Exported, body: str, sealed: list[str]) -> str:
    """Take off what the export put before the page's words, and return those."""
    note.is_untouched = digest(body.strip()) == exported.body
    if exported.path == note.path:
        note.title, note.folder = exported.title or note.title, exported.folder
        has_own_labels = digest_of_labels(note.tags, note.aliases) == exported.labels
        note.is_as_exported = note.is_untouched and has_own_labels and not sealed
    if body.lstrip().startswith(MARKER):
        inside, _, body = body.partition(MARKER)[2].partition(MARKER)
        sealed.append(from_comment(inside))
        body = body.removeprefix("\n\n")
    if exported.picture:
        note.picture = Link(exported.picture, is_embed=True)
    if note.picture and exported.is_picture_apart:
        body = body.removeprefix(f"{note.picture.markdown()}\n\n")
    return body


def _open_words(note: Note, body: str, sealed: list[str]) -> str:
    """The body without its comments, tags and secret callouts, which are the Dean's."""
    kept = []
    for kind, piece in pieces_of(body):
        if kind is Piece.COMMENT:
            sealed.append(piece.strip())
            kept.append(_CUT)
        elif kind is Piece.CODE or "#" not in piece:
            note.has_marker_in_code |= MARKER in piece and "mermaid" not in piece[:50]
            kept.append(piece)
        else:
            kept.append("\n".join(_without_tags(note, each, sealed) for each in piece.split("\n")))
    words = "".join(kept)
    sealed += [found[0].replace(_CUT, "") for found in _SECRET_CALLOUT.finditer(words)]
    lines = _SECRET_CALLOUT.sub(_CUT, words).split("\n")
    lines = [each for each in lines if _CUT not in each or each.strip(f"{_CUT} \t,")]
    return "\n".join(lines).replace(_CUT, "").strip("\n").rstrip()


def _without_tags(note: Note, line: str, sealed: list[str]) -> str:
    if not (tags := [found[1] for found in _TAG.finditer(line) if found[1]]):
        return line
    note.tags += tags
    rest = _TAG.sub(lambda found: _CUT if found[1] else found[0], line)
    # A tag within a sentence is one of its words, so the Dean keeps the whole line.
    if re.search(r"\w", LINK.sub("link", rest.partition(_CUT)[2])):
        sealed.append(line.strip())
        note.has_cut_sentence = True
    return rest


def _fit_labels(kind: LabelKind, labels: list[str], sealed: list[str]) -> list[str]:
    tidy = list(dict.fromkeys(filter(None, (tidy_label(kind, each) for each in labels))))
    if left_over := tidy[MAX_LABELS:] + [each for each in labels if len(each) > LABEL_LENGTH]:
        sealed.append(f"More {kind.value}: {', '.join(left_over)}")
    return tidy[:MAX_LABELS]

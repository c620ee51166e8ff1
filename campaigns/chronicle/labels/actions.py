"""Changing a page's labels, and showing them to the table."""

from django.db.models import TextChoices

from campaigns.chronicle.markdown.link_syntax import MAX_LINK_LENGTH
from campaigns.chronicle.permissions import writable_page
from rules.engine.refusal import Refusal
from rules.log.recording import recording, require_dean
from rules.models import Seat

# Of a page's tags, and of its aliases.
MAX_LABELS = 50
LABEL_LENGTH = MAX_LINK_LENGTH


class LabelKind(TextChoices):
    """Each value is the name of a field of Page."""

    FOLDER = "folder", "Folder"
    TAG = "tags", "Tag"
    ALIAS = "aliases", "Alias"


def tidy_label(kind: str, text: str) -> str:
    text = " ".join(text.split())[:LABEL_LENGTH]
    if kind == LabelKind.ALIAS:
        return text
    # A tag has no spaces or case, and both tags and folders nest with slashes.
    if kind == LabelKind.TAG:
        text = text.lstrip("# ").replace(" ", "-").lower()
    return "/".join(filter(None, map(str.strip, text.split("/"))))


def set_label(seat: Seat, uid: str, kind: LabelKind, text: str, *, shown: bool | None) -> None:
    """Add the label if the page lacks it. With `shown=None`, remove it."""
    if not (text := tidy_label(kind, text)):
        raise Refusal("Type something here first.", "text")
    with recording(seat) as action:
        require_dean(seat)
        page = writable_page(seat, uid)
        if kind == LabelKind.FOLDER:
            action.touch(page, folder="" if shown is None else text, folder_shown=bool(shown))
        else:
            others = {each: it for each, it in getattr(page, kind).items() if each != text}
            if shown is not None and len(others) >= MAX_LABELS:
                raise Refusal(f"A page has at most {MAX_LABELS} {kind.value}.", "text")
            action.touch(page, **{kind.value: others if shown is None else others | {text: shown}})

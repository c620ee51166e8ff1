"""Merging a note's changes into the page that it became, without overwriting changes made here."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from campaigns.chronicle.markdown.comments import escape_markers
from campaigns.models import Page
from campaigns.models.chronicle import TEXT_LENGTH
from campaigns.vaults.contents import (
    NoteContent,
    PageState,
    digest_of,
    digest_with_readers,
    state_of,
)
from campaigns.vaults.planning import PlannedPage
from rules.text.merge import merge

CLASHED = (
    "It was changed here too. The page’s words stand, and the note’s are in the sealed half’s "
    "earlier versions."
)
HELD_BACK = "Players can read its page, so the note’s new words were left out."


@dataclass
class PageUpdate:
    planned: PlannedPage
    page: Page
    before: PageState
    after: PageState
    # What the next import compares with.
    in_vault: NoteContent
    # The note's texts that could not be merged.
    set_aside: list[str] = field(default_factory=list)
    remark: str = ""

    @property
    def digest_before(self) -> str:
        return digest_with_readers(self.page, self.before)


def is_read_by_players(page: Page) -> bool:
    return not page.hidden or bool(page.confidants)


def would_change_what_players_read(planned: PlannedPage) -> bool:
    earlier, new = planned.earlier, planned.content
    if earlier is None or planned.is_unchanged or not is_read_by_players(earlier.page):
        return False
    old = earlier.in_vault
    return old is None or _open_half(old) != _open_half(new)


def update_for(
    planned: PlannedPage, page: Page, pictures: Mapping[str, str], *, update_shown: bool
) -> PageUpdate:
    """`pictures` maps a file's digest to the uid of its Picture."""
    assert planned.earlier
    now, new = state_of(page), planned.content.copy()
    old, exported = planned.earlier.in_vault, planned.note.exported
    if exported and exported.id == page.uid and exported.page == digest_of(now, page.title):
        old = _as_content(now, old or new)
    update = PageUpdate(planned, page, now, now.copy(), new)
    is_known, old = old is not None, old or _as_content(now, new)
    if is_read_by_players(page) and not update_shown and _open_half(old) != _open_half(new):
        new["text"], new["picture"], new["pictures"] = _open_half(old)
        update.remark = HELD_BACK
    for half in ("text", "sealed"):
        update.after[half] = _merged(update, old[half] if is_known else None, now[half], new[half])
    update.after["text"] = escape_markers(update.after["text"])
    if now["folder"] == old["folder"] != new["folder"]:
        update.after["folder"], update.after["folder_shown"] = new["folder"], False
    for kind in ("tags", "aliases"):
        gone = set(old[kind]) - set(new[kind]) if is_known else ()
        added = {each: False for each in new[kind] if each not in old[kind]}
        update.after[kind] = added | {k: shown for k, shown in now[kind].items() if k not in gone}
    if old["picture"] != new["picture"] and now["picture"] == pictures.get(old["picture"], ""):
        update.after["picture"] = pictures.get(new["picture"], "")
    return update


def _merged(update: PageUpdate, old: str | None, now: str, new: str) -> str:
    if new in (old, now):
        return now
    if now == old:
        return new
    merged = None if old is None else merge(old, now, new, mine_wins=True, maybe_resent=True)
    if merged and not merged.clashed and len(merged.kept) <= TEXT_LENGTH:
        return merged.kept
    update.set_aside.append(new)
    update.remark = CLASHED
    return merged.kept if merged and len(merged.kept) <= TEXT_LENGTH else now


def _open_half(content: NoteContent) -> tuple[str, str, dict[str, str]]:
    return content["text"], content["picture"], content["pictures"]


def _as_content(state: PageState, pictures_from: NoteContent) -> NoteContent:
    """As if the vault had held what the page holds."""
    content = pictures_from.copy()
    content["text"], content["sealed"] = state["text"], state["sealed"]
    content["folder"] = state["folder"]
    content["tags"], content["aliases"] = list(state["tags"]), list(state["aliases"])
    return content

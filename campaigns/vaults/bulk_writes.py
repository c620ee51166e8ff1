"""Rewriting many pages in one action, quickly enough that other tables need not wait."""

from collections.abc import Sequence

from campaigns.chronicle.actions import update_in_bulk
from campaigns.models import Page, PageVersion, SealedHalf
from campaigns.vaults.contents import PageState
from rules.log.recording import Recording


def store_states(action: Recording, states: Sequence[tuple[Page, PageState]]) -> None:
    """Keep what they replace as earlier versions. The caller indexes the pages afterwards."""
    versions = []
    for page, state in states:
        for half, text in ((page, state["text"]), (page.sealed, state["sealed"])):
            if half.text not in ("", text):
                versions.append(version_of(action, half, text=half.text))
        if page.picture not in ("", state["picture"]):
            versions.append(version_of(action, page, picture=page.picture))
    PageVersion.objects.bulk_create(versions)
    fields = [name for name in PageState.__annotations__ if name != "sealed"]
    update_in_bulk(action, Page, fields, {page.pk: state for page, state in states})
    halves = {page.sealed.pk: {"text": state["sealed"]} for page, state in states}
    update_in_bulk(action, SealedHalf, ["text"], halves)
    # One touch tells every open page to look for the rest.
    for page, _ in states[:1]:
        action.touch(page)
        action.touch(page.sealed)


def version_of(action: Recording, half: Page | SealedHalf, **held: str) -> PageVersion:
    return PageVersion(table=action.table, row=half.uid, changed_by=action.seat, **held)

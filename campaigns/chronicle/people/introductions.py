"""Bringing a prepared person before the table, which learns only their name and face."""

from campaigns.chronicle.page_names import save_now
from campaigns.chronicle.permissions import (
    merged_stubs_of,
    pages_for,
    shared_pages_titled,
    visible_pages_titled,
)
from campaigns.chronicle.reveals import unhide
from campaigns.models import Page
from campaigns.models.chronicle import TEXT_LENGTH
from rules.engine.refusal import Refusal
from rules.log.recording import Recording
from rules.models import Seat
from sheets.models.people import Person
from sheets.people import PersonPage


def person_pages(seat: Seat, peek: bool) -> list[PersonPage]:
    pages = pages_for(seat, peek=peek).filter(kind=Page.Kind.PERSON, private=False)
    rows = pages.order_by("title", "pk").values_list("uid", "title", "hidden")
    return [PersonPage(*row) for row in rows]


def pages_of(seat: Seat, name: str) -> list[str]:
    own = [each for each in shared_pages_titled(seat, name) if each.kind == Page.Kind.PERSON]
    return [each.uid for page in own for each in (page, *merged_stubs_of(page))]


def introduce(action: Recording, name: str) -> Person | None:
    """Their page becomes public, and its words go under its seal. Like any reveal, it stands."""
    pages = visible_pages_titled(action.seat, name, peek=True)
    page = next((each for each in pages if each.kind in Page.BEINGS and each.hidden), None)
    if page is None:
        return None
    sealed = "\n\n".join(filter(None, (page.text, page.sealed.text)))
    if len(sealed) > TEXT_LENGTH:
        raise Refusal(
            f"The page on {page.title} is too long to go under its seal. Shorten it first."
        )
    save_now(action, page.sealed, text=sealed)
    save_now(action, page, text="")
    return unhide(action, page).person


def has_sealed(page: Page, words: str) -> bool:
    """Whether these words of the page have gone under its seal, as `introduce` moves them."""
    is_gone = page.is_public and page.person_id and words not in page.text
    return bool(is_gone) and page.sealed.text.startswith(words)

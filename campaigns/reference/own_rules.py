"""The page of a table's own house rules, which joins the reference and the printed rules."""

from django.utils.safestring import SafeString

from campaigns.chronicle.actions import new_page
from campaigns.chronicle.markdown.page_text import render_page
from campaigns.models import Page
from rules.log.recording import recording, require_dean
from rules.log.search_index import matches
from rules.models import Seat

TITLE = "Our house rules"


def _page(seat: Seat) -> Page | None:
    pages = Page.objects.filter(table=seat.table_id, kind=Page.Kind.RULINGS, removed=False)
    return pages.filter(hidden=False, private=False).last()


def get_or_create_page(seat: Seat) -> Page:
    with recording(seat) as action:
        require_dean(seat)
        return _page(seat) or new_page(action, Page.Kind.RULINGS, TITLE)


def own_rules(seat: Seat, query: str = "", *, live: bool = True) -> SafeString | None:
    page = _page(seat)
    if not (page and page.text and matches(f"{page.title} {page.text}", query)):
        return None
    return render_page(seat, page, live=live)

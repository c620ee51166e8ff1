"""The kinds of plan item that both games have: people, handouts and clocks."""

from django import forms
from django.http import QueryDict
from django.utils.http import urlencode

from campaigns.chronicle.actions import new_page, require_room_for_page
from campaigns.chronicle.permissions import follow_merge, shared_pages_titled
from campaigns.chronicle.reveals import reveal_page
from campaigns.games.interface import game_of
from campaigns.models import Clock, Page, PlanItem
from campaigns.models.chronicle import TEXT_LENGTH
from campaigns.plan.item_kind import ItemKind, ItemState
from campaigns.story.clocks.actions import start_clock
from campaigns.story.clocks.forms import ClockForm
from campaigns.story.scenes.actions import add_person
from rules.engine.refusal import Refusal
from rules.log.recording import Recording
from rules.models import Seat, Table
from rules.web.forms import ParagraphsField, text_field
from rules.web.requests import form_data
from sheets.people import find_person


class PageForm(forms.Form):
    name = text_field()
    text = ParagraphsField(TEXT_LENGTH, required=False)


def _page_item(action: Recording, data: QueryDict, kind: Page.Kind) -> PlanItem:
    """A name that the Chronicle has means that page. Any other gets a hidden one."""
    name, text = form_data(PageForm, data).values()
    pages = shared_pages_titled(action.seat, name)
    # A handout may be any hidden page, such as a place or a clue.
    fitting = (p for p in pages if (p.kind in Page.BEINGS if kind in Page.BEINGS else p.hidden))
    if not (page := next(fitting, None)):
        page = new_page(action, kind, name, text=text, hidden=True)
        require_room_for_page(action)
    elif text and text != page.text:
        raise Refusal(f"{page.title} has a page already. Clear these words to use it.", "text")
    return PlanItem(name=page.title, target=page.uid)


def _page_of(item: PlanItem) -> Page | None:
    pages = Page.objects.filter(table=item.table_id, uid=item.target)
    page = pages.select_related("person", "table").first()
    page = page and follow_merge(page)
    return page if page and not page.removed else None


def _describe_person(item: PlanItem) -> ItemState:
    if not (page := _page_of(item)):
        return ItemState(item.name, "Their page is deleted", is_done=True)
    # The table may know them by a page of its own, while this one is still hidden.
    person = page.person or find_person(page.table, page.title)
    is_here = bool(person and person.uid in item.scene.people)
    return ItemState(page.title, "" if person else "Not met yet", is_here)


def _bring_in(seat: Seat, item: PlanItem) -> None:
    add_person(seat, item.scene.uid, _describe_person(item).name)


def _describe_handout(item: PlanItem) -> ItemState:
    if not (page := _page_of(item)):
        return ItemState(item.name, "Its page is deleted", is_done=True)
    return ItemState(page.title, page.kind.capitalize(), not page.hidden)


def _prepare_clock(action: Recording, data: QueryDict) -> PlanItem:
    clock = form_data(ClockForm, data)
    sealed = {"sealed": "on"} if "sealed" in data else {}
    return PlanItem(name=clock["name"], terms=urlencode({"segments": clock["segments"], **sealed}))


def _describe_clock(item: PlanItem) -> ItemState:
    terms = QueryDict(item.terms)
    about = f"{'A sealed' if 'sealed' in terms else 'A'} clock of {terms.get('segments')}"
    running = Clock.objects.filter(scene=item.scene_id, name=item.name, removed=False)
    return ItemState(item.name, about, running.exists())


def _start_clock(seat: Seat, item: PlanItem) -> None:
    terms = QueryDict(f"{item.terms}&{urlencode({'name': item.name, 'in_scene': 'on'})}")
    start_clock(seat, **form_data(ClockForm, terms), sealed="sealed" in terms)


_SHARED = {
    "person": ItemKind(
        icon="user",
        verb="Bring in",
        prepare=lambda action, data: _page_item(action, data, Page.Kind.PERSON),
        describe=_describe_person,
        use=_bring_in,
    ),
    "handout": ItemKind(
        icon="file-text",
        verb="Reveal",
        confirmation="Yes, to the whole table",
        prepare=lambda action, data: _page_item(action, data, Page.Kind.HANDOUT),
        describe=_describe_handout,
        use=lambda seat, item: reveal_page(seat, item.target),
    ),
    "clock": ItemKind(
        icon="clock",
        verb="Start",
        prepare=_prepare_clock,
        describe=_describe_clock,
        use=_start_clock,
    ),
}


def item_kinds(table: Table) -> dict[str, ItemKind]:
    return _SHARED | dict(game_of(table).plan_items)

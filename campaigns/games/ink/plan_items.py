"""The tests, encounters and mysteries that a prepared scene of Blood & Ink can hold."""

from collections import Counter

from django.http import QueryDict
from django.utils.http import urlencode

from campaigns.inquiries.actions import publish_inquiry
from campaigns.models import PlanItem
from campaigns.models.inquiries import Inquiry
from campaigns.plan.item_kind import ItemKind, ItemState, require_not_waiting
from rules.engine.refusal import Refusal
from rules.log.recording import Recording
from rules.log.search_index import name_key
from rules.models import Seat
from rules.web.requests import read_form
from sheets.ink.fights.bestiary import usual_figures
from sheets.ink.fights.encounters import is_named_after_foe, reveal_encounter
from sheets.ink.fights.foes import make_foes
from sheets.ink.fights.forms import FoeForm
from sheets.ink.log.cards import AskCard
from sheets.ink.party import Party
from sheets.ink.requests.actions import ask_for_test
from sheets.ink.requests.forms import AskForm
from sheets.models import Encounter, Foe


def _prepare_test(action: Recording, data: QueryDict) -> PlanItem:
    terms = read_form(AskForm, data).terms()
    if not terms["purpose"]:
        raise Refusal("Say what the test is for.", "purpose")
    return PlanItem(name=terms["purpose"], terms=urlencode(terms, doseq=True))


def _describe_test(item: PlanItem) -> ItemState:
    form = AskForm(QueryDict(item.terms))
    about = AskCard((), False, **form.terms()).conditions if form.is_valid() else ""
    return ItemState(item.name, about)


def _ask(seat: Seat, item: PlanItem) -> None:
    require_not_waiting(item)
    terms = read_form(AskForm, QueryDict(item.terms)).terms()
    ask_for_test(seat, Party(seat.table).present, **terms)


def _prepare_encounter(action: Recording, data: QueryDict) -> PlanItem:
    """The name is a staged encounter's, or else that of the Foes of a new one."""
    form = read_form(FoeForm, data)
    if not (name := form.cleaned_data["name"]):
        raise Refusal("Type its name first.", "name")
    planned = PlanItem.objects.filter(table=action.table, removed=False)
    for each in Encounter.objects.filter(
        table=action.table, removed=False, stage=Encounter.Stage.STAGED
    ):
        # Hounds in two scenes are two packs, but an ambush that may come in either is one ambush.
        if name_key(each.name) == name_key(name) and not (
            is_named_after_foe(each) and planned.filter(target=each.uid).exists()
        ):
            action.depend_on(each)
            return PlanItem(name=each.name, target=each.uid)
    encounter = action.create(Encounter(name=name))
    figures = form.figures(usual_figures(action.seat, name))
    make_foes(action, encounter, name, form.cleaned_data["count"] or 1, figures)
    return PlanItem(name=name, target=encounter.uid)


def _describe_encounter(item: PlanItem) -> ItemState:
    staged = Encounter.objects.filter(
        table=item.table_id, uid=item.target, removed=False, stage=Encounter.Stage.STAGED
    )
    kinds = Counter(
        Foe.objects.filter(encounter__in=staged, removed=False).values_list("kind", flat=True)
    )
    about = ", ".join(f"{count} × {kind}" if count > 1 else kind for kind, count in kinds.items())
    return ItemState(item.name, about, not staged.exists())


def _describe_inquiry(item: PlanItem) -> ItemState:
    hidden = Inquiry.objects.filter(
        table=item.table_id, uid=item.target, removed=False, hidden=True
    )
    return ItemState(item.name, "The mystery, with its people", not hidden.exists())


PLAN_ITEMS = {
    "test": ItemKind(
        icon="hourglass", verb="Ask", prepare=_prepare_test, describe=_describe_test, use=_ask
    ),
    "encounter": ItemKind(
        icon="swords",
        verb="Begin",
        prepare=_prepare_encounter,
        describe=_describe_encounter,
        use=lambda seat, item: reveal_encounter(seat, item.target),
    ),
    "inquiry": ItemKind(
        icon="search",
        verb="Open",
        confirmation="Yes, to the whole table",
        describe=_describe_inquiry,
        use=lambda seat, item: publish_inquiry(seat, item.target),
    ),
}

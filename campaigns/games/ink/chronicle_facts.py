"""Blood & Ink's clues, Debts, loose ends and recap facts, for the Chronicle."""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Exists, F, OuterRef, QuerySet
from django.urls import reverse

from campaigns.chronicle.markdown.link_syntax import LINK
from campaigns.chronicle.markdown.rendering import escape_markdown
from campaigns.games.chronicle_facts import Bond, Clue, LooseEnd
from campaigns.inquiries import display
from campaigns.models.inquiries import Inquiry, Slot
from rules.engine.ink.combat.strikes import OwedAnswer
from rules.engine.ink.inquiries import CRUX, SlotStatus
from rules.engine.named import Named
from rules.log.cards import Note
from rules.models import Change, Offer, Row, Table
from sheets.ink.debts.queries import debts_at
from sheets.ink.fights.pausing import has_unfinished_fight
from sheets.ink.party import Party
from sheets.models import Debt, Flaw, Foe, Person, Scholar, Spell

R = TypeVar("R", bound=Row)

FACT_MODELS = (Inquiry, Slot, Debt)


def clues_at(table: Table) -> list[Clue]:
    """What the inquiries have told the table, newest first."""
    slots = Slot.objects.filter(table=table, removed=False, inquiry__hidden=False)
    slots = slots.filter(inquiry__removed=False, number__gt=CRUX).exclude(text="")
    return [
        Clue(
            s.text,
            s.label,
            s.inquiry.title,
            s.fill == SlotStatus.UNVERIFIED,
            s.finder,
            s.session,
            revision=s.revision,
        )
        for s in slots.select_related("inquiry").order_by("-revision", "-pk")
    ]


def sealed_texts(table: Table) -> Iterator[tuple[str, str, str]]:
    inquiries = Inquiry.objects.filter(table=table, removed=False)
    for inquiry in inquiries.prefetch_related("slots__sealed"):
        secrets = [slot.sealed for slot in inquiry.slots.all()]
        words = (text for each in secrets for text in (each.notes, each.answer, each.false_lead))
        address = reverse("campaigns:peek_inquiry", args=[table.uid, inquiry.uid])
        yield address, inquiry.title, "\n".join(words)


def bonds_at(table: Table) -> list[Bond]:
    return [_bond(debt) for debt in debts_at(table)]


def _bond(debt: Debt) -> Bond:
    debtor, creditor = (Named(each.uid, each.name) for each in (debt.debtor, debt.creditor))
    about = " · ".join(filter(None, (debt.cause, debt.get_call_display())))
    return Bond(debtor, creditor, debt.title, about, bool(debt.call))


def loose_ends(table: Table) -> list[LooseEnd]:
    party = Party(table)
    fight = LooseEnd("swords", "The fight is unfinished", "", "play")
    ends = [fight] if has_unfinished_fight(table) else []
    ends += [
        LooseEnd("scale", debt.title, f"A Debt: {debt.get_call_display().lower()}")
        for debt in debts_at(table)
        if debt.call
    ]
    for inquiry in display.inquiries_at(table, hidden=False, closed=False):
        filled = display.board_of(inquiry, table).filled
        about = f"An inquiry: {filled} of 4 slots filled"
        ends.append(LooseEnd("search", inquiry.title, about, "inquiries"))
    ends += [
        LooseEnd("circle-help", clue.text, f"Unverified, since session {clue.session}", "inquiries")
        for clue in clues_at(table)
        if clue.unverified
    ]
    resists = Offer.objects.filter(table=table, removed=False, kind=OwedAnswer.RESIST)
    for offer in resists.select_related("card"):
        if scholar := party.get(offer.subject):
            what = f"{scholar.name} owes a Resist (Flaw)"
            ends.append(LooseEnd("hourglass", what, "", card=offer.card.uid))
    return ends


def recap_facts(table: Table) -> Iterator[str]:
    changes = Change.objects.filter(
        entry__table=table,
        entry__card__session=table.session,
        entry__card__sealed=False,
        entry__undone_by=None,
        entry__undoes=None,
    )
    # Leave out a draft Scholar's choices, which are later entries on the note that announced them.
    story = changes.exclude(
        entry__card__kind=Note.kind, entry__revision__gt=F("entry__card__position")
    )
    arrivals = Change.objects.filter(kind=Change.Kind.MADE, model=Scholar._meta.label_lower)
    story = story.exclude(Exists(arrivals.filter(entry=OuterRef("entry"))))
    made = story.filter(kind=Change.Kind.MADE, field="")
    foes, debts, flaws, spells, scholars = (
        model.objects.filter(table=table, removed=False)
        for model in (Foe, Debt, Flaw, Spell, Scholar)
    )

    fought = _changed_rows(foes, story.filter(field="person"))
    if names := {_mention(foe.person) for foe in fought if foe.person}:
        yield f"The Scholars fought {', '.join(sorted(names))}."
    for clue in reversed(clues_at(table)):
        if clue.session == table.session:
            doubt = ", unverified" if clue.unverified else ""
            source, text = map(escape_markdown, (clue.source, clue.text))
            yield f"**{source}** The {clue.label}{doubt}: {text}"
    for debt in _changed_rows(debts, made):
        cause = f": {escape_markdown(debt.cause)}" if debt.cause else ""
        yield f"{_mention(debt.debtor)} came to owe {_mention(debt.creditor)}{cause}."
    for debt in _changed_rows(debts, story.filter(field="call", after=Debt.Call.CALLED)):
        yield f"{_mention(debt.creditor)} called in {_mention(debt.debtor)}’s Debt."
    cleared = Debt.objects.filter(table=table, removed=True)
    for debt in _changed_rows(cleared, story.filter(field="removed", after=True)):
        yield f"{_mention(debt.debtor)} no longer owes {_mention(debt.creditor)}."
    for flaw in _changed_rows(flaws, made):
        yield f"{_mention(flaw.scholar)} gained the Flaw {escape_markdown(flaw.name)}."
    for spell in _changed_rows(spells, made):
        yield f"{_mention(spell.scholar)} learned {escape_markdown(spell.name)}."
    marks = story.filter(field="blood_marks")
    for scholar in _changed_rows(scholars, marks):
        if scholar.blood_marks > marks.filter(row=scholar.uid).earliest("entry", "pk").before:
            yield f"{_mention(scholar)} took a Blood Mark, and now bears {scholar.blood_marks}."
    for scholar in _changed_rows(scholars, story.filter(field="fate")):
        if scholar.fate:
            fate = "died" if scholar.fate == Scholar.Fate.DEAD else "retired"
            yield f"{_mention(scholar)} {fate}."


def _changed_rows(rows: QuerySet[R], changes: QuerySet[Change]) -> QuerySet[R]:
    """Start from the rows, which are few, and not from the log."""
    return rows.filter(Exists(changes.filter(row=OuterRef("uid"))))


def _mention(someone: Scholar | Person) -> str:
    link = f"[[{someone.name}]]"
    if isinstance(someone, Person) and LINK.fullmatch(link):
        return link
    return escape_markdown(someone.name)

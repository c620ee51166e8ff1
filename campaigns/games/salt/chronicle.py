"""Blood & Salt's clues, ties, loose ends and recap facts, and its sheets as Markdown."""

from collections.abc import Iterator
from functools import partial

from campaigns.chronicle.blocks import aside, joined, listed
from campaigns.chronicle.facts import Bond, Clue, LooseEnd
from campaigns.chronicle.markup import plain
from rules import index
from rules.engine.salt import Outcome
from rules.models import Card, Change, Offer, Seat, Table
from sheets.models import Sailor, Tie, Truth
from sheets.salt.cards import Bargain, Owed, Rolled
from sheets.salt.crew import Crew
from sheets.salt.sheet import sheet_for

MOST_COSTS = 30


def truths(table: Table) -> list[Clue]:
    answered = Truth.objects.filter(table=table, removed=False).select_related("card")
    told = ((each, Rolled.of(each.card)) for each in answered.order_by("-pk"))
    return [
        Clue(
            rolled.answer,
            "BLOODSALT",
            rolled.question,
            False,
            rolled.sailor.name,
            truth.session,
            truth.card.uid,
            truth.revision,
        )
        for truth, rolled in told
    ]


def bond_of(tie: Tie) -> Bond:
    title = f"{tie.sailor.name}’s tie to {tie.other.name}"
    return Bond(tie.sailor.named, tie.other.named, title, joined(tie.question, tie.answer, by=" "))


def loose_ends(table: Table) -> Iterator[LooseEnd]:
    aboard = [Offer.DEAN, *(each.uid for each in Crew(table))]
    waiting = Offer.objects.filter(table=table, removed=False, subject__in=aboard)
    for offer in waiting.select_related("card"):
        end = partial(LooseEnd, card=offer.card.uid)
        if offer.kind == Owed.CHOICE:
            bargain = Bargain.of(offer.card)
            yield end("scale", bargain.title, bargain.cost)
        elif offer.kind == Owed.ANSWER:
            asked = Rolled.of(offer.card)
            yield end("circle-help", asked.question, f"{asked.sailor.name} awaits the answer")
        elif offer.kind == Owed.QUESTION:
            name = Rolled.of(offer.card).sailor.name
            yield end("circle-help", f"{name} has a question to ask", "BLOODSALT")


def facts(table: Table) -> Iterator[str]:
    for clue in reversed(truths(table)):
        if clue.session == table.session:
            yield f"{plain(clue.finder)} asked “{plain(clue.source)}” {plain(clue.text)}"
    paid = index.lines_at(table).filter(kind=Bargain.kind, result=Outcome.AT_A_COST)
    for bargain in map(Bargain.of, reversed(index.cards_of(paid, MOST_COSTS))):
        if bargain.session == table.session:
            gained = f" ({bargain.action})" if bargain.action else ""
            yield plain(f"{bargain.sailor.name} paid a cost{gained}: {bargain.cost}")
    # A roll that was marked for the recap is in it already.
    rolls = Card.objects.filter(table=table, kind=Rolled.kind, session=table.session, kept=False)
    for card in rolls.filter(removed=False).exclude(words="").order_by("position"):
        state = Rolled.of(card)
        yield plain(f"{state.sailor.name}, {state.roll.outcome.lower()}: {card.words}")
    fated = Change.objects.filter(
        entry__table=table, entry__card__session=table.session, entry__undone_by=None, field="fate"
    )
    for sailor in Sailor.objects.filter(table=table, uid__in=fated.values("row")).exclude(fate=""):
        yield f"{plain(sailor.name)} was {sailor.get_fate_display()}."


def sheets(seat: Seat, crew: Crew) -> Iterator[str]:
    for sailor in Sailor.objects.filter(table=crew.table, removed=False).order_by("fate", "pk"):
        sheet = sheet_for(seat, crew, sailor)
        yield f"### {joined(plain(sheet.name.text), sheet.fate)}"
        yield f"Number: {sheet.number or 'not yet chosen'}"
        for line in sheet.lines:
            yield f"**{plain(line.title)}:** {plain(line.text)}"
            yield aside(plain(line.question), line.answer.text)
        yield listed("Ties", (joined(t.other, t.question, t.answer.text) for t in sheet.ties))
        yield aside("Notes", sheet.notes.text if sheet.notes else "")

"""Blood & Salt's clues, ties, loose ends and recap facts, and its sheets as Markdown."""

from collections.abc import Iterator
from functools import partial

from django.db.models import Exists, OuterRef

from campaigns.chronicle.markdown.blocks import blockquote, bullet_list, join_nonempty, section
from campaigns.chronicle.markdown.rendering import escape_markdown
from campaigns.games.chronicle_facts import Bond, Clue, LooseEnd
from campaigns.live.snapshot import TableSnapshot
from rules.engine.salt import SaltOutcome
from rules.log.search_index import load_cards, search_log
from rules.models import Card, Change, Offer, Seat, Table
from sheets.models.salt import BloodsaltAnswer, Sailor, Tie
from sheets.salt.cards import SaltCostCard, SaltOfferKind, SaltRollCard
from sheets.salt.crew import Crew
from sheets.salt.sailors.display import sheet_for

MAX_COSTS = 30
FACT_MODELS = (BloodsaltAnswer, Tie)


def clues_at(table: Table) -> list[Clue]:
    answered = BloodsaltAnswer.objects.filter(table=table, removed=False).select_related("card")
    told = ((each, SaltRollCard.of(each.card)) for each in answered.order_by("-pk"))
    return [
        Clue(
            rolled.answer,
            "BLOODSALT",
            rolled.question,
            False,
            rolled.sailor.name,
            row.session,
            row.card.uid,
            row.revision,
        )
        for row, rolled in told
    ]


def bonds_at(table: Table) -> list[Bond]:
    return [_bond(tie) for tie in Crew(table).ties]


def _bond(tie: Tie) -> Bond:
    title = f"{tie.sailor.name}’s tie to {tie.other.name}"
    about = join_nonempty(tie.question, tie.answer, by=" ")
    return Bond(tie.sailor.named, tie.other.named, title, about)


def loose_ends(table: Table) -> Iterator[LooseEnd]:
    aboard = [Offer.DEAN, *(each.uid for each in Crew(table))]
    waiting = Offer.objects.filter(table=table, removed=False, subject__in=aboard)
    for offer in waiting.select_related("card"):
        end = partial(LooseEnd, card=offer.card.uid)
        if offer.kind == SaltOfferKind.CHOICE:
            bargain = SaltCostCard.of(offer.card)
            yield end("scale", bargain.title, bargain.cost)
        elif offer.kind == SaltOfferKind.ANSWER:
            asked = SaltRollCard.of(offer.card)
            yield end("circle-help", asked.question, f"{asked.sailor.name} awaits the answer")
        elif offer.kind == SaltOfferKind.QUESTION:
            name = SaltRollCard.of(offer.card).sailor.name
            yield end("circle-help", f"{name} has a question to ask", "BLOODSALT")


def recap_facts(table: Table) -> Iterator[str]:
    for clue in reversed(clues_at(table)):
        if clue.session == table.session:
            asker, question, answer = map(escape_markdown, (clue.finder, clue.source, clue.text))
            yield f"{asker} asked “{question}” {answer}"
    paid = search_log(table).filter(kind=SaltCostCard.kind, result=SaltOutcome.AT_A_COST)
    for bargain in map(SaltCostCard.of, reversed(load_cards(paid, MAX_COSTS))):
        if bargain.session == table.session:
            gained = f" ({bargain.action})" if bargain.action else ""
            yield escape_markdown(f"{bargain.sailor.name} paid a cost{gained}: {bargain.cost}")
    # A roll that was marked for the recap is in it already.
    rolls = Card.objects.filter(table=table, kind=SaltRollCard.kind, session=table.session)
    for card in rolls.filter(kept=False, removed=False).exclude(words="").order_by("position"):
        state = SaltRollCard.of(card)
        yield escape_markdown(f"{state.sailor.name}, {state.roll.outcome.lower()}: {card.words}")
    fated = Change.objects.filter(
        entry__table=table, entry__card__session=table.session, entry__undone_by=None, field="fate"
    )
    gone = Sailor.objects.filter(table=table).exclude(fate="")
    for sailor in gone.filter(Exists(fated.filter(row=OuterRef("uid")))):
        yield f"{escape_markdown(sailor.name)} was {sailor.get_fate_display()}."


def markdown_sections(seat: Seat, snapshot: TableSnapshot) -> list[str]:
    return section("## The crew", _sheets(seat, snapshot.load(Crew)))


def _sheets(seat: Seat, crew: Crew) -> Iterator[str]:
    for sailor in Sailor.objects.filter(table=crew.table, removed=False).order_by("fate", "pk"):
        sheet = sheet_for(seat, crew, sailor)
        yield f"### {join_nonempty(escape_markdown(sheet.name.text), sheet.fate)}"
        yield f"Number: {sheet.number or 'not yet chosen'}"
        for line in sheet.lines:
            yield f"**{escape_markdown(line.title)}:** {escape_markdown(line.text)}"
            yield blockquote(escape_markdown(line.question), line.answer.text)
        ties = (join_nonempty(tie.other, tie.question, tie.answer.text) for tie in sheet.ties)
        yield bullet_list("Ties", ties)
        yield blockquote("Notes", sheet.notes.text if sheet.notes else "")

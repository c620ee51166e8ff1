"""Exporting a campaign, or its log, as Markdown that holds only what one Seat may see."""

from collections.abc import Iterator
from itertools import chain

from django.db.models import QuerySet

from campaigns.chronicle.finding.lists import KIND_TITLES
from campaigns.chronicle.markdown.blocks import blockquote, join_nonempty, section
from campaigns.chronicle.markdown.rendering import escape_markdown, markdown_for_export
from campaigns.chronicle.permissions import pages_for
from campaigns.games.interface import game_of
from campaigns.live.snapshot import TableSnapshot
from campaigns.models import Page, SealedHalf
from campaigns.plan import notes
from rules.log.cards import CardView, Note, card_for
from rules.log.history import visible_cards
from rules.models import Card, Seat
from rules.scheduling import give_way

BATCH_CARDS = 500


def markdown_for(seat: Seat) -> Iterator[str]:
    """Only the log is streamed. The rest is read now, while an error can still be reported."""
    snapshot = TableSnapshot(seat.table_id)
    warning = " It holds what is under seal, and is not for the players." if seat.is_dean else ""
    game = snapshot.table.terms.game
    blocks = [
        f"# {escape_markdown(snapshot.table.campaign.name)}",
        f"A campaign of {game}. This copy was made for {escape_markdown(seat.name)}.{warning}",
        *game_of(seat.table).markdown(seat, snapshot),
        *section("## The Chronicle", _chronicle(seat)),
        *section("## Plans and sealed notes", _prep(seat)),
    ]
    paragraphs = (f"{each}\n\n" for each in blocks if each)
    return chain(paragraphs, ["## The log\n"], _log(seat, visible_cards(seat)))


def log_for(seat: Seat, session: int | None = None) -> Iterator[str]:
    """The whole log, or one session's with its recap, as the TV sees it, so it can be shared."""
    seat = Seat.objects.get(table=seat.table_id, role=Seat.Role.SCREEN, removed=False)
    recaps = (p for p in pages_for(seat) if p.kind == Page.Kind.RECAP and p.session == session)
    blocks = [f"# {escape_markdown(seat.table.campaign.name)}"]
    blocks += section("## Previously…", (markdown_for_export(page.text) for page in recaps))
    blocks.append("## The log")
    cards = visible_cards(seat)
    cards = cards if session is None else cards.filter(session=session)
    return chain(["\n\n".join(blocks) + "\n"], _log(seat, cards))


def _chronicle(seat: Seat) -> Iterator[str]:
    halves = SealedHalf.objects.filter(table=seat.table_id, removed=False)
    sealed = dict(halves.values_list("page", "text")) if seat.is_dean else {}
    pages = pages_for(seat, peek=True)
    for kind in Page.Kind:
        of_kind = [page for page in pages if page.kind == kind]
        if of_kind and kind != Page.Kind.PREMISE:
            yield f"### {KIND_TITLES[kind]}"
        for page in of_kind:
            give_way()
            audience = "not shown to everyone" if page.hidden else ""
            if page.private:
                audience = "private"
            level = "###" if kind == Page.Kind.PREMISE else "####"
            yield f"{level} {join_nonempty(escape_markdown(page.title), audience)}"
            yield markdown_for_export(page.text)
            yield blockquote("Under seal", sealed.get(page.pk, ""))


def _prep(seat: Seat) -> Iterator[str]:
    for _, name, words in notes.sealed_texts(seat.table) if seat.is_dean else ():
        yield f"### {escape_markdown(name)}"
        yield blockquote("Under seal", words)


def _log(seat: Seat, cards: QuerySet[Card]) -> Iterator[str]:
    """In batches, so that a slow download holds neither a cursor nor the whole log."""
    not_undone = cards.filter(removed=False)
    order = list(not_undone.order_by("session", "position").values_list("pk", flat=True))
    session = None
    for start in range(0, len(order), BATCH_CARDS):
        batch = Card.objects.filter(pk__in=order[start : start + BATCH_CARDS], removed=False)
        lines = []
        for card in batch.order_by("session", "position"):
            give_way()
            if view := card_for(seat, card, peek=True):
                if card.session != session:
                    session = card.session
                    title = f"Session {session}" if session else "Before session 1"
                    lines.append(f"\n### {title}\n")
                lines.append(_line(view))
        yield "".join(f"{line}\n" for line in lines)


def _line(card: CardView) -> str:
    state = card.state
    for_dean = state.for_dean if isinstance(state, Note) else ()
    words = join_nonempty(state.export_text, *for_dean, f"“{card.words}”" if card.words else "")
    return f"- *Sealed:* {escape_markdown(words)}" if card.sealed else f"- {escape_markdown(words)}"

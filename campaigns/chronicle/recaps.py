"""Finding and drafting session recaps. A draft uses only what players may see."""

from django.db.models import QuerySet

from campaigns.chronicle.blocks import joined
from campaigns.chronicle.markup import plain
from campaigns.games import game_of
from campaigns.models import Page, Version
from campaigns.models.chronicle import TEXT_LENGTH
from rules import index
from rules.cards import CardState
from rules.models import Card, Table

MOST_KEPT = 30


def latest_recap(table: Table) -> Page | None:
    """The last ended session's. If an older release left two, the one changed last."""
    ended = table.session - 1 if table.in_session else table.session
    recaps = Page.objects.filter(table=table, kind=Page.Kind.RECAP, removed=False)
    return recaps.filter(session__lte=ended).order_by("session", "revision").last()


def recaps_of(table: Table, session: int) -> QuerySet[Page]:
    """Including deleted ones, with the most recently changed last."""
    recaps = Page.objects.filter(table=table, kind=Page.Kind.RECAP, session=session, private=False)
    return recaps.order_by("revision")


def is_reworded(recap: Page) -> bool:
    versions = Version.objects.filter(table=recap.table_id, row=recap.uid, picture="")
    return bool(recap.author_id) or versions.exists()


def kept_cards(table: Table, session: int) -> list[Card]:
    return index.cards_of(index.lines_at(table).filter(session=session, kept=True), MOST_KEPT)[::-1]


def draft(table: Table) -> str:
    game = game_of(table)
    names = {each.uid: each.name for each in game.characters(Table.objects.filter(pk=table.pk))}
    moments = [plain(_recap_line(card, names)) for card in kept_cards(table, table.session)]
    facts = "\n".join(f"- {fact}" for fact in game.facts(table))
    text = "\n\n".join(filter(None, (*moments, facts)))
    return text[:TEXT_LENGTH] or "Nothing was kept. Write what the table should remember."


def _recap_line(card: Card, names: dict[str, str]) -> str:
    """A kept card as a line to read aloud: its story if it has one, and no arithmetic."""
    state = CardState.of(card).for_players()
    if card.words:
        return joined(names.get(card.subject, ""), card.words, by=": ")
    return state.summary if state.is_roll else state.headline

"""Finding and drafting session recaps. A draft uses only what players may see."""

from django.db.models import QuerySet

from campaigns.chronicle.markdown.blocks import join_nonempty
from campaigns.chronicle.markdown.comments import escape_markers
from campaigns.chronicle.markdown.rendering import escape_markdown
from campaigns.games.interface import game_of
from campaigns.models import Page, PageVersion
from campaigns.models.chronicle import TEXT_LENGTH
from campaigns.story.recap_facts import story_facts
from rules.log import search_index
from rules.log.cards import CardState
from rules.models import Card, Table

MAX_KEPT_CARDS = 30
EMPTY_RECAP = "Nothing was kept. Write what the table should remember."


def latest_recap(table: Table) -> Page | None:
    """The last ended session's. If an older release left two, the one changed last."""
    ended = table.session - 1 if table.in_session else table.session
    recaps = Page.objects.filter(table=table, kind=Page.Kind.RECAP, removed=False)
    return recaps.filter(session__lte=ended).order_by("session", "revision").last()


def recaps_of(table: Table, session: int) -> QuerySet[Page]:
    """Including deleted ones, with the most recently changed last."""
    recaps = Page.objects.filter(table=table, kind=Page.Kind.RECAP, session=session, private=False)
    return recaps.order_by("revision")


def is_edited_by_dean(recap: Page) -> bool:
    versions = PageVersion.objects.filter(table=recap.table_id, row=recap.uid, picture="")
    return bool(recap.author_id) or versions.exists()


def kept_cards(table: Table, session: int) -> list[Card]:
    kept = search_index.search_log(table).filter(session=session, kept=True)
    return search_index.load_cards(kept, MAX_KEPT_CARDS)[::-1]


def draft_recap_text(table: Table) -> str:
    game = game_of(table)
    names = {each.uid: each.name for each in game.characters([table.pk])}
    cards = kept_cards(table, table.session)
    moments = [escape_markdown(_recap_line(card, names)) for card in cards]
    facts = "\n".join(f"- {fact}" for fact in (*story_facts(table), *game.recap_facts(table)))
    text = join_nonempty(*moments, facts, by="\n\n")
    return escape_markers(text)[:TEXT_LENGTH] or EMPTY_RECAP


def _recap_line(card: Card, names: dict[str, str]) -> str:
    """A kept card as a line to read aloud: its story if it has one, and no arithmetic."""
    state = CardState.of(card).for_players()
    if card.words:
        return join_nonempty(names.get(card.subject, ""), card.words, by=": ")
    return state.summary if state.is_roll else state.headline

"""A session's scenes and clocks, as lines of Markdown for its recap. All are public."""

from collections.abc import Iterator

from campaigns.chronicle.markdown.rendering import escape_markdown
from campaigns.story.clocks.cards import ClockCard
from campaigns.story.scenes.cards import SceneCard
from rules.log import search_index
from rules.log.cards import Note
from rules.models import Card, Table

MAX_CARDS = 200


def story_facts(table: Table) -> Iterator[str]:
    begun = (SceneCard.of(card).title for card in _cards(table, SceneCard.kind))
    if titles := dict.fromkeys(filter(None, (_opening_scene(table), *begun))):
        yield f"Scenes: {'; '.join(map(escape_markdown, titles))}."
    clocks = (ClockCard.of(card) for card in _cards(table, ClockCard.kind))
    for clock in {each.key: each for each in clocks}.values():
        if clock.filled:
            reached = "filled" if clock.is_full else f"reached {clock.filled} of {clock.segments}"
            yield f"The clock “{escape_markdown(clock.name)}” {reached}."


def _opening_scene(table: Table) -> str:
    """The title of a scene that began before the session, if the session played on in it."""
    rows = search_index.search_log(table).filter(session=table.session).exclude(kind=Note.kind)
    first = search_index.load_cards(rows.reverse(), 1)
    return next((card.scene_name for card in first if card.kind != SceneCard.kind), "")


def _cards(table: Table, kind: str) -> list[Card]:
    rows = search_index.search_log(table).filter(session=table.session, kind=kind)
    return search_index.load_cards(rows, MAX_CARDS)[::-1]

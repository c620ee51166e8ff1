"""A session's scenes and clocks, as lines of Markdown for its recap. All are public."""

from collections.abc import Iterator

from campaigns.chronicle.markdown.rendering import escape_markdown
from campaigns.story.clocks.cards import ClockCard
from campaigns.story.scenes.cards import SceneCard
from rules.log import search_index
from rules.models import Card, Table

MAX_CARDS = 200


def story_facts(table: Table) -> Iterator[str]:
    scenes = (SceneCard.of(card) for card in _cards(table, SceneCard.kind))
    if titles := dict.fromkeys(each.title for each in scenes if each.title):
        yield f"Scenes: {'; '.join(map(escape_markdown, titles))}."
    clocks = (ClockCard.of(card) for card in _cards(table, ClockCard.kind))
    for name, clock in {each.name: each for each in clocks}.items():
        if clock.filled:
            reached = "filled" if clock.is_full else f"reached {clock.filled} of {clock.segments}"
            yield f"The clock “{escape_markdown(name)}” {reached}."


def _cards(table: Table, kind: str) -> list[Card]:
    rows = search_index.search_log(table).filter(session=table.session, kind=kind)
    return search_index.load_cards(rows, MAX_CARDS)[::-1]

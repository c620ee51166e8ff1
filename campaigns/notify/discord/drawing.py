"""Drawing a card or a recap as Discord messages. Each is read as the TV's Seat."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from campaigns.chronicle import reveals
from campaigns.chronicle.markdown.page_text import render_page
from campaigns.chronicle.permissions import pages_for
from campaigns.games.interface import ChatText, game_of
from campaigns.models import DiscordWebhook, Page
from campaigns.notify.discord.html_lines import lines_of
from campaigns.notify.discord.markup import BOLD, ITALIC, Line, Span, as_messages, username
from campaigns.sessions.recaps import EMPTY_RECAP
from campaigns.story.clocks.cards import ClockCard
from campaigns.story.posts.cards import Post
from campaigns.story.posts.text import render_story_text
from campaigns.story.scenes.cards import SceneCard
from rules.engine.free_dice.terms import DiceTerm, FreeRoll
from rules.log.cards import CardState, CardView, FreeDice, Note, card_for
from rules.models import Card, Seat, Table

Topic = DiscordWebhook.Topic
# A longer throw would swamp the channel.
MAX_FACES = 30


class Drawn(NamedTuple):
    username: str = ""
    messages: tuple[str, ...] = ()
    is_undone: bool = False


def topics_of(table: Table, state: CardState) -> set[str]:
    """A kind of card is mirrored only if it is named here, or by its game's `chat_text`."""
    if isinstance(state, Post):
        return {Topic.STORY, Topic.ROLLS} if state.rolls else {Topic.STORY}
    if isinstance(state, SceneCard):
        return {Topic.STORY}
    if text := _chat_text(table, state):
        return {Topic.STORY if text.is_reveal else Topic.ROLLS}
    return set()


def draw(table: Table, uid: str, topics: Collection[str]) -> Drawn:
    """It has no messages if the channel should not, or should no longer, show it."""
    tv = Seat.objects.filter(table=table, role=Seat.Role.SCREEN, removed=False).earliest("pk")
    if Topic.RECAPS in topics:
        page = pages_for(tv).filter(uid=uid, kind=Page.Kind.RECAP).first()
        if page is None or page.text.strip() in ("", EMPTY_RECAP):
            return Drawn()
        lines = [[Span(f"Recap: {page.title}", BOLD)], *lines_of(render_page(tv, page, live=False))]
        return Drawn(table_name(table), tuple(as_messages(lines)))
    card = Card.objects.filter(table=table, uid=uid).first()
    if not (card and (view := card_for(tv, card))):
        return Drawn()
    name = _speaker(view.state) if isinstance(view.state, Post) else table_name(table)
    messages = as_messages(_card_lines(table, view, topics), struck=view.undone)
    return Drawn(name, tuple(messages), view.undone)


def table_name(table: Table) -> str:
    """All but posts come under the game's name, which no player's post can."""
    return username(table.terms.game)


def _speaker(post: Post) -> str:
    if post.spoken_as:
        # Shorten the character's name and not the writer's, who could otherwise go unnamed.
        return username(f"{post.name[:40]} ({post.speaker})")
    return username(f"{post.speaker} (aside)" if post.spoken == "aside" else post.speaker)


def _card_lines(table: Table, card: CardView, topics: Collection[str]) -> list[Line]:
    state = card.state
    if isinstance(state, Post):
        has_words = Topic.STORY in topics and not card.undone
        rolls = state.rolls if Topic.ROLLS in topics else ()
        return [*(_story(state.text) if has_words else ()), *map(_posted_roll, rolls)]
    if isinstance(state, SceneCard):
        about = " · ".join(filter(None, (state.place, *state.details)))
        heading = [[Span(state.headline, BOLD)], *_plain([about], ITALIC)]
        return [] if card.undone else [*heading, *_story(state.words)]
    text = _chat_text(table, state)
    if text is None or (text.is_reveal and card.undone):
        return []
    if text.verdict:
        title = [Span(f"{text.title}: "), Span(text.verdict, BOLD)]
    else:
        title = [Span(text.title, BOLD)]
    return [title, *_plain(text.lines), *_plain([] if card.undone else [card.words], ITALIC)]


def _chat_text(table: Table, state: CardState) -> ChatText | None:
    match state:
        case FreeDice(roll=roll, more_rolls=()):
            lines = (_working(roll), state.caption)
            return ChatText(f"{state.roller} rolls {roll}", str(roll.total), lines)
        case FreeDice():
            totals = ", ".join(str(each.total) for each in state.rolls)
            each_roll = (f"{_working(each)} = {each.total} {each.words}" for each in state.rolls)
            return ChatText(f"{state.roller} rolls", totals, (*each_roll, state.caption))
        case ClockCard():
            dial = "●" * state.filled + "○" * (state.segments - state.filled)
            return ChatText(state.name, lines=(f"{dial} {state.reading}",), is_reveal=True)
        case Note(icon=reveals.ICON):
            return ChatText(state.title, is_reveal=True)
    return game_of(table).chat_text(state)


def _posted_roll(roll: FreeRoll) -> Line:
    return [Span(f"🎲 {_working(roll)} = "), Span(str(roll.total), BOLD), Span(f" {roll.words}")]


def _working(roll: FreeRoll) -> str:
    return _terms(roll.terms) if len(roll.faces) <= MAX_FACES else str(roll)


def _terms(terms: Iterable[DiceTerm]) -> str:
    return " ".join(f"{'+' if t.sign > 0 else '−'} {_term(t)}" for t in terms).removeprefix("+ ")


def _term(term: DiceTerm) -> str:
    if term.group:
        text = f"({_terms(term.group)})"
    elif term.sides:
        throws = (
            "+".join(map(str, die.faces)) + (" dropped" if is_dropped else "")
            for die, is_dropped in term.throws
        )
        text = f"{replace(term, factors=())} ({', '.join(throws)})"
    else:
        text = str(term.count)
    return " ".join((text, *map(str, term.factors)))


def _story(text: str) -> list[Line]:
    return lines_of(render_story_text(text, "", 0, live=False))


def _plain(texts: Iterable[str], mark: str = "") -> list[Line]:
    return [[Span(line, mark)] for text in texts for line in text.splitlines()]

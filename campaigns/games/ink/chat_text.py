"""Blood & Ink's cards as plain words."""

from campaigns.games.interface import ChatText
from campaigns.inquiries.cards import ClueCard, GuessCard
from rules.engine.ink.rolls.breakdown import BreakdownLine, RollBreakdown
from rules.engine.ink.rolls.dice_pool import PartRole
from rules.log.cards import CardState
from sheets.ink.log.cards import AskCard, DealCard, RollCard


def chat_text(state: CardState) -> ChatText | None:
    match state:
        case RollCard():
            working = _working(state.roll.breakdown)
            title = f"{state.title} (needed {state.needed})" if state.needed else state.title
            return ChatText(title, state.verdict, (working, state.gist))
        case DealCard():
            return ChatText(state.title, lines=(state.gist,))
        case AskCard():
            return ChatText(state.title, lines=(state.terms,))
        case GuessCard():
            working = f"Guess {state.guess}, secret {state.secret}, window {state.window}"
            return ChatText(state.title, lines=(working, state.answer))
        case ClueCard():
            return ChatText(state.title, lines=(state.inquiry.name, state.text), is_reveal=True)
    return None


def _working(breakdown: RollBreakdown) -> str:
    working = " ".join(map(_term, breakdown.lines)).removeprefix("+ ")
    if breakdown.lifted_by:
        return f"{working}, raised to {breakdown.total} by {breakdown.lifted_by}"
    return working


def _term(line: BreakdownLine) -> str:
    sign, part = "−" if line.value < 0 else "+", line.part
    if not line.kept:
        return f"{sign} {part.source} {abs(line.value)}"
    die = "d10" if part.role is PartRole.D10 else f"{part.source} d{part.sides}"
    dropped = "".join(f", {each.total} dropped" for each in line.dropped)
    return f"{sign} {die} ({'+'.join(map(str, line.kept.faces))}{dropped})"

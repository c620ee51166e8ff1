"""Blood & Salt's cards as plain words."""

from campaigns.games.interface import ChatText
from rules.log.cards import CardState
from sheets.salt.cards import SaltCallCard, SaltCostCard, SaltRollCard


def chat_text(state: CardState) -> ChatText | None:
    match state:
        case SaltRollCard(roll=roll):
            verdict = f"{roll.outcome}, BLOODSALT" if roll.bloodsalt else str(roll.outcome)
            faces = ", ".join(str(face.shows) for face in roll.faces)
            working = " · ".join((f"{faces} against {roll.number}", state.tally, *state.labels))
            asked = f"“{state.question}” {state.answer}" if state.question else ""
            return ChatText(state.doing, verdict, (working, state.purpose, state.follows, asked))
        case SaltCallCard():
            withdrawn = f"Withdrawn for {state.excused}" if state.withdrawn else ""
            return ChatText(state.title, lines=(state.terms, withdrawn))
        case SaltCostCard():
            return ChatText(state.title, lines=(state.action, f"The cost: {state.cost}"))
    return None

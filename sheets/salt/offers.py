"""The buttons that a Seat gets on a Blood & Salt card, and the questions waiting for it."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.cards import CardView, card_for
from rules.engine.named import Named
from rules.engine.salt import QUESTIONS
from rules.models import Card, Offer, Seat
from sheets.salt.actions.rolling import may_retype
from sheets.salt.cards import Called, Owed, Rolled
from sheets.salt.crew import Crew

URGENCY: dict[str, int] = {Owed.ANSWER: 0, Owed.CHOICE: 1, Owed.ROLL: 2, "": 3}


@dataclass(frozen=True)
class Offers:
    # `plays`: the Seat plays the card's sailor. `rules`: the Seat is the GM.
    plays: bool = False
    rules: bool = False
    questions: tuple[str, ...] = ()
    retypes: bool = False
    # The Seat's sailors who have yet to answer a call.
    called: tuple[Named, ...] = ()


@dataclass(frozen=True)
class Question:
    card: CardView
    kind: str
    about: str
    sailor: Named | None
    rules: bool


def offers_on(
    seat: Seat, crew: Crew, waiting: Iterable[Offer], card: Card, view: CardView
) -> Offers:
    state, plays = view.state, crew.uids_played_by(seat)
    if view.undone:
        return Offers()
    if isinstance(state, Called):
        owing = {offer.subject for offer in waiting if offer.card_id == card.pk} & plays
        return Offers(rules=seat.is_dean, called=tuple(s for s in state.sailors if s.key in owing))
    if isinstance(state, Rolled) and view.subject in plays:
        retypes = may_retype(seat, crew.sailor(view.subject), card, state)
        return Offers(True, seat.is_dean, QUESTIONS if state.may_ask else (), retypes)
    return Offers(view.subject in plays, seat.is_dean)


def questions_for(seat: Seat, crew: Crew, waiting: Iterable[Offer]) -> tuple[Question, ...]:
    """Most urgent first. The GM gets every sailor's too, to answer for an absent player."""
    mine = crew.uids_played_by(seat) | seat.offer_subjects
    sailors = {each.uid: each.named for each in crew}
    questions = [
        Question(view, offer.kind, offer.about, sailors.get(offer.subject), seat.is_dean)
        for offer in waiting
        if offer.subject in mine and (view := card_for(seat, offer.card))
    ]
    return tuple(sorted(questions, key=lambda each: URGENCY.get(each.kind, len(URGENCY))))

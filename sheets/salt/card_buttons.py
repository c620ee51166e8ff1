"""The buttons that a Seat gets on a Blood & Salt card, and the questions waiting for it."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.named import Named
from rules.engine.salt import QUESTIONS
from rules.log.cards import CardView, card_for
from rules.models import Card, Offer, Seat
from sheets.salt.cards import SaltCallCard, SaltOfferKind, SaltRollCard
from sheets.salt.crew import Crew
from sheets.salt.rolling.actions import may_retype

# A whisper has no kind.
URGENT = (SaltOfferKind.ANSWER, SaltOfferKind.CHOICE, SaltOfferKind.ROLL, "")


@dataclass(frozen=True)
class SaltButtons:
    plays_sailor: bool = False
    is_gm: bool = False
    questions: tuple[str, ...] = ()
    may_retype: bool = False
    # The Seat's sailors who have yet to answer a call.
    called: tuple[Named, ...] = ()


@dataclass(frozen=True)
class SaltPendingQuestion:
    card: CardView
    kind: str
    about: str
    sailor: Named | None
    is_gm: bool


def buttons_on(
    seat: Seat, crew: Crew, waiting: Iterable[Offer], card: Card, view: CardView
) -> SaltButtons:
    state, plays = view.state, crew.uids_played_by(seat)
    if view.undone:
        return SaltButtons()
    if isinstance(state, SaltCallCard):
        owing = {offer.subject for offer in waiting if offer.card_id == card.pk} & plays
        called = tuple(each for each in state.sailors if each.key in owing)
        return SaltButtons(is_gm=seat.is_dean, called=called)
    if isinstance(state, SaltRollCard) and view.subject in plays:
        retypes = may_retype(seat, crew.sailor(view.subject), card, state)
        return SaltButtons(True, seat.is_dean, QUESTIONS if state.may_ask else (), retypes)
    return SaltButtons(view.subject in plays, seat.is_dean)


def questions_for(
    seat: Seat, crew: Crew, waiting: Iterable[Offer]
) -> tuple[SaltPendingQuestion, ...]:
    """The newest urgent one first. The GM gets every sailor's, to answer for an absent player."""
    mine = crew.uids_played_by(seat) | seat.offer_subjects
    sailors = {each.uid: each.named for each in crew}
    questions = [
        SaltPendingQuestion(view, offer.kind, offer.about, sailors.get(offer.subject), seat.is_dean)
        for offer in sorted(waiting, key=lambda each: -each.revision)
        if offer.subject in mine and (view := card_for(seat, offer.card))
    ]
    return tuple(sorted(questions, key=lambda each: each.kind not in URGENT))

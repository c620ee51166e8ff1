"""The questions that are waiting for a Seat's answer, most urgent first."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.cards import CardView, card_for
from rules.engine.named import Named
from rules.engine.reactions import Opening
from rules.engine.strikes import Owed
from rules.engine.tracks import Standing
from rules.models import Card, Offer, Seat
from sheets.actions.asking import BOUGHT, FAVOUR
from sheets.cards import Advantage, Sacrifice, Tested
from sheets.offers import BLOWS, EffectChoice, Owing, Situation, effect_choices, offers_on, owing_of
from sheets.openings import fresh_openings
from sheets.party import Party


@dataclass(frozen=True)
class Question:
    card: CardView
    # The Seat's Scholars who must answer.
    scholars: tuple[Named, ...]
    effects: tuple[EffectChoice, ...] = ()
    owing: Owing | None = None
    # For other Offers: the kind, and the uid of the row that it concerns.
    kind: str = ""
    about: str = ""
    # True if it is addressed to the Seat and not to a Scholar. Play does not wait for it.
    to_read: bool = False
    # Optional reactions to the card. Play does not wait for these either.
    openings: tuple[Opening, ...] = ()

    @property
    def abilities(self) -> list[str]:
        return list(dict.fromkeys(each.reaction.ability for each in self.openings))


@offers_on.register
def _on_a_request(
    state: Advantage | Sacrifice, card: CardView, situation: Situation
) -> tuple[Question, ...]:
    waiting = (offer for offer in situation.waiting if offer.card.uid == card.uid)
    return questions_for(situation.seat, situation.party, waiting)


def reactions_for(seat: Seat, party: Party, newest: Card | None) -> list[Question]:
    """The Seat's possible reactions. A phone does not show new cards, so it needs a prompt."""
    return [
        Question(view, (), kind="reaction", openings=openings)
        for card, openings in fresh_openings(seat, party, newest)
        if (view := card_for(seat, card))
    ]


def questions_for(
    seat: Seat, party: Party, waiting: Iterable[Offer], reactions: Iterable[Question] = ()
) -> tuple[Question, ...]:
    """Questions that block play come first, then those that expire, then Additional Effects."""
    mine = party.uids_played_by(seat) | seat.offer_subjects
    by_card: dict[Card, list[Standing]] = {}
    blows: list[Question] = []
    others: list[Question] = []
    for offer in waiting:
        if offer.kind in BLOWS:
            view = card_for(seat, offer.card) if seat.is_dean or offer.subject in mine else None
            if view and (owing := owing_of(seat, party, offer, view.state)):
                blows.append(Question(view, (owing.target,), owing=owing))
        elif offer.kind and offer.subject in mine and (view := card_for(seat, offer.card)):
            who = party.get(offer.subject)
            asked = (who.named,) if who else ()
            to_seat = offer.subject == seat.uid
            others.append(
                Question(view, asked, kind=offer.kind, about=offer.about, to_read=to_seat)
            )
        elif offer.subject in mine:
            scholar = party.standings.get(offer.subject)
            by_card.setdefault(offer.card, []).extend([scholar] if scholar else [])
    pressing: list[Question] = []
    effects: list[Question] = []
    for card, scholars in by_card.items():
        if view := card_for(seat, card):
            question = Question(view, tuple(each.named for each in scholars))
            can_wait = isinstance(view.state, Tested) and not view.state.roll.open_answers
            (effects if can_wait else pressing).append(question)
    if effects:
        newest = party.standings[effects[-1].card.subject]
        choices = effect_choices(newest, seat.table.switches, None)
        effects[-1] = replace(effects[-1], effects=choices)
    resists = [each for each in blows if each.owing and each.owing.kind == Owed.RESIST]
    urgent = [each for each in blows if each not in resists]
    unhurried = [each for each in others if each.to_read or each.kind in (FAVOUR, BOUGHT)]
    others = [each for each in others if each not in unhurried]
    return (*urgent, *others, *pressing, *reactions, *resists, *unhurried, *reversed(effects))

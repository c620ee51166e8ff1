"""The questions that are waiting for a Seat's answer, most urgent first."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.engine.ink.abilities.reactions import AvailableReaction
from rules.engine.ink.combat.strikes import OwedAnswer
from rules.engine.named import Named
from rules.log.cards import CardView, card_for
from rules.models import Card, Offer, Seat
from sheets.ink.abilities.available_reactions import recent_reactions
from sheets.ink.log import card_buttons
from sheets.ink.log.card_buttons import AnswerButtons, ButtonContext, EffectChoice, buttons_on
from sheets.ink.log.cards import AdvantageCard, AskCard, RollCard, SacrificeCard
from sheets.ink.log.queries import FLASHBACK
from sheets.ink.party import Party
from sheets.ink.requests.actions import DEBT_FAVOUR, TOKEN_PURCHASE
from sheets.ink.rolling.tray_options import asked_skill
from sheets.ink.table import switches_at
from sheets.models import Scholar


@dataclass(frozen=True)
class PendingQuestion:
    card: CardView
    # The Seat's Scholars who must answer.
    scholars: tuple[Named, ...]
    effects: tuple[EffectChoice, ...] = ()
    owing: AnswerButtons | None = None
    # For other Offers: the kind, and the uid of the row that it concerns.
    kind: str = ""
    about: str = ""
    # For a test that one tap can roll: its terms, with the Skill that it will use.
    one_tap_terms: str = ""
    # Optional reactions to the card. Play does not wait for these.
    reactions: tuple[AvailableReaction, ...] = ()

    @property
    def abilities(self) -> list[str]:
        return list(dict.fromkeys(each.reaction.ability for each in self.reactions))


@buttons_on.register
def _on_request(
    state: AdvantageCard | SacrificeCard, card: CardView, context: ButtonContext
) -> tuple[PendingQuestion, ...]:
    return questions_for(
        context.seat, context.party, (each for each in context.waiting_on(card) if not each.kind)
    )


def reactions_for(seat: Seat, party: Party, newest: Card | None) -> list[PendingQuestion]:
    """The Seat's possible reactions. A phone does not show new cards, so it needs a prompt."""
    return [
        PendingQuestion(view, (), kind="reaction", reactions=reactions)
        for card, reactions in recent_reactions(seat, party, newest)
        if (view := card_for(seat, card))
    ]


def _one_tap_terms(scholar: Scholar, ask: AskCard) -> str:
    """Blank if no Skill fits, since whether to push is then theirs to choose."""
    uid = asked_skill(scholar, ask.skill, ask.tags)
    skill = next((each for each in scholar.skills if each.uid == uid), None)
    return replace(ask, skill=f"{skill.name} d{skill.die}").conditions if skill else ""


def questions_for(
    seat: Seat, party: Party, waiting: Iterable[Offer], reactions: Iterable[PendingQuestion] = ()
) -> tuple[PendingQuestion, ...]:
    """Urgent questions come first, newest first, so that none hides behind a forgotten one."""
    waiting = list(waiting)
    mine = party.uids_played_by(seat) | seat.offer_subjects
    by_card: dict[Card, list[Named]] = {}
    hits: list[PendingQuestion] = []
    others: list[PendingQuestion] = []
    unhurried: list[PendingQuestion] = []
    for offer in waiting:
        if offer.kind == FLASHBACK:
            teller = party.get(offer.subject)
            if teller and teller.is_held_by(seat) and (view := card_for(seat, offer.card)):
                unhurried.append(
                    PendingQuestion(view, (teller.named,), kind=FLASHBACK, about=teller.uid)
                )
        elif offer.kind in card_buttons.OWED_ANSWERS:
            view = card_for(seat, offer.card) if seat.is_dean or offer.subject in mine else None
            if view and (owing := card_buttons.answer_buttons_for(seat, party, offer, view.state)):
                hits.append(PendingQuestion(view, (owing.target,), owing=owing))
        elif offer.kind and offer.subject in mine and (view := card_for(seat, offer.card)):
            who = party.get(offer.subject)
            asked = (who.named,) if who else ()
            # Play does not wait for what is addressed to the Seat rather than to a Scholar.
            can_wait = offer.subject == seat.uid or offer.kind in (DEBT_FAVOUR, TOKEN_PURCHASE)
            question = PendingQuestion(view, asked, kind=offer.kind, about=offer.about)
            (unhurried if can_wait else others).append(question)
        elif offer.subject in mine:
            scholars = by_card.setdefault(offer.card, [])
            if scholar := party.get(offer.subject):
                scholars.append(scholar.named)
    pressing: list[PendingQuestion] = []
    effects: list[PendingQuestion] = []
    for card, scholars in by_card.items():
        if view := card_for(seat, card):
            terms = ""
            if isinstance(view.state, AskCard) and view.state.is_one_tap and len(scholars) == 1:
                terms = _one_tap_terms(party.scholar(scholars[0].key), view.state)
            question = PendingQuestion(view, tuple(scholars), one_tap_terms=terms)
            can_wait = isinstance(view.state, RollCard) and not view.state.roll.open_answers
            (effects if can_wait else pressing).append(question)
    if effects:
        newest = party.all_stats[effects[-1].card.subject]
        choices = card_buttons.effect_choices(newest, switches_at(seat.table), None)
        effects[-1] = replace(effects[-1], effects=choices)
    resists = [each for each in hits if each.owing and each.owing.kind == OwedAnswer.RESIST]
    attacks = [each for each in hits if each not in resists]
    asked_at = {
        offer.card.uid: offer.revision for offer in sorted(waiting, key=lambda each: each.revision)
    }

    def newest_first(*questions: PendingQuestion) -> list[PendingQuestion]:
        return sorted(questions, key=lambda each: -asked_at.get(each.card.uid, each.card.position))

    urgent = newest_first(*attacks, *others, *pressing, *reactions)
    if attacks:
        # The whole table waits on a hit, and nobody waits on a whisper.
        urgent.sort(key=lambda each: each.card.sealed and each not in attacks)
    return (*urgent, *newest_first(*resists), *newest_first(*unhurried), *reversed(effects))

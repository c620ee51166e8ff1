"""What a Seat can do about a card now, and which answers it owes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import singledispatch

from rules.cards import CardState, CardView, card_for
from rules.engine import allies, tracks
from rules.engine.claims import Effect, Named
from rules.engine.refusal import Refusal
from rules.engine.switches import Switches
from rules.engine.tracks import Standing
from rules.engine.working import Band
from rules.models import Offer, Seat
from sheets.cards import Advantage, Asked, Tested
from sheets.party import Party


@dataclass(frozen=True)
class Situation:
    seat: Seat
    party: Party
    waiting: list[Offer]
    # Asked only when it matters, since it costs a query.
    is_current: Callable[[], bool]


@dataclass(frozen=True)
class EffectChoice:
    effect: Effect
    does: str


@dataclass(frozen=True)
class RollOffers:
    effects: tuple[EffectChoice, ...] = ()
    serendipity: bool = False
    helpers: tuple[Named, ...] = ()
    correct: bool = False
    amend: bool = False


@dataclass(frozen=True)
class Question:
    card: CardView
    scholar: Named
    effects: tuple[EffectChoice, ...] = ()


@singledispatch
def offers_on(state: CardState, card: CardView, situation: Situation) -> object:
    """Each kind of card registers what it offers. Its `face` draws the result."""
    return None


@offers_on.register
def _on_a_test(state: Tested, card: CardView, situation: Situation) -> RollOffers:
    seat, party, roll = situation.seat, situation.party, state.roll
    plays = party.plays(seat)
    if card.undone or card.sealed or not plays or not party.get(card.subject):
        return RollOffers()
    scholar = party.standings[card.subject]
    own = scholar.key in plays
    is_open = seat.is_dean or situation.is_current()
    triumph = roll.working.band is Band.TRIUMPH
    chooses = own and triumph and (roll.owes_effect or is_open) and not roll.effect_is_used(scholar)
    switches = seat.table.switches
    return RollOffers(
        effects=_effects(scholar, switches, roll.claim.effect) if chooses else (),
        serendipity=own and is_open and not triumph and not scholar.cursed,
        helpers=tuple(
            helper.named
            for helper in party
            if helper.uid in plays and is_open and not triumph
            if _can_help(helper.uid, state, switches)
        ),
        correct=own and is_open and (roll.working.typed or seat.is_dean),
        amend=seat.is_dean,
    )


@offers_on.register(Asked)
@offers_on.register(Advantage)
def _on_a_question(state: CardState, card: CardView, situation: Situation) -> tuple[Question, ...]:
    waiting = (offer for offer in situation.waiting if offer.card.uid == card.uid)
    return questions_for(situation.seat, situation.party, waiting)


def questions_for(seat: Seat, party: Party, waiting: Iterable[Offer]) -> tuple[Question, ...]:
    plays, questions = party.plays(seat), []
    for offer in waiting:
        if offer.subject in plays and (card := card_for(seat, offer.card)):
            scholar = party.standings[offer.subject]
            owes_effect = isinstance(card.state, Tested)
            effects = _effects(scholar, seat.table.switches, None) if owes_effect else ()
            questions.append(Question(card, scholar.named, effects))
    return tuple(questions)


def _effects(
    scholar: Standing, switches: Switches, taken: Effect | None
) -> tuple[EffectChoice, ...]:
    after = tracks.clear_stress(scholar, 1, switches)
    cleared = "".join(map(str, tracks.shifts(scholar, after))) or "no Stress to clear"
    does = {
        Effect.SYCOPHANT: "clear 1 Stress" if taken is Effect.SYCOPHANT else cleared,
        Effect.MOMENTUM: "+1 to the next test",
        Effect.AEGIS: "next Stress is 1 less",
        Effect.STORY_TELL: "just as you describe",
    }
    return tuple(EffectChoice(effect, words) for effect, words in does.items())


def _can_help(helper: str, test: Tested, switches: Switches) -> bool:
    try:
        allies.check_late(helper, test.roll, switches)
    except Refusal:
        return False
    return True

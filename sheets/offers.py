"""What a Seat can do about a card now, and which answers it owes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import singledispatch

from rules.cards import CardState, CardView, card_for
from rules.engine import allies, equipment, tracks
from rules.engine.claims import Effect, Named
from rules.engine.refusal import Refusal
from rules.engine.switches import Switches
from rules.engine.tracks import Standing
from rules.engine.working import Band
from rules.models import Card, Offer, Seat
from sheets.cards import Advantage, Asked, Tested, answers_to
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
    own: bool = False
    revel: bool = False
    # Whoever typed this test's dice will want to type the revel's.
    types: bool = False
    token: bool = False
    makeshift_price: int | None = None


@dataclass(frozen=True)
class Question:
    card: CardView
    # Those of the Seat's Scholars who owe an answer to it.
    scholars: tuple[Named, ...]
    effects: tuple[EffectChoice, ...] = ()


@dataclass(frozen=True)
class Answer:
    """How one Scholar stands towards a test that the Dean asked for."""

    scholar: Named
    verdict: str
    may_roll: bool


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
    chooses = (
        own
        and roll.earns_effect
        and (roll.owes_effect or is_open)
        and not roll.effect_is_used(scholar)
    )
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
        own=own,
        types=roll.working.typed and switches.real_dice == "allowed",
        revel=own and is_open and bool(roll.claim.background) and not state.revel,
        token=own and is_open and not triumph and bool(roll.claim.wanted and scholar.token),
        makeshift_price=equipment.makeshift_price(roll.claim.wanted) if roll.claim.wanted else None,
    )


@offers_on.register
def _on_advantage(state: Advantage, card: CardView, situation: Situation) -> tuple[Question, ...]:
    waiting = (offer for offer in situation.waiting if offer.card.uid == card.uid)
    return questions_for(situation.seat, situation.party, waiting)


@offers_on.register
def _on_an_ask(state: Asked, card: CardView, situation: Situation) -> tuple[Answer, ...]:
    owing = {offer.subject for offer in situation.waiting if offer.card.uid == card.uid}
    tests = answers_to(situation.seat.table, card.uid)
    verdicts = {test.subject: Tested.of(test).verdict for test in tests}
    may_roll = owing & situation.party.plays(situation.seat)
    return tuple(
        Answer(
            each,
            "still to roll" if each.key in owing else verdicts.get(each.key, "did not roll"),
            each.key in may_roll,
        )
        for each in state.scholars
    )


def questions_for(seat: Seat, party: Party, waiting: Iterable[Offer]) -> tuple[Question, ...]:
    """What holds up play comes first, then Additional Effects from the newest back."""
    mine = party.plays(seat) | seat.addresses
    by_card: dict[Card, list[Standing]] = {}
    for offer in waiting:
        if offer.subject in mine:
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
        effects[-1] = replace(effects[-1], effects=_effects(newest, seat.table.switches, None))
    return (*pressing, *reversed(effects))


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

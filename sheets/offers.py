"""Which buttons a Seat gets on a card."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import singledispatch

from rules.cards import CardState, CardView
from rules.engine import allies, equipment, tracks
from rules.engine.claims import Effect
from rules.engine.named import Named
from rules.engine.reactions import Opening
from rules.engine.refusal import Refusal
from rules.engine.rolls import Roll
from rules.engine.spells import GLAMOURS, MISSPELL, TOLL
from rules.engine.strikes import Owed
from rules.engine.switches import Switches
from rules.engine.tracks import Standing
from rules.models import Card, Offer, Seat
from sheets.cards import Asked, Dealt, Tested
from sheets.lookups import answers_to, is_newest
from sheets.openings import openings_on
from sheets.party import Party

BLOWS = tuple(Owed)


@dataclass(frozen=True)
class Situation:
    seat: Seat
    party: Party
    waiting: list[Offer]
    card: Card
    # Whether players can still amend the card with this uid. A callable, since it costs a query.
    is_current: Callable[[str], bool]


@dataclass(frozen=True)
class EffectChoice:
    effect: Effect
    does: str


@dataclass(frozen=True)
class Owing:
    """A Defense, Resist or fate that is owed for a target, and that this Seat can give."""

    kind: str
    target: Named
    is_foe: bool = False
    uses_real_dice: bool = False
    may_waive: bool = False
    # The target, if a Scholar.
    standing: Standing | None = None


@dataclass(frozen=True)
class DefenseOffers:
    key: str
    serendipity: bool
    effects: tuple[EffectChoice, ...]


@dataclass(frozen=True)
class RollOffers:
    owing: tuple[Owing, ...] = ()
    openings: tuple[Opening, ...] = ()
    # Whether this Seat plays several Scholars, so each reaction must name its user.
    names_users: bool = False
    defenses: tuple[DefenseOffers, ...] = ()
    glamours: tuple[str, ...] = ()
    gift: int = 0
    gift_to: tuple[Named, ...] = ()
    misspell: bool = False
    toll: bool = False
    bearers: tuple[Named, ...] = ()
    effects: tuple[EffectChoice, ...] = ()
    serendipity: bool = False
    helpers: tuple[Named, ...] = ()
    correct: bool = False
    amend: bool = False
    own: bool = False
    revel: bool = False
    # Whoever typed this test's dice will want to type the revel's.
    uses_real_dice: bool = False
    token: bool = False
    makeshift_price: int | None = None


@dataclass(frozen=True)
class Answer:
    """One Scholar's result, or lack of one, for a test that the Dean asked for."""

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
    plays = party.uids_played_by(seat)
    if card.undone or card.sealed or not (plays or seat.is_dean):
        return RollOffers()
    harm_offers = replace(
        _on_harm(state, card, situation),
        defenses=tuple(_on_a_defense(each, situation) for each in state.defenses),
    )
    if not party.get(card.subject):
        amends = seat.is_dean and roll.claim.by_foe
        return replace(harm_offers, amend=amends, correct=amends)
    scholar = party.standings[card.subject]
    own = scholar.key in plays
    is_open = seat.is_dean or situation.is_current(card.uid)
    triumph = not roll.could_be_better
    chooses = (
        own
        and roll.earns_effect
        and (roll.owes_effect or is_open)
        and not roll.effect_is_used(scholar)
    )
    switches = seat.table.switches
    return replace(
        _on_a_casting(state, harm_offers, situation),
        effects=effect_choices(scholar, switches, roll.claim.effect) if chooses else (),
        serendipity=own and is_open and _can_use_serendipity(roll, scholar),
        helpers=tuple(
            helper.named
            for helper in party
            if helper.uid in plays and is_open and not triumph
            if _can_help(helper.uid, state, switches)
        ),
        correct=own and is_open and (roll.working.typed or seat.is_dean),
        amend=seat.is_dean,
        own=own,
        uses_real_dice=roll.working.typed and switches.real_dice == "allowed",
        revel=own and is_open and bool(roll.claim.background) and not state.revel,
        token=own and is_open and not triumph and bool(roll.claim.wanted and scholar.token),
        makeshift_price=equipment.makeshift_price(roll.claim.wanted) if roll.claim.wanted else None,
    )


@offers_on.register(Dealt)
def _on_harm(state: Tested | Dealt, card: CardView, situation: Situation) -> RollOffers:
    seat, party = situation.seat, situation.party
    if card.undone:
        return RollOffers()
    waiting = (
        each for each in situation.waiting if each.card.uid == card.uid and each.kind in BLOWS
    )
    return RollOffers(
        owing=tuple(filter(None, (owing_of(seat, party, each, state) for each in waiting))),
        names_users=len(party.uids_played_by(seat)) > 1,
        openings=openings_on(seat, party, situation.card, state),
    )


def _on_a_casting(state: Tested, offers: RollOffers, situation: Situation) -> RollOffers:
    seat, casting, total = situation.seat, state.claim.casting, state.roll.working.total
    if not casting or not (seat.is_dean or is_newest(seat.table, situation.card)):
        return offers
    plays, caster = situation.party.uids_played_by(seat), situation.card.subject
    if casting.victim and casting.victim.key == caster:
        own = (each for each in casting.subjects if each.key in plays - {caster})
        able = (each for each in own if state.roll.could_have_paid(each.key, casting.sacrifice))
        offers = replace(offers, bearers=tuple(able))
    if caster not in plays:
        return offers
    return replace(
        offers,
        glamours=GLAMOURS if casting.gains_glamour(total) and not casting.glamour else (),
        gift=0 if casting.gift_to else casting.gift(total),
        gift_to=tuple(each.named for each in situation.party if each.uid != situation.card.subject),
        misspell=seat.is_dean and (Offer.DEAN, MISSPELL) in state.owed_offers,
        toll=seat.is_dean and (Offer.DEAN, TOLL) in state.owed_offers,
    )


def _on_a_defense(roll: Roll, situation: Situation) -> DefenseOffers:
    seat, party = situation.seat, situation.party
    if roll.scholar.key not in party.uids_played_by(seat):
        return DefenseOffers(roll.key, False, ())
    scholar = party.standings[roll.scholar.key]
    can_win = roll.is_lost_defense and _can_use_serendipity(roll, scholar)
    return DefenseOffers(
        roll.key,
        can_win and (seat.is_dean or situation.is_current(roll.key)),
        effect_choices(scholar, seat.table.switches, None) if roll.owes_effect else (),
    )


def _can_use_serendipity(roll: Roll, scholar: Standing) -> bool:
    return roll.could_be_better and not scholar.cursed


def owing_of(seat: Seat, party: Party, offer: Offer, state: CardState) -> Owing | None:
    scholar = party.get(offer.subject)
    own = bool(scholar and scholar.is_held_by(seat))
    if not (seat.is_dean or (own and offer.kind != Owed.FATE)):
        return None
    assert isinstance(state, Tested | Dealt)
    assert state.claim.strike
    target = state.claim.strike.target(offer.subject)
    assert target
    uses_real_dice = bool(scholar and own and scholar.own_dice)
    return Owing(
        offer.kind,
        Named(target.key, target.name),
        target.is_foe,
        uses_real_dice=uses_real_dice and seat.table.switches.real_dice == "allowed",
        may_waive=seat.is_dean,
        standing=party.standings.get(offer.subject),
    )


@offers_on.register
def _on_an_ask(state: Asked, card: CardView, situation: Situation) -> tuple[Answer, ...]:
    owing = {offer.subject for offer in situation.waiting if offer.card.uid == card.uid}
    tests = answers_to(situation.seat.table, card.uid)
    verdicts = {test.subject: Tested.of(test).verdict for test in tests}
    may_roll = owing & situation.party.uids_played_by(situation.seat)
    return tuple(
        Answer(
            each,
            "still to roll" if each.key in owing else verdicts.get(each.key, "did not roll"),
            each.key in may_roll,
        )
        for each in state.scholars
    )


def effect_choices(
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

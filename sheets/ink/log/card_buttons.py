"""Which buttons a Seat gets on a card."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import singledispatch

from rules.engine.ink.abilities.reactions import AvailableReaction
from rules.engine.ink.character import equipment, tracks
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.strikes import OwedAnswer
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.magic.spells import GLAMOURS, MISSPELL, MISSPELL_HARM
from rules.engine.ink.rolls.roll import Roll
from rules.engine.ink.rolls.spec import AdditionalEffect
from rules.engine.named import Named
from rules.log.cards import CardState, CardView
from rules.models import Card, Offer, Seat
from sheets.ink.abilities.available_reactions import reactions_on
from sheets.ink.log.cards import AskCard, DealCard, RollCard
from sheets.ink.log.queries import answers_to, is_latest_test
from sheets.ink.party import Party
from sheets.ink.rolling.help import can_help_late
from sheets.ink.table import allows_real_dice, switches_at

OWED_ANSWERS = tuple(OwedAnswer)


@dataclass(frozen=True)
class ButtonContext:
    seat: Seat
    party: Party
    waiting: list[Offer]
    card: Card
    # Whether players can still amend the card with this uid. A callable, since it costs a query.
    is_current: Callable[[str], bool]

    def waiting_on(self, card: CardView) -> list[Offer]:
        return [offer for offer in self.waiting if offer.card.uid == card.uid]


@dataclass(frozen=True)
class EffectChoice:
    effect: AdditionalEffect
    does: str


@dataclass(frozen=True)
class AnswerButtons:
    """A Defense, Resist or fate that is owed for a target, and that this Seat can give."""

    kind: str
    target: Named
    is_foe: bool = False
    uses_real_dice: bool = False
    may_waive: bool = False
    # The target, if a Scholar.
    stats: CharacterStats | None = None


@dataclass(frozen=True)
class DefenseButtons:
    key: str
    serendipity: bool
    effects: tuple[EffectChoice, ...]


@dataclass(frozen=True)
class RollButtons:
    owing: tuple[AnswerButtons, ...] = ()
    reactions: tuple[AvailableReaction, ...] = ()
    # Whether this Seat plays several Scholars, so each reaction must name its holder.
    names_holders: bool = False
    defenses: tuple[DefenseButtons, ...] = ()
    glamours: tuple[str, ...] = ()
    gift: int = 0
    gift_to: tuple[Named, ...] = ()
    misspell: bool = False
    misspell_harm: bool = False
    bearers: tuple[Named, ...] = ()
    effects: tuple[EffectChoice, ...] = ()
    serendipity: bool = False
    helpers: tuple[Named, ...] = ()
    # True if the card leaves a place for the Help buttons, which are then drawn by themselves.
    help_comes_later: bool = False
    correct: bool = False
    amend: bool = False
    own: bool = False
    revel: bool = False
    # Whoever typed this test's dice will want to type the revel's.
    uses_real_dice: bool = False
    token: bool = False
    makeshift_price: int | None = None


@dataclass(frozen=True)
class AskProgress:
    """One Scholar's result, or lack of one, for a test that the Dean asked for."""

    scholar: Named
    verdict: str
    may_roll: bool


def answer_buttons_for(
    seat: Seat, party: Party, offer: Offer, state: CardState
) -> AnswerButtons | None:
    scholar = party.get(offer.subject)
    own = bool(scholar and scholar.is_held_by(seat))
    if not (seat.is_dean or (own and offer.kind != OwedAnswer.FATE)):
        return None
    assert isinstance(state, RollCard | DealCard)
    assert state.spec.strike
    target = state.spec.strike.target(offer.subject)
    assert target
    uses_real_dice = bool(scholar and own and scholar.own_dice)
    return AnswerButtons(
        offer.kind,
        Named(target.key, target.name),
        target.is_foe,
        uses_real_dice=uses_real_dice and allows_real_dice(seat.table),
        may_waive=seat.is_dean,
        stats=party.all_stats.get(offer.subject),
    )


def effect_choices(
    scholar: CharacterStats, switches: Switches, taken: AdditionalEffect | None
) -> tuple[EffectChoice, ...]:
    after = tracks.clear_stress(scholar, 1, switches)
    cleared = "".join(map(str, tracks.track_changes(scholar, after))) or "no Stress to clear"
    if taken is AdditionalEffect.SYCOPHANT:
        cleared = "clear 1 Stress"
    does = {
        AdditionalEffect.SYCOPHANT: cleared,
        AdditionalEffect.MOMENTUM: "+1 to the next test",
        AdditionalEffect.AEGIS: "next Stress is 1 less",
        AdditionalEffect.STORY_TELL: "just as you describe",
    }
    return tuple(EffectChoice(effect, words) for effect, words in does.items())


@singledispatch
def buttons_on(state: CardState, card: CardView, context: ButtonContext) -> object:
    """Each kind of card registers its buttons. Its `face` draws the result."""
    return None


@buttons_on.register
def _on_test(state: RollCard, card: CardView, context: ButtonContext) -> RollButtons:
    seat, party, roll = context.seat, context.party, state.roll
    played = party.uids_played_by(seat)
    if card.undone or card.sealed or not (played or seat.is_dean):
        return RollButtons()
    defenses = tuple(_defense_buttons(each, context) for each in state.defenses)
    buttons = _on_harm(state, card, context)
    if defenses:
        buttons = replace(buttons, defenses=defenses)
    if not party.get(card.subject):
        amends = seat.is_dean and roll.spec.by_foe
        return replace(buttons, amend=amends, correct=amends)
    scholar = party.all_stats[card.subject]
    own = scholar.key in played
    is_open = seat.is_dean or context.is_current(card.uid)
    can_improve = is_open and roll.could_be_better
    may_choose = own and roll.earns_effect and (roll.owes_effect or is_open)
    chooses = may_choose and not roll.effect_is_used(scholar)
    helpers = [each.named for each in party if each.uid in played] if can_improve else []
    switches = switches_at(seat.table)
    return replace(
        _with_casting_buttons(state, buttons, context),
        effects=effect_choices(scholar, switches, roll.spec.effect) if chooses else (),
        serendipity=own and is_open and _can_use_serendipity(roll, scholar),
        helpers=tuple(each for each in helpers if can_help_late(each.key, roll, switches)),
        correct=own and is_open and (roll.breakdown.typed or seat.is_dean),
        amend=seat.is_dean,
        own=own,
        uses_real_dice=roll.breakdown.typed and allows_real_dice(seat.table),
        revel=own and is_open and bool(roll.spec.background) and not state.revel,
        token=own and can_improve and bool(roll.spec.wanted and scholar.token),
        makeshift_price=equipment.makeshift_price(roll.spec.wanted) if roll.spec.wanted else None,
    )


@buttons_on.register(DealCard)
def _on_harm(state: RollCard | DealCard, card: CardView, context: ButtonContext) -> RollButtons:
    seat, party = context.seat, context.party
    if card.undone:
        return RollButtons()
    waiting = (each for each in context.waiting_on(card) if each.kind in OWED_ANSWERS)
    answers = (answer_buttons_for(seat, party, each, state) for each in waiting)
    return RollButtons(
        owing=tuple(filter(None, answers)),
        names_holders=len(party.uids_played_by(seat)) > 1,
        reactions=reactions_on(seat, party, context.card, state),
    )


def _with_casting_buttons(
    state: RollCard, buttons: RollButtons, context: ButtonContext
) -> RollButtons:
    seat, casting, total = context.seat, state.spec.casting, state.roll.breakdown.total
    if not casting or not (seat.is_dean or is_latest_test(seat.table, context.card)):
        return buttons
    played, caster = context.party.uids_played_by(seat), context.card.subject
    if casting.victim and casting.victim.key == caster:
        own = (each for each in casting.subjects if each.key in played - {caster})
        able = (each for each in own if state.roll.could_have_paid(each.key, casting.sacrifice))
        buttons = replace(buttons, bearers=tuple(able))
    if caster not in played:
        return buttons
    return replace(
        buttons,
        glamours=GLAMOURS if casting.gains_glamour(total) and not casting.glamour else (),
        gift=0 if casting.gift_to else casting.gift(total),
        gift_to=tuple(each.named for each in context.party if each.uid != caster),
        misspell=seat.is_dean and (Offer.DEAN, MISSPELL) in state.owed_offers,
        misspell_harm=seat.is_dean and (Offer.DEAN, MISSPELL_HARM) in state.owed_offers,
    )


def _defense_buttons(roll: Roll, context: ButtonContext) -> DefenseButtons:
    seat, party = context.seat, context.party
    if roll.scholar.key not in party.uids_played_by(seat):
        return DefenseButtons(roll.key, False, ())
    scholar = party.all_stats[roll.scholar.key]
    can_win = roll.is_lost_defense and _can_use_serendipity(roll, scholar)
    serendipity = can_win and (seat.is_dean or context.is_current(roll.key))
    effects = effect_choices(scholar, switches_at(seat.table), None) if roll.owes_effect else ()
    return DefenseButtons(roll.key, serendipity, effects)


def _can_use_serendipity(roll: Roll, scholar: CharacterStats) -> bool:
    return roll.could_be_better and not scholar.cursed


@buttons_on.register
def _on_ask(state: AskCard, card: CardView, context: ButtonContext) -> tuple[AskProgress, ...]:
    owing = {offer.subject for offer in context.waiting_on(card)}
    tests = answers_to(context.seat.table, card.uid)
    verdicts = {test.subject: RollCard.of(test).verdict for test in tests}
    may_roll = owing & context.party.uids_played_by(context.seat)
    verdicts |= dict.fromkeys(owing, "still to roll")
    return tuple(
        AskProgress(each, verdicts.get(each.key, "did not roll"), each.key in may_roll)
        for each in state.scholars
    )

"""Asking, answering and withdrawing: the Dean's calls for tests, and players' requests."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import Q

from rules.engine.ink.combat import mark_stress
from rules.engine.ink.combat.strikes import OwedAnswer, TargetFate
from rules.engine.ink.rolls import help_and_advantage
from rules.engine.ink.rolls.spec import Cost, SpecialRoll, Tag
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.log.cards import Note
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.models import Card, Offer, Seat, Undo, new_uid
from sheets.ink.log.cards import AdvantageCard, AskCard, RollCard, SacrificeCard, roll_or_deal_of
from sheets.ink.log.queries import ALLY_REQUEST_KINDS, open_requests_by
from sheets.ink.party import Party
from sheets.ink.rolling.help import bank_advantage, prompt_for_flashback
from sheets.ink.table import switches_at
from sheets.models import Debt

# Kinds of Offer to the Dean: answer a called-in Debt, or provide what a Token bought.
DEBT_FAVOUR, TOKEN_PURCHASE = "favour", "bought"


def ask_for_test(
    seat: Seat,
    scholar_uids: Collection[str] = (),
    *,
    purpose: str = "",
    skill: str = "",
    penalty: int = 0,
    tags: tuple[Tag, ...] = (),
    flaw_uids: Collection[str] = (),
) -> Card:
    """With no Scholar named, everyone is asked."""
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        scholars = [party.scholar(uid) for uid in dict.fromkeys(scholar_uids)] or list(party)
        if not scholars:
            raise Refusal("There is no Scholar to ask yet.")
        everyone = len(scholars) == len(party) > 1
        named = tuple(each.named for each in scholars)
        held = (flaw for each in scholars for flaw in each.flaws) if flaw_uids else ()
        flaws = tuple(Named(each.uid, each.name) for each in held if each.uid in flaw_uids)
        if len(flaws) < len(set(flaw_uids)):
            raise Refusal("A Flaw that you named belongs to nobody who is asked.")
        asked = AskCard(named, everyone, purpose, skill, penalty, tags, flaws=flaws)
        card = action.open_card(asked, undo=Undo.DEAN)
        action.create_offers(card, *(scholar.uid for scholar in scholars))
        return card


def ask_for_advantage(seat: Seat, scholar_uid: str, ally_uid: str) -> Card:
    with recording(seat) as action:
        party = Party(action.table)
        scholar, ally = party.played_by(seat, scholar_uid), party.scholar(ally_uid)
        # Called only to refuse now if the ally could not give Advantage.
        help_and_advantage.give_advantage(ally.stats, scholar.stats, "")
        return _ask_ally(action, AdvantageCard(scholar.named, ally.named, "asked"))


def ask_for_sacrifice(seat: Seat, scholar_uid: str, ally_uid: str, stress: int) -> Card:
    with recording(seat) as action:
        party = Party(action.table)
        scholar, ally = party.played_by(seat, scholar_uid), party.scholar(ally_uid)
        if ally == scholar:
            raise Refusal("A caster bears their own sacrifice unasked.")
        # Called only to refuse now if the ally could not bear it.
        mark_stress.pay(ally.stats, Cost(stress), switches_at(action.table))
        return _ask_ally(action, SacrificeCard(scholar.named, ally.named, "asked", stress))


def give_advantage(seat: Seat, ally_uid: str, scholar_uid: str) -> Card:
    """Give Advantage for the Scholar's next test, without having been asked."""
    with recording(seat) as action:
        party = Party(action.table)
        ally, scholar = party.played_by(seat, ally_uid), party.scholar(scholar_uid)
        uid = new_uid()
        state = bank_advantage(action, party, ally.named, scholar.named, uid)
        card = action.open_card(state, undo=Undo.AUTHOR, uid=uid, subject=ally.uid)
        prompt_for_flashback(action, party, card, ally.uid, scholar.uid)
        return card


def grant_request(seat: Seat, card_uid: str, ally_uid: str) -> Card:
    with recording(seat) as action:
        party, card = _close_offer(action, card_uid, ally_uid, *ALLY_REQUEST_KINDS)
        state = _request_on(card)
        if isinstance(state, AdvantageCard):
            state = bank_advantage(action, party, state.ally, state.scholar, card.uid)
            prompt_for_flashback(action, party, card, state.ally.key, state.scholar.key)
        else:
            ally = party.all_stats[ally_uid]
            mark_stress.pay(ally, Cost(state.stress), switches_at(action.table))
            state = replace(state, status="given")
        action.set(card, state=state.dump())
        action.log(card, state.headline, undo=Undo.AUTHOR, subject=ally_uid)
        return card


def decline(seat: Seat, card_uid: str, scholar_uid: str) -> Card:
    with recording(seat) as action:
        party, card = _close_offer(action, card_uid, scholar_uid, *ALLY_REQUEST_KINDS, AskCard.kind)
        summary = f"{party.scholar(scholar_uid).name} does not roll"
        if card.kind in ALLY_REQUEST_KINDS:
            state = replace(_request_on(card), status="declined")
            action.set(card, state=state.dump())
            summary = state.headline
        elif (asked := AskCard.of(card)).special_roll is SpecialRoll.RESIST_DEBT:
            action.set(action.find(Debt, asked.debt, "Debt"), call=Debt.Call.DUE.value)
            summary = f"{party.scholar(scholar_uid).name} will honour the Debt"
            action.set(card, state=replace(asked, purpose=summary).dump())
        action.log(card, summary, undo=Undo.AUTHOR, subject=scholar_uid)
        return card


def close_ask(seat: Seat, card_uid: str) -> Card:
    with recording(seat) as action:
        require_dean(seat)
        card = action.find(Card, card_uid, "question")
        owed = Offer.objects.filter(card=card, card__kind=AskCard.kind, removed=False)
        if not owed:
            raise AlreadyDone(card, "Nobody owes that test any more.")
        for offer in owed.select_related("card"):
            withdraw_offer(action, offer)
        action.log(card, "The Dean waits for no more rolls", undo=Undo.DEAN)
        return card


def answer_as_dean(seat: Seat, card_uid: str, *, put_off: bool = False) -> Card:
    """The Dean has given what a Token bought, or answers for a debtor without a roll (D2)."""
    with recording(seat) as action:
        require_dean(seat)
        card = action.find(Card, card_uid, "request")
        favour = action.find_open_offer(card, Offer.DEAN, DEBT_FAVOUR)
        offer = favour or action.find_open_offer(card, Offer.DEAN, TOKEN_PURCHASE)
        if offer is None:
            raise AlreadyDone(card, "That no longer waits for an answer.")
        action.set(offer, removed=True)
        summary = "The Dean gives what the Token bought"
        if offer.kind == DEBT_FAVOUR:
            debt = action.find(Debt, offer.about, "Debt")
            action.set(debt, call="" if put_off else Debt.Call.DUE.value)
            summary = f"{debt.debtor.name} {'puts off' if put_off else 'will honour'} the Debt"
        note = Note.of(card)
        action.set(card, state=replace(note, details=(*note.details, summary)).dump())
        action.log(card, summary, undo=Undo.DEAN)
        return card


def withdraw_offers_of(action: Recording, subject: str, *, dead: bool = False) -> None:
    """For a character who leaves: withdraw what they must answer, and what they have asked."""
    owed = Offer.objects.filter(table=action.table, subject=subject, removed=False)
    for offer in (*owed, *open_requests_by(action.table.pk, subject)):
        withdraw_offer(action, offer)
        if offer.kind == OwedAnswer.FATE:
            fate = TargetFate.DEAD if dead else TargetFate.UNDECIDED
            _record_fate(action, offer.card, subject, fate)
    called = Debt.objects.filter(table=action.table, removed=False).exclude(call="")
    for debt in called.filter(creditor_scholar__uid=subject):
        withdraw_debt_call(action, debt)
        action.set(debt, call="")


def withdraw_debt_call(action: Recording, debt: Debt) -> None:
    asks = Q(card__kind=AskCard.kind, card__state__debt=debt.uid)
    favours = Q(kind=DEBT_FAVOUR, about=debt.uid)
    for offer in Offer.objects.filter(asks | favours, table=action.table, removed=False):
        action.set(offer, removed=True)


def withdraw_offer(action: Recording, offer: Offer) -> None:
    """If the Offer was about a Debt, that Debt can then be called in again."""
    action.set(offer, removed=True)
    if offer.card.kind == AskCard.kind and (uid := AskCard.of(offer.card).debt):
        for debt in Debt.objects.filter(table=action.table, uid=uid):
            action.set(debt, call="")


def _record_fate(action: Recording, card: Card, target: str, fate: str) -> None:
    """Write a fate (rule S2) on the card alone, since the target has left the table."""
    state = roll_or_deal_of(card)
    assert state.spec.strike
    spec = replace(state.spec, strike=state.spec.strike.with_answers(target, fate=fate))
    if isinstance(state, RollCard):
        action.set(card, state=replace(state, roll=replace(state.roll, spec=spec)).dump())
    else:
        action.set(card, state=replace(state, effect=replace(state.effect, spec=spec)).dump())


def _ask_ally(action: Recording, state: AdvantageCard | SacrificeCard) -> Card:
    for offer in open_requests_by(action.table.pk, state.scholar.key):
        if (offer.subject, offer.card.kind) == (state.ally.key, state.kind):
            raise Refusal(f"{state.ally.name} has been asked, and has not answered yet.")
    card = action.open_card(state, undo=Undo.AUTHOR, subject=state.scholar.key)
    action.create_offers(card, state.ally.key)
    return card


def _request_on(card: Card) -> AdvantageCard | SacrificeCard:
    return AdvantageCard.of(card) if card.kind == AdvantageCard.kind else SacrificeCard.of(card)


def _close_offer(
    action: Recording, card_uid: str, scholar_uid: str, *kinds: str
) -> tuple[Party, Card]:
    party = Party(action.table)
    party.played_by(action.seat, scholar_uid)
    card = action.find(Card, card_uid, "question")
    if card.kind not in kinds:
        raise Refusal("That question is no longer in play.")
    offer = action.find_open_offer(card, scholar_uid)
    if offer is None:
        raise AlreadyDone(card, "That no longer waits for an answer.")
    action.set(offer, removed=True)
    return party, card

"""Asking, answering and withdrawing: the Dean's calls for tests, and players' requests."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import Q

from rules.cards import Note
from rules.engine import allies, marking, tracks
from rules.engine.blows import DEAD, UNDECIDED
from rules.engine.claims import Cost, Tag, Trial
from rules.engine.refusal import Refusal
from rules.engine.strikes import Owed
from rules.models import Card, Entry, Offer, Seat, new_uid
from rules.recording import AlreadyDone, Recording, recording, require_dean
from sheets.cards import Advantage, Asked, Sacrifice, Tested, harmful
from sheets.lookups import REQUESTS, requests_by
from sheets.models import Debt
from sheets.party import Party

# Kinds of Offer to the Dean: answer a called-in Debt, or provide what a Token bought.
FAVOUR, BOUGHT = "favour", "bought"


def ask_for_test(
    seat: Seat,
    scholar_uids: Collection[str] = (),
    *,
    purpose: str = "",
    skill: str = "",
    penalty: int = 0,
    tags: tuple[Tag, ...] = (),
) -> Card:
    """With no Scholar named, everyone is asked."""
    with recording(seat) as entry:
        require_dean(seat)
        party = Party(entry.table)
        scholars = [party.scholar(uid) for uid in dict.fromkeys(scholar_uids)] or list(party)
        if not scholars:
            raise Refusal("There is no Scholar to ask yet.")
        everyone = len(scholars) == len(party) > 1
        named = tuple(each.named for each in scholars)
        asked = Asked(named, everyone, purpose, skill, penalty, tags)
        card = entry.open_card(asked, undo=Entry.Undo.DEAN)
        entry.create_offers(card, *(scholar.uid for scholar in scholars))
        return card


def ask_for_advantage(seat: Seat, scholar_uid: str, ally_uid: str) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar, ally = party.played_by(seat, scholar_uid), party.scholar(ally_uid)
        # Called only to refuse now if the ally could not give Advantage.
        allies.give_advantage(ally.standing, scholar.standing, "")
        return _ask_ally(entry, Advantage(scholar.named, ally.named, "asked"))


def ask_for_sacrifice(seat: Seat, scholar_uid: str, ally_uid: str, stress: int) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar, ally = party.played_by(seat, scholar_uid), party.scholar(ally_uid)
        if ally == scholar:
            raise Refusal("A caster bears their own sacrifice unasked.")
        marking.pay(ally.standing, Cost(stress), entry.switches)
        return _ask_ally(entry, Sacrifice(scholar.named, ally.named, "asked", stress))


def give_advantage(seat: Seat, ally_uid: str, scholar_uid: str) -> Card:
    """Give Advantage for the Scholar's next test, without having been asked."""
    with recording(seat) as entry:
        party = Party(entry.table)
        ally, scholar = party.played_by(seat, ally_uid), party.scholar(scholar_uid)
        uid = new_uid()
        state = _give_advantage(entry, party, Advantage(scholar.named, ally.named, "given"), uid)
        return entry.open_card(state, undo=Entry.Undo.AUTHOR, uid=uid, subject=ally.uid)


def grant(seat: Seat, card_uid: str, ally_uid: str) -> Card:
    with recording(seat) as entry:
        party, card = _close_offer(entry, card_uid, ally_uid, *REQUESTS)
        state = _request_on(card)
        if isinstance(state, Advantage):
            state = _give_advantage(entry, party, state, card.uid)
        else:
            marking.pay(party.standings[ally_uid], Cost(state.stress), entry.switches)
            state = replace(state, status="given")
        entry.set(card, state=state.dump())
        entry.log(card, state.headline, undo=Entry.Undo.AUTHOR, subject=ally_uid)
        return card


def decline(seat: Seat, card_uid: str, scholar_uid: str) -> Card:
    with recording(seat) as entry:
        party, card = _close_offer(entry, card_uid, scholar_uid, *REQUESTS, Asked.kind)
        summary = f"{party.scholar(scholar_uid).name} does not roll"
        if card.kind in REQUESTS:
            state = replace(_request_on(card), status="declined")
            entry.set(card, state=state.dump())
            summary = state.headline
        elif (asked := Asked.of(card)).trial is Trial.RESIST_DEBT:
            entry.set(entry.find(Debt, asked.debt, "Debt"), call=Debt.Call.DUE.value)
            summary = f"{party.scholar(scholar_uid).name} will honour the Debt"
            entry.set(card, state=replace(asked, purpose=summary).dump())
        entry.log(card, summary, undo=Entry.Undo.AUTHOR, subject=scholar_uid)
        return card


def close_ask(seat: Seat, card_uid: str) -> Card:
    with recording(seat) as entry:
        require_dean(seat)
        card = entry.find(Card, card_uid, "question")
        owed = Offer.objects.filter(card=card, card__kind=Asked.kind, removed=False)
        if not owed:
            raise AlreadyDone(card, "Nobody owes that test any more.")
        for offer in owed.select_related("card"):
            withdraw(entry, offer)
        entry.log(card, "The Dean waits for no more rolls", undo=Entry.Undo.DEAN)
        return card


def answer_request(seat: Seat, card_uid: str, *, put_off: bool = False) -> Card:
    """The Dean has given what a Token bought, or answers for a debtor without a roll (D2)."""
    with recording(seat) as entry:
        require_dean(seat)
        card = entry.find(Card, card_uid, "request")
        favour = entry.find_open_offer(card, Offer.DEAN, FAVOUR)
        offer = favour or entry.find_open_offer(card, Offer.DEAN, BOUGHT)
        if offer is None:
            raise AlreadyDone(card, "That no longer waits for an answer.")
        entry.set(offer, removed=True)
        summary = "The Dean gives what the Token bought"
        if offer.kind == FAVOUR:
            debt = entry.find(Debt, offer.about, "Debt")
            entry.set(debt, call="" if put_off else Debt.Call.DUE.value)
            summary = f"{debt.debtor.name} {'puts off' if put_off else 'will honour'} the Debt"
        note = Note.of(card)
        entry.set(card, state=replace(note, details=(*note.details, summary)).dump())
        entry.log(card, summary, undo=Entry.Undo.DEAN)
        return card


def withdraw_all(entry: Recording, subject: str, *, dead: bool = False) -> None:
    """For a character who leaves: withdraw what they must answer, and what they have asked."""
    owed = Offer.objects.filter(table=entry.table, subject=subject, removed=False)
    for offer in (*owed, *requests_by(entry.table.pk, subject)):
        withdraw(entry, offer)
        if offer.kind == Owed.FATE:
            _record_fate(entry, offer.card, subject, DEAD if dead else UNDECIDED)
    called = Debt.objects.filter(table=entry.table, removed=False).exclude(call="")
    for debt in called.filter(creditor_scholar__uid=subject):
        end_call(entry, debt)
        entry.set(debt, call="")


def end_call(entry: Recording, debt: Debt) -> None:
    calls = Q(card__kind=Asked.kind, card__state__debt=debt.uid) | Q(kind=FAVOUR, about=debt.uid)
    for offer in Offer.objects.filter(calls, table=entry.table, removed=False):
        entry.set(offer, removed=True)


def withdraw(entry: Recording, offer: Offer) -> None:
    """If the Offer was about a Debt, that Debt can then be called in again."""
    entry.set(offer, removed=True)
    if offer.card.kind == Asked.kind and (uid := Asked.of(offer.card).debt):
        for debt in Debt.objects.filter(table=entry.table, uid=uid):
            entry.set(debt, call="")


def _record_fate(entry: Recording, card: Card, target: str, fate: str) -> None:
    """Write a fate (rule S2) on the card alone, since the target has left the table."""
    state = harmful(card)
    assert state.claim.strike
    claim = replace(state.claim, strike=state.claim.strike.with_answers(target, fate=fate))
    if isinstance(state, Tested):
        entry.set(card, state=replace(state, roll=replace(state.roll, claim=claim)).dump())
    else:
        entry.set(card, state=replace(state, effect=replace(state.effect, claim=claim)).dump())


def _ask_ally(entry: Recording, state: Advantage | Sacrifice) -> Card:
    for offer in requests_by(entry.table.pk, state.scholar.key):
        if (offer.subject, offer.card.kind) == (state.ally.key, state.kind):
            raise Refusal(f"{state.ally.name} has been asked, and has not answered yet.")
    card = entry.open_card(state, undo=Entry.Undo.AUTHOR, subject=state.scholar.key)
    entry.create_offers(card, state.ally.key)
    return card


def _request_on(card: Card) -> Advantage | Sacrifice:
    return Advantage.of(card) if card.kind == Advantage.kind else Sacrifice.of(card)


def _close_offer(
    entry: Recording, card_uid: str, scholar_uid: str, *kinds: str
) -> tuple[Party, Card]:
    party = Party(entry.table)
    party.played_by(entry.seat, scholar_uid)
    card = entry.find(Card, card_uid, "question")
    if card.kind not in kinds:
        raise Refusal("That question is no longer in play.")
    offer = entry.find_open_offer(card, scholar_uid)
    if offer is None:
        raise AlreadyDone(card, "That no longer waits for an answer.")
    entry.set(offer, removed=True)
    return party, card


def _give_advantage(entry: Recording, party: Party, state: Advantage, key: str) -> Advantage:
    before = party.scholar(state.ally.key).standing
    ally, scholar = allies.give_advantage(before, party.scholar(state.scholar.key).standing, key)
    party.update(entry, ally, scholar)
    return replace(state, status="given", cost=", ".join(map(str, tracks.shifts(before, ally))))

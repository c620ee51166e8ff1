"""Questions that wait for an answer: the Dean's prepared tests, and Advantage."""

from collections.abc import Collection
from dataclasses import replace

from rules.engine import allies, tracks
from rules.engine.claims import Tag, Trial
from rules.engine.refusal import Refusal
from rules.models import Card, Entry, Offer, Seat, new_uid
from rules.recording import AlreadyDone, Recording, recording, require_dean
from sheets.cards import Advantage, Asked
from sheets.lookups import advantage_asked_by
from sheets.models import Debt
from sheets.party import Party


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
        asked = Asked(
            tuple(each.named for each in scholars), everyone, purpose, skill, penalty, tags
        )
        card = entry.open_card(asked, undo=Entry.Undo.DEAN)
        entry.offer(card, *(scholar.uid for scholar in scholars))
        return card


def ask_for_advantage(seat: Seat, scholar_uid: str, ally_uid: str) -> Card:
    with recording(seat) as entry:
        party = Party(entry.table)
        scholar, ally = party.played_by(seat, scholar_uid), party.scholar(ally_uid)
        # An ally who could not give it is not troubled with the question.
        allies.give_advantage(ally.standing, scholar.standing, "")
        if ally.uid in (each.subject for each in advantage_asked_by(entry.table.pk, scholar.uid)):
            raise Refusal(f"{ally.name} has been asked, and has not answered yet.")
        state = Advantage(scholar.named, ally.named, "asked")
        card = entry.open_card(state, undo=Entry.Undo.AUTHOR, subject=scholar.uid)
        entry.offer(card, ally.uid)
        return card


def give_advantage(seat: Seat, ally_uid: str, scholar_uid: str) -> Card:
    """Unasked, ahead of the Scholar's next test."""
    with recording(seat) as entry:
        party = Party(entry.table)
        ally, scholar = party.played_by(seat, ally_uid), party.scholar(scholar_uid)
        uid = new_uid()
        state = _give(entry, party, Advantage(scholar.named, ally.named, "given"), uid)
        return entry.open_card(state, undo=Entry.Undo.AUTHOR, uid=uid, subject=ally.uid)


def grant_advantage(seat: Seat, card_uid: str, ally_uid: str) -> Card:
    with recording(seat) as entry:
        party, card = _answer(entry, card_uid, ally_uid, Advantage.kind)
        state = _give(entry, party, Advantage.of(card), card.uid)
        entry.set(card, state=state.dump())
        entry.log(card, state.headline, undo=Entry.Undo.AUTHOR, subject=ally_uid)
        return card


def decline(seat: Seat, card_uid: str, scholar_uid: str) -> Card:
    with recording(seat) as entry:
        party, card = _answer(entry, card_uid, scholar_uid, Advantage.kind, Asked.kind)
        summary = f"{party.scholar(scholar_uid).name} does not roll"
        if card.kind == Advantage.kind:
            state = replace(Advantage.of(card), status="declined")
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


def withdraw_all(entry: Recording, subject: str) -> None:
    """Nobody waits for someone who has left."""
    owed = Offer.objects.filter(table=entry.table, subject=subject, removed=False)
    for offer in (*owed, *advantage_asked_by(entry.table.pk, subject)):
        withdraw(entry, offer)


def withdraw(entry: Recording, offer: Offer) -> None:
    """A Debt whose call goes unanswered can be called in again."""
    entry.set(offer, removed=True)
    if offer.card.kind == Asked.kind and (uid := Asked.of(offer.card).debt):
        for debt in Debt.objects.filter(table=entry.table, uid=uid):
            entry.set(debt, call="")


def _answer(entry: Recording, card_uid: str, scholar_uid: str, *kinds: str) -> tuple[Party, Card]:
    party = Party(entry.table)
    party.played_by(entry.seat, scholar_uid)
    card = entry.find(Card, card_uid, "question")
    if card.kind not in kinds:
        raise Refusal("That question is no longer in play.")
    offer = entry.open_offer(card, scholar_uid)
    if offer is None:
        raise AlreadyDone(card, "That no longer waits for an answer.")
    entry.set(offer, removed=True)
    return party, card


def _give(entry: Recording, party: Party, state: Advantage, key: str) -> Advantage:
    before = party.scholar(state.ally.key).standing
    ally, scholar = allies.give_advantage(before, party.scholar(state.scholar.key).standing, key)
    party.update(entry, ally, scholar)
    return replace(state, status="given", cost=", ".join(map(str, tracks.shifts(before, ally))))

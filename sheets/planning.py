"""Turns the choices in the roll tray into a RollSpec, and back."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet

from rules.engine import allies, bank, equipment, trials
from rules.engine.claims import Bracket, Claim, Load, Tag, Trial, Wanted, tagged, tagged_for
from rules.engine.refusal import Refusal
from rules.engine.strikes import Owed
from rules.engine.switches import Switches
from rules.models import Card, Offer, Seat, Table
from rules.recording import AlreadyDone
from sheets.aiming import aimed, with_usual
from sheets.cards import Tested
from sheets.chips import (
    background_of,
    default_tags,
    flaws_on_offer,
    powers_on_offer,
    skills_on_offer,
)
from sheets.choices import NOBODY, Choices, chosen
from sheets.lookups import IS_ASK, asked_by, is_current
from sheets.models import Scholar
from sheets.party import Party, listed_price


@dataclass(frozen=True)
class Plan:
    claim: Claim
    # The test that this one helps, revels in or Defends against.
    parent: Card | None = None
    ask: Offer | None = None


def plan(seat: Seat, party: Party, scholar: Scholar, choices: Choices, switches: Switches) -> Plan:
    """Check the choices for a new test, and build its spec."""
    if (choices.secret or choices.ruling) and not seat.is_dean:
        raise Refusal("Only the Dean can do that.")
    costly = choices.push or choices.ally or choices.powers
    if choices.secret and (costly or choices.ask or choices.has_own_purpose):
        raise Refusal("A secret test can change no sheet, so it is a plain one with no cost.")
    purposes = (choices.revels, choices.defends, choices.attack or choices.spell, choices.search)
    other_purpose = choices.ask or choices.helps or choices.trial
    if len([each for each in (*purposes, other_purpose) if each]) > 1:
        raise Refusal("That is a test by itself.")
    ask = _open_ask(scholar, choices.ask) if choices.ask else None
    asked_trial = asked_by(ask).trial if ask else None
    parent, claim = None, fresh_claim(scholar, asked_trial or choices.trial)
    if choices.revels:
        parent = _test_to_revel_in(seat, scholar, choices.revels)
        claim = replace(claim, trial=Trial.REVEL)
    elif choices.defends:
        parent = attack_awaiting(seat.table, choices.defends, scholar.uid)
        claim = replace(claim, trial=Trial.DEFENSE, against=Tested.of(parent).roll.working.total)
    claim = claimed(seat, party, scholar, with_usual(party, scholar, choices), claim)
    if not choices.secret:
        standing = party.standings[scholar.uid]
        claim = replace(
            claim, banked=bank.due(standing, choices.claimed, helping=bool(choices.helps))
        )

    if target := party.standings.get(choices.helps):
        allies.check_room(scholar.uid, target.bank, switches)
        claim = replace(claim, helps=target.named)
    elif choices.helps:
        parent = _open_test(seat, choices.helps)
        main = Tested.of(parent).roll
        allies.check_late(scholar.uid, main, switches)
        claim = replace(claim, helps=main.scholar)

    if ask and (penalty := asked_by(ask).penalty):
        claim = replace(claim, penalties=(penalty, *claim.penalties))
    return Plan(claim, parent, ask)


def attack_awaiting(table: Table, card_uid: str, target: str) -> Card:
    attacks = Card.objects.filter(table=table, kind=Tested.kind, removed=False, sealed=False)
    card: Card | None = attacks.filter(uid=card_uid).first()
    if card is None:
        raise Refusal("That Attack is no longer in play.")
    if (target, Owed.DEFENSE) not in Tested.of(card).owed_offers:
        raise AlreadyDone(card, "That Attack no longer waits for an answer.")
    return card


def fresh_claim(scholar: Scholar, trial: Trial | None) -> Claim:
    return Claim(blood_marks=scholar.blood_marks, trial=trial, load=Load(scholar.load))


def claimed(seat: Seat, party: Party, scholar: Scholar, choices: Choices, was: Claim) -> Claim:
    """Apply the choices to `was`, which is a blank spec or the one being amended."""
    skill = None
    if choices.skill:
        skill = chosen(skills_on_offer(scholar, was), choices.skill, "Skill")
    flaws = tuple(chosen(flaws_on_offer(scholar, was), uid, "Flaw") for uid in choices.flaws)
    ally = was.ally if was.ally and was.ally.key == choices.ally else None
    if choices.ally and not ally:
        ally = party.played_by(seat, choices.ally).named
    purpose = {trials.TAGS[was.trial]} if was.trial in trials.TAGS else set()
    casting, strike = aimed(seat, party, scholar, choices, was)
    if choices.tagged_by_purpose:
        purpose.add(choices.tagged_by_purpose)
    if strike:
        purpose.add(Tag.ATTACK)
    tags = tagged_for(purpose, default_tags(scholar, choices.skill))
    claim = replace(
        was,
        strike=strike,
        casting=casting,
        search=choices.search,
        wanted=_mule_item(seat, choices) if was.trial is Trial.MULE else None,
        token=choices.token,
        skill=skill,
        push=choices.push,
        background=background_of(scholar, was) if choices.background else "",
        flaws=flaws,
        penalties=choices.penalties,
        tags=tags if choices.tags is None else tagged({*choices.tags, *purpose}),
        ally=ally,
        ruling=choices.ruling,
    )
    powers = (
        each
        for each in powers_on_offer(seat.table, scholar, claim)
        if each.key in choices.powers or (each.automatic and each.key not in choices.off)
    )
    return replace(claim, powers=tuple(powers))


def choices_of(party: Party, test: Tested) -> Choices:
    claim, scholar = test.roll.claim, party.get(test.roll.scholar.key)
    casting = claim.casting
    victim = casting.victim if casting else None
    offered = powers_on_offer(party.table, scholar, claim) if scholar else []
    return Choices(
        off=tuple(power.key for power in offered if power not in claim.powers),
        attack=bool(claim.strike and not casting),
        spell=casting.key if casting else "",
        victim=victim.key if victim and victim != test.roll.scholar else "",
        sacrifice=casting.sacrifice if casting else 1,
        targets=tuple(each.key for each in test.targets) or (NOBODY,),
        weapon=claim.strike.weapon.key if claim.strike and claim.strike.weapon else "",
        skill=claim.skill.key if claim.skill else "",
        push=claim.push,
        background=bool(claim.background),
        flaws=tuple(flaw.key for flaw in claim.flaws),
        penalties=claim.penalties,
        tags=claim.tags,
        claimed=tuple(item.key for item in claim.banked),
        ally=claim.ally.key if claim.ally else "",
        serendipity=claim.serendipity,
        ruling=claim.ruling,
        reason=test.ruling_reason,
        powers=tuple(power.key for power in claim.powers),
        item=claim.wanted.name if claim.wanted else "",
        bracket=claim.wanted.bracket if claim.wanted else Bracket.Standard,
        price=claim.wanted.price if claim.wanted else None,
        token=claim.token,
    )


def amended(seat: Seat, party: Party, then: Party, test: Tested, choices: Choices) -> Claim:
    """The spec as the Dean amends it. `then` is the party as it was at the roll."""
    was = test.roll.claim
    if was.by_foe:
        return replace(was, penalties=choices.penalties, ruling=choices.ruling)
    scholar = then.scholar(test.roll.scholar.key)
    spell = was.casting.key if was.casting else ""
    choices = replace(
        choices, attack=bool(was.strike and not spell), spell=spell, defends="", search=was.search
    )
    kept = tuple(item for item in was.banked if not item.condition or item.key in choices.claimed)
    added = tuple(
        item
        for item in party.standings[scholar.uid].bank
        if item.condition and item.key in choices.claimed
    )
    claim = claimed(seat, then, scholar, choices, was)
    return replace(claim, banked=kept + added, serendipity=was.serendipity and choices.serendipity)


class AskAnswered(Refusal):
    def __init__(self, scholar: Scholar) -> None:
        super().__init__(f"{scholar.name} no longer owes that test: it was rolled or withdrawn.")


def open_asks(scholar: Scholar) -> QuerySet[Offer]:
    offers = Offer.objects.filter(table=scholar.table_id, subject=scholar.uid, removed=False)
    return offers.filter(IS_ASK).select_related("card").order_by("-pk")


def _open_ask(scholar: Scholar, card_uid: str) -> Offer:
    offer = open_asks(scholar).filter(card__uid=card_uid).first()
    if offer is None:
        raise AskAnswered(scholar)
    return offer


def _test_to_revel_in(seat: Seat, scholar: Scholar, uid: str) -> Card:
    card = _open_test(seat, uid)
    test = Tested.of(card)
    if card.subject != scholar.uid or not test.roll.claim.background:
        raise Refusal("A Scholar revels only in their own test, when it used their Background.")
    if test.revel:
        raise AlreadyDone(card, "That test has been revelled in already.")
    return card


def _mule_item(seat: Seat, choices: Choices) -> Wanted:
    """E4: a listed price stands, unless the Dean names another."""
    name = choices.item or equipment.UNNAMED
    listed = listed_price(seat.table, name)
    if listed and not (seat.is_dean and choices.price is not None):
        return listed.wanted
    return equipment.priced(name, choices.bracket, choices.price)


def _open_test(seat: Seat, uid: str) -> Card:
    tests = Card.objects.filter(table=seat.table_id, kind=Tested.kind, removed=False, sealed=False)
    card: Card | None = tests.filter(uid=uid).first()
    if card is None:
        raise Refusal("That test is no longer in play.")
    if not seat.is_dean and not is_current(seat.table, card):
        raise Refusal("It is too late: that test is over.")
    return card

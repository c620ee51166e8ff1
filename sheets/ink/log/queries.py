"""Queries about cards in the log: whether one can still be amended, and what answered it."""

from itertools import takewhile

from django.db.models import Q, QuerySet

from rules.db.prepared_queries import prepared
from rules.engine.ink.combat.strikes import OwedAnswer
from rules.engine.ink.rolls.spec import SpecialRoll
from rules.models import Card, Offer, Table
from sheets.ink.log.cards import AdvantageCard, AskCard, RollCard, SacrificeCard, roll_or_deal_of
from sheets.models import Scholar

IS_ASK = Q(card__kind=AskCard.kind) | Q(kind=OwedAnswer.RESIST)
# The kind of Offer that prompts a player for the flashback of an Advantage.
FLASHBACK = "flashback"
ALLY_REQUEST_KINDS = (AdvantageCard.kind, SacrificeCard.kind)


def unsealed_tests(table: Table | int) -> QuerySet[Card]:
    return Card.objects.filter(table=table, kind=RollCard.kind, removed=False, sealed=False)


def ask_of(offer: Offer) -> AskCard:
    """The test that an Offer asks for. A Resist (B7) has no card of its own, so one is built."""
    if offer.kind != OwedAnswer.RESIST:
        return AskCard.of(offer.card)
    strike = roll_or_deal_of(offer.card).spec.strike
    after = f", after {strike.source.name}" if strike and strike.source.name else ""
    return AskCard(
        (), False, f"{SpecialRoll.RESIST_FLAW.label}{after}", special_roll=SpecialRoll.RESIST_FLAW
    )


def is_amendable(table: Table, card: Card) -> bool:
    """Rule T7: players may amend a test until it is settled, the next one, or the session's end."""
    test = RollCard.of(card)
    if test.roll.is_closed_to_players or test.locked or not is_latest_test(table, card):
        return False
    # A Help or a Blood History can be amended only while its parent test can.
    if not test.spec.is_defense and card.parent:
        return is_amendable(table, card.parent)
    return True


def is_latest_test(table: Table, card: Card) -> bool:
    """Whether this is its Scholar's latest test this session, not counting its Blood History."""
    later = _later_tests(card.table_id, card.subject, card.position, card.pk)
    return card.position > table.closed_at and not later


def harm_is_fresh(table: Table, card_uid: str, target: Scholar) -> bool:
    """F7: whether the target has been neither tested nor harmed since this card harmed them."""
    latest = target.harmed_by == card_uid and target.harmed_at > table.closed_at
    return latest and not has_tested_since(table, target.uid, target.harmed_at)


def has_tested_since(table: Table, scholar_uid: str, revision: int) -> bool:
    return bool(_later_tests(table.pk, scholar_uid, revision, 0))


@prepared
def open_requests_by(table: int, scholar_uid: str) -> QuerySet[Offer]:
    """The Scholar's unanswered requests to allies, for Advantage or a sacrifice."""
    offers = Offer.objects.filter(table=table, removed=False).select_related("card")
    return offers.filter(kind="", card__kind__in=ALLY_REQUEST_KINDS, card__subject=scholar_uid)


def sacrifice_consents(table: Table, caster_uid: str) -> list[Card]:
    """G5: the cards on which a target has agreed to a sacrifice, since the caster's last test."""
    cards = Card.objects.filter(table=table, subject=caster_uid, kind=SacrificeCard.kind)
    given = cards.filter(removed=False, position__gt=table.closed_at, state__status="given")
    return list(takewhile(lambda card: is_latest_test(table, card), given.order_by("-position")))


def sacrifice_limits(table: Table, caster_uid: str) -> dict[str, int]:
    """The most Stress that each ally has agreed to take for the caster, by the ally's uid."""
    agreed = map(SacrificeCard.of, sacrifice_consents(table, caster_uid))
    return {each.ally.key: each.stress for each in sorted(agreed, key=lambda each: each.stress)}


def answers_to(table: Table, ask_uid: str) -> QuerySet[Card]:
    """The tests rolled in answer to an ask, matched by the revision that closed each Offer."""
    offers = Offer.objects.filter(IS_ASK, table=table, card__uid=ask_uid, removed=True)
    tests = Card.objects.filter(table=table, kind=RollCard.kind, removed=False)
    return tests.filter(position__in=offers.values("revision"))


@prepared
def _later_tests(table: int, subject: str, since: int, parent: int) -> QuerySet[Card]:
    """At most one of the Scholar's tests after `since`, ignoring the children of `parent`."""
    later = unsealed_tests(table).filter(subject=subject, position__gt=since)
    return later.exclude(parent=parent).only("pk")[:1]

"""Queries about cards in the log: whether one can still be amended, and what answered it."""

from itertools import takewhile

from django.db.models import Q, QuerySet

from rules.engine.claims import Trial
from rules.engine.strikes import Owed
from rules.models import Card, Offer, Table
from rules.prepared import prepared
from sheets.cards import Advantage, Asked, Sacrifice, Tested, harmful
from sheets.models import Scholar

IS_ASK = Q(card__kind=Asked.kind) | Q(kind=Owed.RESIST)
REQUESTS = (Advantage.kind, Sacrifice.kind)


def asked_by(offer: Offer) -> Asked:
    """The test that an Offer asks for. A Resist (B7) has no card of its own, so one is built."""
    if offer.kind != Owed.RESIST:
        return Asked.of(offer.card)
    strike = harmful(offer.card).claim.strike
    after = f", after {strike.source.name}" if strike and strike.source.name else ""
    return Asked((), False, f"{Trial.RESIST_FLAW}{after}", trial=Trial.RESIST_FLAW)


def is_current(table: Table, card: Card) -> bool:
    """Rule T7: players may amend a test until it is settled, the next one, or the session's end."""
    test = Tested.of(card)
    if test.roll.is_closed_to_players or test.locked or not is_newest(table, card):
        return False
    # A Help or a Blood History can be amended only while its parent test can.
    if test.roll.claim.trial is not Trial.DEFENSE and card.parent:
        return is_current(table, card.parent)
    return True


def is_newest(table: Table, card: Card) -> bool:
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
def _later_tests(table: int, subject: str, since: int, parent: int) -> QuerySet[Card]:
    """At most one of the Scholar's tests after `since`, ignoring the children of `parent`."""
    tests = Card.objects.filter(table=table, subject=subject, kind=Tested.kind)
    later = tests.filter(position__gt=since, removed=False, sealed=False)
    return later.exclude(parent=parent).only("pk")[:1]


@prepared
def requests_by(table: int, scholar_uid: str) -> QuerySet[Offer]:
    """The Scholar's unanswered requests to allies, for Advantage or a sacrifice."""
    offers = Offer.objects.filter(table=table, removed=False).select_related("card")
    return offers.filter(card__kind__in=REQUESTS, card__subject=scholar_uid)


def consents_to(table: Table, caster_uid: str) -> list[Card]:
    """G5: the cards on which a target has agreed to a sacrifice, since the caster's last test."""
    cards = Card.objects.filter(table=table, subject=caster_uid, kind=Sacrifice.kind, removed=False)
    given = cards.filter(position__gt=table.closed_at, state__status="given").order_by("-position")
    return list(takewhile(lambda card: is_newest(table, card), given))


def willing_to_bear(table: Table, caster_uid: str) -> dict[str, int]:
    """The most Stress that each ally has agreed to take for the caster, by the ally's uid."""
    agreed = sorted(map(Sacrifice.of, consents_to(table, caster_uid)), key=lambda it: it.stress)
    return {each.ally.key: each.stress for each in agreed}


def answers_to(table: Table, ask_uid: str) -> QuerySet[Card]:
    """The tests rolled in answer to an ask, matched by the revision that closed each Offer."""
    offers = Offer.objects.filter(IS_ASK, table=table, card__uid=ask_uid, removed=True)
    tests = Card.objects.filter(table=table, kind=Tested.kind, removed=False)
    return tests.filter(position__in=offers.values("revision"))

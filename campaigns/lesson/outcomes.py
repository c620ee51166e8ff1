"""Reading how a beat's task stands from the table itself, so that any way of doing it counts."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns.inquiries.display import guess_card
from campaigns.lesson.dean import mystery_at
from campaigns.lesson.script import TaskKind
from campaigns.models.inquiries import SearchAttempt
from campaigns.models.lesson import Lesson
from rules.engine.ink.combat.strikes import HitStatus, OwedAnswer
from rules.models import Card, Offer
from sheets.ink.log.cards import RollCard
from sheets.ink.party import Party


@dataclass(frozen=True)
class Progress:
    # Blank until the task is done.
    outcome: str = ""
    card: Card | None = None
    # The uid of a Search that has been rolled, and waits for its guess.
    unguessed: str = ""


def progress_of(lesson: Lesson, kind: TaskKind, party: Party) -> Progress:
    return _READERS[kind](lesson, party)


def _first_roll(lesson: Lesson, fits: Callable[[RollCard], object]) -> Card | None:
    """The beat's first such roll that is not undone, so that rolling again changes nothing."""
    cards = Card.objects.filter(table=lesson.table_id, kind=RollCard.kind, removed=False)
    since = cards.filter(position__gt=lesson.began_at).order_by("position")
    return next((card for card in since.iterator() if fits(RollCard.of(card))), None)


def _test(lesson: Lesson, party: Party) -> Progress:
    card = _first_roll(lesson, lambda test: test.has_bands and not test.spec.special_roll)
    return Progress(RollCard.of(card).roll.band.name.lower(), card) if card else Progress()


def _recovery(lesson: Lesson, party: Party) -> Progress:
    if not (card := _first_roll(lesson, lambda test: test.spec.is_recovery)):
        # With no Rest there is nothing to trade.
        return Progress("" if party.scholar(lesson.scholar).rest else "rested")
    return Progress("inked" if party.scholar(lesson.scholar).ink_stain else "rested", card)


def _search(lesson: Lesson, party: Party) -> Progress:
    attempts = SearchAttempt.objects.filter(slot__inquiry=mystery_at(lesson.table), removed=False)
    rolled = attempts.filter(test__isnull=False, scholar__uid=lesson.scholar)
    if guessed := rolled.filter(guess__gt=0).first():
        guess = guess_card(guessed)
        cards = Card.objects.filter(table=lesson.table_id, kind=guess.kind, removed=False)
        card = cards.filter(state__attempt=guessed.uid).last()
        return Progress("found" if guess.hit else "missed", card)
    begun = rolled.first()
    return Progress(card=begun.test, unguessed=begun.uid) if begun else Progress()


def _attack(lesson: Lesson, party: Party) -> Progress:
    card = _first_roll(lesson, lambda test: test.spec.strike and not test.spec.by_foe)
    if party.foes[0].stats.maxed:
        return Progress("won", card)
    if not card:
        return Progress()
    return Progress("miss" if RollCard.of(card).roll.failed else "hit", card)


def _defense(lesson: Lesson, party: Party) -> Progress:
    card = _first_roll(lesson, lambda test: test.spec.by_foe)
    assert card, "only the Dean could undo the Foe's Attack"
    status = RollCard.of(card).target_results[0].hit_status
    # Retiring withdraws the question, and leaves the card waiting.
    owed = Offer.objects.filter(card=card, kind=OwedAnswer.DEFENSE, removed=False)
    if status is HitStatus.WAITING and owed.exists():
        return Progress(card=card)
    return Progress("hurt" if status is HitStatus.HIT else "unhurt", card)


_READERS: dict[TaskKind, Callable[[Lesson, Party], Progress]] = {
    "test": _test,
    "recover": _recovery,
    "search": _search,
    "attack": _attack,
    "defend": _defense,
}

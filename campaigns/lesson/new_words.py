"""The lesson's New word boxes, including those for words that only the dice bring up."""

from django.utils.html import strip_tags

from campaigns.lesson.script import script
from rules.log.cards import CardView, card_for
from rules.models import Card, Seat
from rules.templatetags.fragments import fragment
from sheets.ink.log.cards import RollCard

# A lesson played as written has about 15 rolls. Beyond this many, a word may be explained again.
MAX_ROLLS_READ = 30

SplitMeaning = tuple[str, str, str]


def split_at_word(word: str, meaning: str) -> SplitMeaning:
    """What comes before the word, the word, and what follows."""
    at = meaning.lower().index(word.lower())
    return meaning[:at], meaning[at : at + len(word)], meaning[at + len(word) :]


def new_words_on(card: CardView) -> list[SplitMeaning]:
    """The words that this card shows, and that no earlier roll's card does."""
    if not (words := _words_on(card)):
        return []
    seat = Seat.objects.select_related("table").get(table__uid=card.table, role=Seat.Role.PLAYER)
    rolls = Card.objects.filter(table=seat.table, kind=RollCard.kind, removed=False)
    for earlier in rolls.filter(position__lt=card.position).order_by("position")[:MAX_ROLLS_READ]:
        if view := card_for(seat, earlier):
            words -= _words_on(view)
    return [split_at_word(*each) for each in script().card_words.items() if each[0] in words]


def _words_on(card: CardView) -> set[str]:
    if not isinstance(card.state, RollCard):
        return set()
    face = fragment(f"{card.state.template}#face", card=card, state=card.state, opens=False)
    return {word for word in script().card_words if word in strip_tags(face)}

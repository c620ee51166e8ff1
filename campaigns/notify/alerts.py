"""Which players an action has left something waiting for, and whether it still waits."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from campaigns.games.interface import game_of
from campaigns.story.posts.cards import Post
from rules.log.cards import CardState, may_see
from rules.log.recording import Recording
from rules.models import Card, Entry, Offer, Seat


class Reason(StrEnum):
    TURN = "turn"
    ANSWER = "answer"
    WHISPER = "whisper"
    NAME = "name"


@dataclass(frozen=True)
class Alert:
    """It holds only keys, so `asdict(alert)` can be queued and `Alert(**stored)` read back."""

    # The primary key of a player's Seat.
    seat: int
    reason: Reason
    # The uid of a card that the Seat may see. For a turn, it is the one that began the fight.
    card: str


@dataclass(frozen=True)
class _Waiting:
    reason: Reason
    card: Card
    # The uid of a character or a Seat.
    subject: str


def alerts_for(action: Recording, entry: Entry) -> list[Alert]:
    """Whoever acted is never alerted."""
    if not (waiting := list(_left_waiting(action, entry))):
        return []
    players = action.table.members().filter(role=Seat.Role.PLAYER).exclude(pk=action.seat.pk)
    characters = game_of(action.table).characters_in_play(action.table)
    alerts = (
        Alert(seat.pk, each.reason, each.card.uid)
        for seat in players
        for each in waiting
        if each.subject in {seat.uid, *characters.uids_played_by(seat)} and may_see(seat, each.card)
    )
    return list(dict.fromkeys(alerts))


def still_waits(alert: Alert) -> bool:
    """False once it is answered, read or undone, or the Seat is no longer a player's."""
    players = Seat.objects.filter(role=Seat.Role.PLAYER, removed=False).select_related("table")
    if not (seat := players.filter(pk=alert.seat).first()):
        return False
    card = Card.objects.filter(table=seat.table_id, uid=alert.card, removed=False).first()
    if not (card and may_see(seat, card)):
        return False
    game = game_of(seat.table)
    subjects = {seat.uid, *game.characters_in_play(seat.table).uids_played_by(seat)}
    if alert.reason == Reason.TURN:
        turn = game.current_turn(seat.table)
        return turn is not None and not subjects.isdisjoint(turn.characters)
    if alert.reason == Reason.NAME:
        return seat.read_to < card.position and not subjects.isdisjoint(_named_in(card))
    return Offer.objects.filter(card=card, subject__in=subjects, removed=False).exists()


def _left_waiting(action: Recording, entry: Entry) -> Iterator[_Waiting]:
    if action.table.changed_since(action.revision - 1, Offer):
        opened = Offer.objects.filter(table=action.table, removed=False, revision=action.revision)
        for offer in opened.select_related("card"):
            is_whisper = CardState.of(offer.card).is_whisper
            reason = Reason.WHISPER if is_whisper else Reason.ANSWER
            yield _Waiting(reason, offer.card, offer.subject)
    if entry.card.position == action.revision:
        for character in _named_in(entry.card):
            yield _Waiting(Reason.NAME, entry.card, character)
    game = game_of(action.table)
    if game.passes_turn(entry) and (turn := game.current_turn(action.table)):
        for character in turn.characters:
            yield _Waiting(Reason.TURN, turn.card, character)


def _named_in(card: Card) -> list[str]:
    return [each.key for each in Post.of(card).mentions] if card.kind == Post.kind else []

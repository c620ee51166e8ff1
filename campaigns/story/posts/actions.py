"""Posting, whispering, and correcting or withdrawing a post."""

from collections.abc import Collection
from dataclasses import replace

from django.utils import timezone
from django.utils.text import get_text_list

from campaigns.chronicle.markdown.comments import refuse_comment
from campaigns.games.interface import game_of
from campaigns.story.posts.cards import Post, Voice
from campaigns.story.posts.text import mentions_in, secret_command_in, split_roll_commands
from rules.engine.free_dice.rolling import roll_free
from rules.engine.free_dice.terms import FreeRoll
from rules.engine.named import Named
from rules.engine.refusal import Refusal
from rules.log.cards import CardState, FreeDice, may_see
from rules.log.recording import AlreadyDone, Recording, find_players, recording
from rules.models import Card, Entry, Offer, Seat, Undo
from sheets.people import find_person

# What `voice` may be, besides the uid of a character or a person.
ASIDE, NARRATION, SOMEONE = "aside", "narration", "someone"
_HOW_TO_ROLL = "Type dice after /roll, as in /roll d20+4 perception, /r 4d6kh3 or /r d20 2d6."


def say(seat: Seat, text: str, voice: str = "", name: str = "") -> Card:
    """With no `voice`, a player speaks aside and the Dean narrates. SOMEONE takes a `name`."""
    if command := secret_command_in(text):
        raise Refusal(f"{command} would hide nothing here. Use Whisper for a secret.", "text")
    with recording(seat) as action:
        return narrate(action, text, voice, name)


def narrate(action: Recording, text: str, voice: str = "", name: str = "") -> Card:
    """Post as part of another action."""
    state, who_may_undo = _post_or_roll(action, text, *_speaker(action, voice, name))
    return action.open_card(state, undo=who_may_undo)


def whisper(seat: Seat, text: str, *player_uids: str, voice: str = "") -> Card:
    """From a player to the Dean, or from the Dean to the players named."""
    with recording(seat) as action:
        if seat.is_dean and not player_uids:
            raise Refusal("Pick a player to whisper to.")
        players = find_players(action, player_uids) if seat.is_dean else [seat]
        names = get_text_list([each.title for each in players], "and")
        hearers = str(names) if seat.is_dean else f"the {action.table.terms.dean}"
        state, who_may_undo = _post_or_roll(action, text, *_speaker(action, voice), hearers)
        uids = [each.uid for each in players]
        card = action.open_card(state, undo=who_may_undo, sealed=True, confidants=" ".join(uids))
        action.create_offers(card, *(uids if seat.is_dean else [Offer.DEAN]))
        return card


def correct_post(seat: Seat, card_uid: str, text: str) -> Card:
    with recording(seat) as action:
        card, post = own_post(action.seat, card_uid)
        refuse_comment(seat, text, "text")
        if split_roll_commands(text)[1]:
            raise Refusal("A correction rolls no dice. Roll them in a new post.", "text")
        if text != post.text:
            mentions = _mentions(action, text, post.spoken_as)
            corrected = replace(post, text=text, mentions=mentions, corrected=True)
            action.set_from_form(card, state=corrected.dump())
            action.log(card, f"{seat.title} corrects it", undo=Undo.AUTHOR)
        return card


def withdraw_post(seat: Seat, card_uid: str) -> Card:
    """Its dice stay, so that nobody can take back a roll. A Dean may withdraw anyone's."""
    with recording(seat) as action:
        card, post = own_post(action.seat, card_uid, or_as_dean=True)
        rolls = tuple(replace(each, words="") for each in post.rolls)
        withdrawn = replace(post, text="", mentions=(), rolls=rolls, withdrawn=True)
        action.set(card, state=withdrawn.dump())
        for offer in Offer.objects.filter(card=card, removed=False):
            action.touch(offer, removed=True)
        action.log(card, f"{seat.title} withdraws it", undo=Undo.AUTHOR)
        return card


def own_post(seat: Seat, uid: str, *, or_as_dean: bool = False) -> tuple[Card, Post]:
    card = Card.objects.filter(table=seat.table_id, uid=uid, kind=Post.kind, removed=False).first()
    if card is None or not may_see(seat, card):
        raise Refusal("That post is no longer in the Story.")
    is_author = Entry.objects.filter(card=card, revision=card.position, seat=seat).exists()
    if not (is_author or (or_as_dean and seat.is_dean)):
        raise Refusal("Only whoever wrote a post can change it.")
    if (post := Post.of(card)).withdrawn:
        raise AlreadyDone(None, "That post has been withdrawn.")
    return card, post


def mark_whisper_read(seat: Seat, card_uid: str) -> None:
    """Close the Offer that keeps a whisper waiting until it has been read."""
    with recording(seat) as action:
        card = action.find(Card, card_uid, "whisper")
        is_whisper = CardState.of(card).is_whisper
        for subject in seat.offer_subjects:
            if is_whisper and (offer := action.find_open_offer(card, subject)):
                action.touch(offer, removed=True)


def _speaker(action: Recording, voice: str, name: str = "") -> tuple[Voice, Named | None]:
    seat, table = action.seat, action.table
    if voice == ASIDE or not (voice or seat.is_dean):
        return "aside", None
    if seat.is_dean and voice in ("", NARRATION):
        return "narration", None
    character = game_of(table).characters_in_play(table).get(voice)
    if character and character.is_playable_by(seat):
        return "character", character.named
    if not seat.is_dean:
        raise Refusal(f"You speak as your own {table.terms.scholar}, or aside.")
    if voice == SOMEONE and not name:
        raise Refusal("Type the name of whoever speaks.", "name")
    if person := find_person(table, name if voice == SOMEONE else voice):
        return "person", Named(person.uid, person.name)
    if voice != SOMEONE:
        raise Refusal("They are no longer in play. Pick another voice.")
    return "person", Named("", name)


def _post_or_roll(
    action: Recording, text: str, voice: Voice, spoken_as: Named | None, whispered_to: str = ""
) -> tuple[CardState, Undo]:
    """Commands alone make free dice. Only the Dean may undo anything that has dice in it."""
    seat = action.seat
    refuse_comment(seat, text, "text")
    words, commands = split_roll_commands(text)
    rolls = _roll(action, commands) if commands else ()
    if not words:
        return FreeDice(seat.title, rolls[0], "", rolls[1:], whispered_to), Undo.DEAN
    post = Post(
        seat.title,
        words,
        whispered_to,
        by_dean=seat.is_dean,
        voice=voice,
        spoken_as=spoken_as,
        author=seat.uid,
        at=timezone.now().isoformat(timespec="seconds"),
        mentions=_mentions(action, words, spoken_as),
        rolls=rolls,
    )
    return post, Undo.DEAN if rolls else Undo.AUTHOR


def _roll(action: Recording, commands: Collection[str]) -> tuple[FreeRoll, ...]:
    if not all(commands):
        raise Refusal(_HOW_TO_ROLL, "text")
    try:
        return roll_free(", ".join(commands), action.dice)
    except Refusal as refusal:
        raise Refusal(refusal.reason, "text") from refusal


def _mentions(action: Recording, text: str, spoken_as: Named | None) -> tuple[Named, ...]:
    characters = game_of(action.table).characters_in_play(action.table)
    return mentions_in(text, (each.named for each in characters if each.named != spoken_as))

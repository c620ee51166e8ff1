"""The scenes, posts and kept cards of a chapter, as one reader may see them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from django.db.models import Q, QuerySet
from django.db.models.fields.json import KT
from django.utils.safestring import SafeString

from campaigns.models import Scene
from campaigns.story.faces.display import Face, face_by_name, people_faces, picture_address
from campaigns.story.posts.cards import Post
from campaigns.story.posts.text import render_story_text
from campaigns.story.rows import with_old_heading
from campaigns.story.scenes.cards import SceneCard
from campaigns.x_card.actions import X_CARD_ICON
from rules.log.cards import CardView, Note, card_for
from rules.log.history import visible_cards
from rules.models import Card, Seat
from rules.scheduling import give_way

BATCH_CARDS = 500


@dataclass(frozen=True)
class Passage:
    kind: Literal["scene", "narration", "speech", "kept", "fate"]
    session: int
    # The title of the scene in which it happened.
    scene: str
    # A scene's title, a speaker's name, or what a card says.
    title: str = ""
    # A scene's place, or what a roll was for.
    detail: str = ""
    # HTML if it was written in Markdown.
    words: str = ""
    picture: str = ""
    # Who speaks: a character's uid, or anyone else's face.
    character: str = ""
    person: Face | None = None
    # Who whispered it to whom.
    whisper: str = ""
    rolls: tuple[str, ...] = ()


def story_cards(reader: Seat, fates: Collection[int]) -> QuerySet[Card]:
    """Every card that may be a passage. `fates` are the cards on which characters met theirs."""
    old_headings = Q(kind=Note.kind, state__icon="book-open", scene_name=KT("state__title"))
    public = Q(kind=SceneCard.kind) | Q(kept=True) | Q(pk__in=fates) | old_headings
    return visible_cards(reader).filter(Q(kind=Post.kind) | Q(public, sealed=False), removed=False)


def passages_of(reader: Seat, cards: QuerySet[Card], fates: Collection[int]) -> Iterator[Passage]:
    """In batches, so that a slow download holds neither a cursor nor the whole Story."""
    order = list(cards.order_by("session", "position").values_list("pk", flat=True))
    for start in range(0, len(order), BATCH_CARDS):
        found = Card.objects.filter(pk__in=order[start : start + BATCH_CARDS], removed=False)
        batch = [
            (card, with_old_heading(view))
            for card in found.order_by("session", "position")
            if (view := card_for(reader, card))
        ]
        views = [view for _, view in batch]
        faces, pictures = _speakers(reader, views), _scene_pictures(reader, views)
        for card, view in batch:
            give_way()
            if isinstance(view.state, Post):
                yield from _post(reader, card, view.state, faces)
            elif isinstance(view.state, SceneCard):
                yield _scene(reader, card, view.state, pictures.get(card.position, ""))
            elif card.pk in fates:
                yield Passage("fate", card.session, card.scene_name, view.state.headline)
            elif card.kept and not _is_x_card(view):
                yield _kept(card, view)


def story_words(reader: Seat, text: str) -> SafeString:
    return render_story_text(text, reader.table.uid, 0, live=False)


def _post(reader: Seat, card: Card, post: Post, faces: dict[object, Face]) -> Iterator[Passage]:
    # A whisper is aside unless its writer chose a voice, but it is seldom chatter.
    if post.withdrawn or (post.spoken == "aside" and not (card.kept or card.sealed)):
        return
    passage = Passage(
        "narration" if post.spoken == "narration" else "speech",
        card.session,
        card.scene_name,
        post.name,
        words=story_words(reader, post.text),
        whisper=post.sealed_label if card.sealed else "",
        rolls=tuple(f"{roll.words} {roll}: {roll.total}".strip() for roll in post.rolls),
    )
    if (who := post.spoken_as) is None:
        yield passage
    elif post.spoken == "character":
        yield replace(passage, character=who.key)
    else:
        yield replace(passage, person=faces.get(who.key) or face_by_name(reader.table, who))


def _scene(reader: Seat, card: Card, scene: SceneCard, picture: str) -> Passage:
    words = story_words(reader, scene.words)
    return Passage("scene", card.session, scene.title, scene.headline, scene.place, words, picture)


def _kept(card: Card, view: CardView) -> Passage:
    state = view.state
    purpose = getattr(state, "purpose", "")
    return Passage("kept", card.session, card.scene_name, state.headline, purpose, view.words)


def _is_x_card(view: CardView) -> bool:
    return isinstance(view.state, Note) and view.state.icon == X_CARD_ICON


def _speakers(reader: Seat, views: list[CardView]) -> dict[object, Face]:
    posts = (view.state for view in views if isinstance(view.state, Post))
    uids = {post.spoken_as.key for post in posts if post.spoken_as and post.spoken == "person"}
    return people_faces(reader.table, False, "uid", tuple(uids))


def _scene_pictures(reader: Seat, views: list[CardView]) -> dict[int, str]:
    """The addresses of uploaded pictures, by the position of their scene's heading."""
    headings = [view.position for view in views if isinstance(view.state, SceneCard)]
    scenes = Scene.objects.filter(table=reader.table, removed=False, announced_at__in=headings)
    shown = scenes.exclude(stage=Scene.Stage.PREPARED).exclude(picture="")
    return {
        position: picture_address(reader.table, False, "scene_picture", picture)
        for position, picture in shown.values_list("announced_at", "picture")
    }

"""Drawing cards as rows of the Story."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.safestring import SafeString

from campaigns.games.interface import characters_in_play
from campaigns.live.pages import Viewer
from campaigns.story.faces.display import Face, face_by_name, people_faces
from campaigns.story.posts.cards import Post
from campaigns.story.posts.unread import counts_as_unread
from campaigns.story.scenes.cards import UNTITLED, SceneCard
from rules.log.cards import CardView, Note
from rules.templatetags.fragments import fragment

TEMPLATE = "campaigns/story/rows.html"


class StoryRows:
    """It reads all that it needs when it is made, so that long posts can be drawn with no lock."""

    def __init__(self, viewer: Viewer, cards: Sequence[CardView]) -> None:
        self._seat, self._cards = viewer.seat, cards
        posts = [card.state for card in cards if isinstance(card.state, Post)]
        self._faces = speaker_faces(viewer, posts)
        characters = characters_in_play(viewer.snapshot) if posts else ()
        self._own = {each.uid for each in characters if each.is_held_by(viewer.seat)}

    def draw(self) -> list[SafeString]:
        return [self._row(with_old_heading(card)) for card in self._cards]

    def _row(self, card: CardView) -> SafeString:
        state, opens = card.state, not self._seat.is_screen
        if card.undone or not isinstance(state, Post | SceneCard):
            return fragment(f"{TEMPLATE}#row", card=card, opens=opens)
        counts = counts_as_unread(self._seat, state)
        if isinstance(state, SceneCard):
            return fragment(f"{TEMPLATE}#scene", card=card, opens=opens, counts=counts)
        return fragment(
            f"{TEMPLATE}#post",
            card=card,
            opens=opens,
            counts=counts,
            person=self._faces.get(state.spoken_as),
            names_you=any(each.key in self._own for each in state.mentions),
        )


def speaker_faces(viewer: Viewer, posts: Sequence[Post]) -> dict[object, Face]:
    """The face of each person whom the Dean speaks as, by the post's `spoken_as`."""
    speakers = {post.spoken_as for post in posts if post.spoken_as and post.spoken == "person"}
    if not speakers:
        return {}
    uids = tuple(sorted(each.key for each in speakers))
    known = viewer.snapshot.load(people_faces, viewer.seat.is_screen, "uid", uids)
    return {each: known.get(each.key) or face_by_name(viewer.table, each) for each in speakers}


def with_old_heading(card: CardView) -> CardView:
    """Older releases logged a new scene as a note, titled with the scene's name."""
    note, title = card.state, card.scene_name or UNTITLED
    if isinstance(note, Note) and note.icon == "book-open" and note.title == title:
        return replace(card, state=SceneCard(note.title, details=note.details))
    return card

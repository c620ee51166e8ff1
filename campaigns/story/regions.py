"""The regions of the live pages that show the scene, what was last said, clocks and faces."""

from dataclasses import replace
from functools import partial

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.chronicle.maps.live import tv_map
from campaigns.games.interface import characters_in_play, game_of
from campaigns.live.pages import Region, Viewer
from campaigns.live.snapshot import depends_on
from campaigns.models import Clock, DeanNotes, MapOnTv, Page, Pin, PlanItem, Scene
from campaigns.plan.display import tonight
from campaigns.story.clocks.display import clocks_for, latest_open_clocks
from campaigns.story.faces.display import Face, people_faces, shared_faces
from campaigns.story.posts.cards import Post
from campaigns.story.posts.text import render_story_text
from campaigns.story.rows import speaker_faces
from campaigns.story.scenes.display import scene_view
from campaigns.story.scenes.open_scenes import OpenScenes
from rules.db.prepared_queries import prepared
from rules.engine.named import Named
from rules.models import Card, Row, Table
from rules.templatetags.fragments import NOTHING
from sheets.models.people import Person

TEMPLATE = "campaigns/story/regions.html"
# After this many asides, what was last said in the story is no longer looked for.
MAX_ASIDES = 20


def _scene(viewer: Viewer) -> SafeString:
    snapshot, on_tv = viewer.snapshot, viewer.seat.is_screen
    on_screen = snapshot.load(OpenScenes).on_screen
    scene = scene_view(snapshot, on_screen, on_tv=on_tv)
    if viewer.page.scholar in on_screen.absent:
        scene = replace(scene, kicker="You are elsewhere. Meanwhile:")
    elif on_screen.absent:
        names = [each.name for each in characters_in_play(snapshot) if each.uid in on_screen.absent]
        away = f"Without {', '.join(names)}" if names else ""
        scene = replace(scene, kicker=" · ".join(filter(None, (scene.kicker, away))))
    return viewer.render(f"{TEMPLATE}#scene", scene=scene, on_tv=on_tv, dean=viewer.seat.is_dean)


def _scene_and_map(viewer: Viewer) -> SafeString:
    """One region, since a TV left open from an earlier release has no element for another."""
    return _scene(viewer) + tv_map(viewer)


@prepared
def _posts_since(table: int, position: int) -> QuerySet[Card]:
    posts = Card.objects.filter(table=table, subject="", kind=Post.kind, position__gt=position)
    return posts.filter(removed=False, sealed=False).order_by("-position")[:MAX_ASIDES]


@depends_on(Scene)
def _last_said(table: Table, position: int, absent: tuple[str, ...]) -> Post | None:
    for post in map(Post.of, _posts_since(table.pk, position)):
        is_elsewhere = post.spoken_as is not None and post.spoken_as.key in absent
        if not (post.spoken == "aside" or post.withdrawn or is_elsewhere):
            return post
    return None


def _said(viewer: Viewer) -> SafeString:
    """The scene's latest post that is not an aside or, before there is one, its own words."""
    scene = viewer.snapshot.load(OpenScenes).on_screen
    post = viewer.snapshot.load(_last_said, scene.shown_at, tuple(scene.absent))
    text, mentions = (post.text, post.mentions) if post else (scene.words, ())
    names = tuple(each.name for each in mentions)
    return viewer.render(
        f"{TEMPLATE}#said",
        words=render_story_text(text, "", 0, names, live=False),
        post=post,
        person=speaker_faces(viewer, [post]).get(post.spoken_as) if post else None,
        on_tv=viewer.seat.is_screen,
    )


def _open_clocks(viewer: Viewer) -> SafeString:
    return viewer.render(f"{TEMPLATE}#open_clocks", clocks=latest_open_clocks(viewer.snapshot))


def _deans_clocks(viewer: Viewer) -> SafeString:
    clocks = clocks_for(viewer.snapshot, viewer.seat)
    return viewer.render(f"{TEMPLATE}#deans_clocks", clocks=clocks)


def _paused_scenes(viewer: Viewer) -> SafeString:
    scenes = viewer.snapshot.load(OpenScenes)
    if not scenes.paused:
        return NOTHING
    fights, characters = scenes.with_fights(), list(characters_in_play(viewer.snapshot))
    paused = tuple(
        (
            Named(scene.uid, scene.title),
            ", ".join(each.name for each in characters if each.uid not in scene.absent),
            scene.uid in fights,
        )
        for scene in sorted(scenes.paused, key=lambda scene: scene.pk)
    )
    return viewer.render(f"{TEMPLATE}#paused", scenes=paused)


def _voices(viewer: Viewer) -> SafeString:
    """Whom the Seat may speak as. The first is the one that its page starts on."""
    snapshot, seat = viewer.snapshot, viewer.seat
    played = [each.named for each in characters_in_play(snapshot) if each.is_playable_by(seat)]
    played.sort(key=lambda each: each.key != viewer.page.scholar)
    people: list[Face] = []
    if seat.is_dean:
        present = tuple(snapshot.load(OpenScenes).on_screen.people)
        foes = tuple(person for _, person in game_of(viewer.table).foes(snapshot))
        for field, values in (("uid", present), ("pk", foes)):
            people += snapshot.load(people_faces, False, field, values).values()
    return viewer.render(
        f"{TEMPLATE}#voices",
        characters=tuple(played),
        people=tuple(dict.fromkeys(Named(each.key, each.name) for each in people)),
        dean=seat.is_dean,
        plays=viewer.page.scholar,
    )


def story_regions(
    page: str, character: type[Row], *foes: type[Row], planned: tuple[type[Row], ...] = ()
) -> dict[str, Region]:
    """For one of a game's pages. `foes` are the models that decide who is being fought.

    `planned` are those that the game's own kinds of plan item stand for.
    """
    people = (Scene, Person, Page)
    region = partial(Region, is_story=True)
    regions = {
        "faces": region(shared_faces, (character, *foes, Person, Page)),
        "scene": region(_scene, people),
    }
    if page == "table":
        regions["clocks"] = region(_deans_clocks, (Clock,))
        regions["tonight"] = region(tonight, (Scene, PlanItem, DeanNotes, Page, Clock, *planned))
        regions["paused"] = region(_paused_scenes, (Scene,))
    else:
        regions["clocks"] = region(_open_clocks, (Clock,))
        regions["said"] = region(_said, people)
    if page == "screen":
        regions["scene"] = region(_scene_and_map, (*people, MapOnTv, Pin))
    else:
        regions["voices"] = region(_voices, (Scene, Person, *foes))
    return regions

"""What every Seat sees of a scene. A scene that has begun holds no secret."""

from dataclasses import dataclass

from django.templatetags.static import static

from campaigns.live.snapshot import TableSnapshot
from campaigns.models import Scene
from campaigns.story.faces.display import Face, people_faces, picture_address
from campaigns.story.scenes.backdrops import BACKDROPS, backdrop_path, suggested_backdrop


@dataclass(frozen=True)
class SceneView:
    uid: str
    title: str
    # The session and the place, as a line above the title.
    kicker: str
    picture: str
    is_uploaded: bool
    people: tuple[Face, ...]


def backdrop_address(game: str, scene: Scene) -> str:
    if scene.backdrop in BACKDROPS[game]:
        return static(backdrop_path(game, scene.backdrop))
    return static(backdrop_path(game, suggested_backdrop(game, scene.title, scene.place)))


def scene_view(snapshot: TableSnapshot, scene: Scene, *, on_tv: bool) -> SceneView:
    table, game = snapshot.table, snapshot.table.game
    if scene.picture:
        picture = picture_address(table, on_tv, "scene_picture", scene.picture)
    else:
        picture = backdrop_address(game, scene)
    faces = snapshot.load(people_faces, on_tv, "uid", tuple(scene.people))
    session = f"Session {table.session}" if table.in_session else ""
    return SceneView(
        scene.uid,
        scene.title or table.campaign.name,
        " · ".join(filter(None, (session, scene.place))),
        picture,
        bool(scene.picture),
        tuple(faces[uid] for uid in scene.people if uid in faces),
    )

"""A Table's open scenes: the one on screen, and those that the Dean has cut away from."""

from django.db.models import QuerySet

from campaigns.games.interface import game_of
from campaigns.models import Scene
from rules.db.prepared_queries import prepared
from rules.engine.refusal import Refusal
from rules.log.recording import Recording
from rules.models import Table

ON_SCREEN, PAUSED, OVER = Scene.Stage.ON_SCREEN, Scene.Stage.PAUSED, Scene.Stage.OVER
PREPARED = Scene.Stage.PREPARED


@prepared
def _open(table: int) -> QuerySet[Scene]:
    scenes = Scene.objects.filter(table=table, removed=False, stage__in=(ON_SCREEN, PAUSED))
    return scenes.order_by("shown_at", "pk")


class OpenScenes:
    depends_on = (Scene,)

    def __init__(self, table: Table) -> None:
        self.table = table
        scenes = _open(table.pk)
        # The one that was on screen most lately comes last.
        self.paused = [each for each in scenes if each.stage == PAUSED]
        # Play needs no scene, and older releases stored only its name. This one is then unsaved.
        implied = Scene(uid="", title=table.scene_name, absent=table.elsewhere)
        self.on_screen = next((each for each in scenes if each.stage == ON_SCREEN), implied)

    @property
    def all(self) -> list[Scene]:
        return [self.on_screen, *self.paused]

    def with_fights(self) -> set[str]:
        return game_of(self.table).scenes_with_fights(self.table, self.on_screen.uid)

    def outside_fights(self, ending: Scene | None = None) -> set[str]:
        """The uids of the characters who are in no fight, or only in that of a scene that ends."""
        fights = self.with_fights()
        scenes = [each for each in self.all if each is not ending and each.uid in fights]
        characters = game_of(self.table).characters_in_play(self.table)
        return {each.uid for each in characters if all(each.uid in one.absent for one in scenes)}

    def find(self, uid: str) -> Scene:
        """A blank uid means the implied scene, which may have been saved since."""
        if not (uid or self.on_screen.shown_at):
            return self.on_screen
        for scene in self.all:
            if scene.uid == uid:
                return scene
        raise Refusal("That scene has ended.")


def depend_on_scene(action: Recording, scene: Scene) -> None:
    """A prepared scene is older than its beginning, which must not be undone from under this."""
    action.depend_on(scene, field="announced_at" if scene.order else "")


def ensure_saved(action: Recording, scene: Scene) -> Scene:
    if scene.pk is None:
        scene.uid = Scene().uid
        action.create(scene)
        # Undoing the last change of scene would put a second scene on screen beside this one.
        action.depend_on(action.table, field="scene")
    return scene


def saved_scene_on_screen(action: Recording) -> Scene:
    """For an action that adds to it, and so depends on it."""
    scene = ensure_saved(action, OpenScenes(action.table).on_screen)
    depend_on_scene(action, scene)
    return scene

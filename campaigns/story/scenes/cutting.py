"""Beginning a scene, cutting to another and ending one. None ends a fight unasked."""

from collections.abc import Collection

from campaigns.games.interface import game_of
from campaigns.models import Scene
from campaigns.story.scenes.cards import SceneCard
from campaigns.story.scenes.open_scenes import ON_SCREEN, OVER, PAUSED, OpenScenes, ensure_saved
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.models import Card, Seat, Undo

MAX_OPEN_SCENES = 12


def begin_scene(
    seat: Seat,
    title: str = "",
    *,
    place: str = "",
    backdrop: str = "",
    words: str = "",
    absent: Collection[str] | None = None,
    keep_open: bool = False,
    prepared: str = "",
    again: bool = False,
) -> Card:
    """Everyone who is not `absent` goes to it. By default, those in the scene on screen go.

    That scene ends, unless it is kept open, has a fight, or has someone left in it. If `prepared`
    names a scene of the plan, that one begins, with its own title and words. With `again` it is
    one that has ended.
    """
    with recording(seat) as action:
        require_dean(seat)
        scenes, everyone = OpenScenes(action.table), _everyone(action)
        old = scenes.on_screen
        if prepared:
            scene = _from_plan(action, prepared, again)
        else:
            scene = action.create(Scene(title=title, place=place, backdrop=backdrop, words=words))
        going = everyone - set(old.absent if absent is None else absent)
        leaving, staying = going - set(old.absent), everyone - going - set(old.absent)
        has_fight = old.uid in scenes.with_fights()
        pauses = bool(staying) or has_fight or keep_open
        if pauses and len(scenes.all) >= MAX_OPEN_SCENES:
            raise Refusal(f"At most {MAX_OPEN_SCENES} scenes can be open. End one first.")
        for other in scenes.paused:
            action.set(other, absent=sorted({*other.absent, *(going - leaving)}))
        if pauses:
            ensure_saved(action, old)
        if staying:
            action.set(old, absent=sorted({*old.absent, *leaving}))
        # If all of them go and their scene stays open, they are in both, and it has not ended.
        renewed = going - leaving if pauses and not staying else going
        details = [_pause_note(old, has_fight)] if pauses else []
        details += _renew(action, scenes, renewed, ending=None if pauses else old)
        action.set(scene, absent=sorted(everyone - going), announced_at=action.revision)
        _show(action, scenes, scene, ending=None if pauses else old)
        heading = SceneCard(scene.title, scene.place, scene.words, details=tuple(details))
        return action.open_card(heading, undo=Undo.DEAN)


def cut_to(seat: Seat, uid: str) -> Card:
    with recording(seat) as action:
        require_dean(seat)
        scenes = OpenScenes(action.table)
        scene, old = scenes.find(uid), scenes.on_screen
        if scene is old:
            raise AlreadyDone(None, "That scene is on every screen already.")
        details = [_pause_note(old, old.uid in scenes.with_fights())]
        ensure_saved(action, old)
        game_of(action.table).renew_scene(action, ())
        _show(action, scenes, scene)
        return _resume_card(action, scene, details)


def end_scene(seat: Seat, uid: str, *, with_fight: bool = False) -> Card:
    """Whoever is in no other scene joins the one on screen, which may be one that was paused."""
    with recording(seat) as action:
        require_dean(seat)
        scenes, everyone = OpenScenes(action.table), _everyone(action)
        scene = scenes.find(uid)
        has_fight = scene.uid in scenes.with_fights()
        if has_fight and not with_fight:
            raise Refusal("A fight has begun there. Open the scene again to end both.")
        others = [each for each in scenes.all if each is not scene]
        members = everyone - set(scene.absent)
        details = ["Its fight ends"] if has_fight else []
        details += _renew(action, scenes, members, ending=scene)
        if scene is not scenes.on_screen:
            shown = ensure_saved(action, scenes.on_screen)
        else:
            shown = others[-1] if others else Scene(uid="")
        if shown.pk:
            joining = {each for each in members if all(each in one.absent for one in others)}
            action.set(shown, absent=[each for each in shown.absent if each not in joining])
        _show(action, scenes, shown, ending=scene)
        title = f"{scene.title or 'The scene'} ends"
        if shown.pk and shown is not scenes.on_screen:
            return _resume_card(action, shown, [title, *details])
        return action.note("book-open", title, *details, undo=Undo.DEAN)


def _from_plan(action: Recording, uid: str, again: bool) -> Scene:
    scene = action.find(Scene, uid, "scene")
    if scene.stage != (OVER if again else Scene.Stage.PREPARED):
        raise AlreadyDone(None, "That scene has begun already.")
    # Undoing a sealed entry tells the players nothing, so it must not change what they now see.
    for field in ("title", "place", "words", "backdrop", "picture"):
        action.depend_on(scene, field=field)
    return scene


def _everyone(action: Recording) -> set[str]:
    return {each.uid for each in game_of(action.table).characters_in_play(action.table)}


def _renew(
    action: Recording, scenes: OpenScenes, uids: set[str], ending: Scene | None
) -> list[str]:
    """Whoever is still in a fight elsewhere keeps what lasts for the encounter."""
    return game_of(action.table).renew_scene(action, uids & scenes.outside_fights(ending))


def _show(action: Recording, scenes: OpenScenes, scene: Scene, ending: Scene | None = None) -> None:
    old = scenes.on_screen
    game_of(action.table).move_fights(action, old.uid, scene.uid, ending.uid if ending else None)
    if ending and ending.pk:
        action.set(ending, stage=OVER.value)
    if scene is not old:
        if old is not ending:
            action.set(old, stage=PAUSED.value)
        if scene.pk:
            action.set(scene, stage=ON_SCREEN.value, shown_at=action.revision)
        # The Table copies the title on screen, so an earlier renaming cannot be undone past this.
        action.depend_on(*(each for each in (old, scene) if each.pk), field="title")
        action.touch(action.table, on_show="")
    action.set(action.table, scene_name=scene.title, elsewhere=scene.absent)


def _pause_note(scene: Scene, has_fight: bool) -> str:
    title = scene.title or "The last scene"
    return f"{title} is paused, with its fight" if has_fight else f"{title} is paused"


def _resume_card(action: Recording, scene: Scene, details: list[str]) -> Card:
    heading = SceneCard(scene.title, scene.place, change="resumes", details=tuple(details))
    return action.open_card(heading, undo=Undo.DEAN)

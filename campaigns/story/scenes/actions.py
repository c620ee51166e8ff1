"""Changing an open scene: its words and picture, and who is in it."""

from dataclasses import replace
from typing import IO

from campaigns.games.interface import game_of
from campaigns.models import Scene, ScenePicture
from campaigns.models.chronicle import PICTURE_SIZE
from campaigns.story.scenes.cards import SceneCard
from campaigns.story.scenes.open_scenes import ON_SCREEN, OpenScenes, depend_on_scene, ensure_saved
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.log.search_index import name_key
from rules.models import Card, Seat, Undo
from rules.pictures import convert_upload
from sheets.models.people import Person
from sheets.people import meet_person

MAX_PEOPLE_PRESENT = 12


def change_scene(seat: Seat, uid: str, **values: str) -> None:
    """`values` may hold the title, the place, the words and the backdrop."""
    with recording(seat) as action:
        scene = _open_scene(action, uid)
        title, words, backdrop = scene.title, scene.words, scene.backdrop
        action.set_from_form(scene, **values)
        if scene.words != words:
            action.set(scene, shown_at=action.revision)
        if scene.backdrop != backdrop:
            action.set(scene, picture="")
        if scene.title != title:
            # Undoing an earlier cut would leave the Table with the title of the wrong scene.
            action.depend_on(scene, field="stage")
        if scene.stage == ON_SCREEN:
            action.set(action.table, scene_name=scene.title)
        if action.has_changes:
            _log_on_heading(action, scene, "changes the scene")


def set_scene_picture(seat: Seat, uid: str, upload: IO[bytes] | None) -> None:
    # Decoded before the lock is taken, since a large photograph is slow.
    image = convert_upload(upload, PICTURE_SIZE, crop=False) if upload else None
    with recording(seat) as action:
        require_dean(seat)
        scenes = Scene.objects.filter(table=action.table, removed=False, stage=Scene.Stage.PREPARED)
        prepared = scenes.filter(uid=uid).first()
        scene = prepared or _open_scene(action, uid)
        if not (image or scene.picture):
            raise AlreadyDone(None, "That scene has no picture of its own.")
        action.set(scene, picture=action.create(ScenePicture(image=image)).uid if image else "")
        if prepared:
            action.sealed_note(f"{scene.title} has {'a' if image else 'no'} picture of its own")
        else:
            change = "gives it a picture" if image else "takes its picture down"
            _log_on_heading(action, scene, change)


def add_person(seat: Seat, uid: str, name: str) -> None:
    """A new name gets a page in the Chronicle. Of a prepared person, the name and face show."""
    with recording(seat) as action:
        scene = _open_scene(action, uid)
        for each in game_of(action.table).characters_in_play(action.table):
            if name_key(each.name) == name_key(name):
                raise Refusal(f"{each.name} is one of the party. Tap their name below.", "name")
        person = meet_person(action, name)
        if person.uid in scene.people:
            raise AlreadyDone(None, f"{person.name} is here already.")
        put_in_scene(action, scene, person)
        action.note("user", f"{person.name} is here", undo=Undo.DEAN)


def put_in_scene(action: Recording, scene: Scene, person: Person) -> None:
    if len(scene.people) >= MAX_PEOPLE_PRESENT:
        raise Refusal(f"A scene shows at most {MAX_PEOPLE_PRESENT} people.", "name")
    action.depend_on(person)
    depend_on_scene(action, scene)
    action.set(scene, people=[*scene.people, person.uid])


def remove_person(seat: Seat, uid: str, person_uid: str) -> None:
    with recording(seat) as action:
        scene, person = _open_scene(action, uid), action.find(Person, person_uid, "person")
        if person.uid not in scene.people:
            raise AlreadyDone(None, f"{person.name} has left already.")
        action.set(scene, people=[each for each in scene.people if each != person.uid])
        action.note("user", f"{person.name} leaves", undo=Undo.DEAN)


def move_character(seat: Seat, uid: str, character_uid: str, *, is_here: bool) -> None:
    """Someone who arrives leaves every other scene. That renews nothing."""
    with recording(seat) as action:
        require_dean(seat)
        scenes, table = OpenScenes(action.table), action.table
        scene = ensure_saved(action, scenes.find(uid))
        character = game_of(table).characters_in_play(table).played_by(seat, character_uid)
        if is_here == (character.uid not in scene.absent):
            raise AlreadyDone(None, f"{character.name} has been moved already.")
        for each in scenes.all if is_here else [scene]:
            absent = set(ensure_saved(action, each).absent) | {character.uid}
            if is_here and each is scene:
                absent.remove(character.uid)
            action.set(each, absent=sorted(absent))
        action.set(table, elsewhere=scenes.on_screen.absent)
        # It counts as a change of scene, so that moves and cuts are undone in order.
        game_of(table).renew_scene(action, ())
        title = f"{character.name} {'joins' if is_here else 'leaves'} {scene.title or 'the scene'}"
        action.note("users", title, undo=Undo.DEAN, subject=character.uid)


def _open_scene(action: Recording, uid: str) -> Scene:
    require_dean(action.seat)
    return ensure_saved(action, OpenScenes(action.table).find(uid))


def _log_on_heading(action: Recording, scene: Scene, change: str) -> None:
    headings = Card.objects.filter(table=action.table, kind=SceneCard.kind)
    card = headings.filter(position=scene.announced_at).first()
    if card is None:
        action.set(scene, announced_at=action.revision)
        action.open_card(SceneCard(scene.title, scene.place, scene.words), undo=Undo.DEAN)
        return
    heading = replace(SceneCard.of(card), title=scene.title, place=scene.place, words=scene.words)
    action.set(card, state=heading.dump())
    action.log(card, f"{action.seat.title} {change}", undo=Undo.DEAN)

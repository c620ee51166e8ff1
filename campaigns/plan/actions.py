"""Preparing scenes, putting them in order, and giving them things to use."""

from django.db.models import QuerySet
from django.http import QueryDict

from campaigns.models import DeanNotes, PlanItem, Scene
from campaigns.plan.items import item_kinds
from campaigns.story.scenes.open_scenes import ON_SCREEN, PREPARED
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, Recording, recording, require_dean
from rules.models import Seat, Table

MAX_PREPARED, MAX_ITEMS = 50, 30


def prepared_scenes(table: Table | int) -> QuerySet[Scene]:
    return Scene.objects.filter(table=table, removed=False, stage=PREPARED).order_by("order", "pk")


def create_prepared(action: Recording, title: str, notes: str = "", **fields: str) -> Scene:
    scenes = prepared_scenes(action.table)
    if scenes.count() >= MAX_PREPARED:
        raise Refusal(f"At most {MAX_PREPARED} scenes can be prepared. Play or drop one.", "name")
    planned = Scene.objects.filter(table=action.table).order_by("order").last()
    order = planned.order + 1 if planned else 1
    scene = action.create(Scene(stage=PREPARED, title=title, order=order, **fields))
    action.create_unlogged(DeanNotes(subject=scene.uid, text=notes))
    return scene


def prepare_scene(seat: Seat, title: str) -> Scene:
    with recording(seat) as action:
        require_dean(seat)
        action.sealed_note(f"A scene is prepared: {title}")
        return create_prepared(action, title)


def change_prepared(seat: Seat, uid: str, **values: str) -> None:
    with recording(seat) as action:
        scene = _find_prepared(action, uid)
        action.set_from_form(scene, **values)
        if action.has_changes:
            action.sealed_note(f"{scene.title} is changed in the plan")


def move_prepared(seat: Seat, uid: str, by: int) -> None:
    with recording(seat) as action:
        scene = _find_prepared(action, uid)
        scenes = list(prepared_scenes(action.table))
        at = scenes.index(scene) + by
        if not 0 <= at < len(scenes):
            raise AlreadyDone(None, f"It is {'first' if by < 0 else 'last'} already.")
        order = scene.order
        action.set(scene, order=scenes[at].order)
        action.set(scenes[at], order=order)
        action.sealed_note(f"{scene.title} is moved {'earlier' if by < 0 else 'later'}")


def drop_prepared(seat: Seat, uid: str) -> None:
    """Its pages and encounters stay in the Dean's prep."""
    with recording(seat) as action:
        scene = _find_prepared(action, uid)
        action.set(scene, removed=True)
        action.sealed_note(f"{scene.title} is dropped from the plan")


def add_item(seat: Seat, scene_uid: str, kind: str, data: QueryDict) -> None:
    with recording(seat) as action:
        require_dean(seat)
        scene, known = action.find(Scene, scene_uid, "scene"), item_kinds(action.table).get(kind)
        if not (known and known.prepare):
            raise Refusal("A scene cannot hold that.")
        if PlanItem.objects.filter(scene=scene, removed=False).count() >= MAX_ITEMS:
            raise Refusal(f"A scene holds at most {MAX_ITEMS} things.")
        item = known.prepare(action, data)
        held = PlanItem.objects.filter(scene=scene, removed=False, kind=kind)
        if item.target and held.filter(target=item.target).exists():
            raise Refusal(f"{item.name} is in this scene’s plan already.", "name")
        item.scene, item.kind = scene, kind
        action.create(item)
        action.depend_on(scene)
        action.sealed_note(f"Prepared for {scene.title}", item.name)


def remove_item(seat: Seat, uid: str) -> PlanItem:
    with recording(seat) as action:
        require_dean(seat)
        item = action.find(PlanItem, uid, "item")
        action.set(item, removed=True)
        action.sealed_note(f"Taken out of {item.scene.title}", item.name)
        return item


def use_item(seat: Seat, uid: str) -> None:
    require_dean(seat)
    item = PlanItem.objects.filter(table=seat.table_id, uid=uid, removed=False).first()
    if item is None or item.kind not in item_kinds(seat.table):
        raise Refusal("That is no longer in the plan.")
    if item.scene.stage != ON_SCREEN or item.scene.removed:
        raise Refusal("Its scene is not on screen. Begin that scene, or cut to it.")
    kind = item_kinds(seat.table)[item.kind]
    if kind.describe(item).is_done:
        raise AlreadyDone(None, "That has been used already.")
    kind.use(seat, item)


def _find_prepared(action: Recording, uid: str) -> Scene:
    require_dean(action.seat)
    scene = action.find(Scene, uid, "scene")
    if scene.stage != PREPARED:
        raise Refusal("That scene has begun. Tap its picture to change it.")
    return scene

"""The plan as the Dean sees it. On a screen that others can see, it is covered until Peek."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Q
from django.utils.safestring import SafeString

from campaigns.live.pages import Viewer
from campaigns.live.snapshot import depends_on
from campaigns.models import DeanNotes, PlanItem, Scene
from campaigns.plan.item_kind import ItemKind, ItemState
from campaigns.plan.items import item_kinds
from campaigns.story.posts.text import render_story_text
from campaigns.story.scenes.open_scenes import ON_SCREEN, OVER, PREPARED
from rules.models import Table


@dataclass(frozen=True)
class ItemView:
    uid: str
    state: ItemState
    kind: ItemKind


@dataclass(frozen=True)
class PlannedScene:
    uid: str
    title: str
    stage: str
    item_count: int
    # These two are only for the scene on screen, and only when nothing is covered.
    notes: str = ""
    items: tuple[ItemView, ...] = ()


def item_views(table: Table, scene: Scene) -> tuple[ItemView, ...]:
    kinds, views = item_kinds(table), []
    for item in PlanItem.objects.filter(scene=scene, removed=False, kind__in=kinds):
        item.scene, kind = scene, kinds[item.kind]
        views.append(ItemView(item.uid, kind.describe(item), kind))
    return tuple(views)


@depends_on(Scene, PlanItem)
def _scenes(table: Table) -> list[tuple[Scene, int]]:
    """Those of the plan that ended this session, the one on screen, then those still to come."""
    played = Q(stage=OVER, order__gt=0, revision__gt=table.closed_at)
    listed = played | Q(stage__in=(ON_SCREEN, PREPARED))
    scenes = Scene.objects.filter(listed, table=table, removed=False)
    items = PlanItem.objects.filter(scene__in=scenes, removed=False)
    counts = Counter(items.values_list("scene", flat=True))
    stages = (OVER, ON_SCREEN, PREPARED)
    in_order = sorted(scenes, key=lambda each: (stages.index(each.stage), each.order))
    return [(each, counts[each.pk]) for each in in_order]


def tonight(viewer: Viewer) -> SafeString:
    planned, uncovered, scenes = [], viewer.seat.sees_sealed, viewer.snapshot.load(_scenes)
    # Those already begun are counted too, so that a scene keeps its number all evening.
    in_plan = [each for each, _ in scenes if each.order or each.stage == PREPARED]
    in_plan.sort(key=lambda each: each.order)
    for scene, count in scenes:
        title, notes, items = scene.title, "", tuple[ItemView, ...]()
        if scene.stage == PREPARED and not uncovered:
            title = f"Prepared scene {in_plan.index(scene) + 1}"
        elif scene.stage == ON_SCREEN and uncovered:
            text = DeanNotes.objects.filter(table=viewer.table, subject=scene.uid).first()
            notes = render_story_text(text.text if text else "", viewer.table.uid, 0)
            items = item_views(viewer.table, scene)
        planned.append(PlannedScene(scene.uid, title, scene.stage, count, notes, items))
    return viewer.render(
        "campaigns/plan/tonight.html#region", scenes=tuple(planned), private=uncovered
    )

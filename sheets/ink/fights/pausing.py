"""Pausing a fight when the Dean cuts away from its scene, and resuming or ending it."""

from django.db.models import QuerySet

from rules.log.recording import Recording
from rules.models import Table
from sheets.ink.requests.actions import withdraw_offers_of
from sheets.models import Encounter, Foe

RUNNING, PAUSED, OVER = Encounter.Stage.RUNNING, Encounter.Stage.PAUSED, Encounter.Stage.OVER


def _unfinished(table: Table) -> QuerySet[Encounter]:
    return Encounter.objects.filter(table=table, removed=False, stage__in=(RUNNING, PAUSED))


def has_unfinished_fight(table: Table) -> bool:
    return _unfinished(table).exists()


def foes_still_fighting(table: Table) -> list[str]:
    foes = Foe.objects.filter(encounter__in=_unfinished(table), removed=False)
    return list(foes.values_list("uid", flat=True))


def scenes_with_fights(table: Table, on_screen: str) -> set[str]:
    return {_scene_of(each, on_screen) for each in _unfinished(table)}


def move_fights(action: Recording, on_screen: str, shown_next: str, ended: str | None) -> None:
    """Each argument is a scene's uid. Only a fight in the scene that is shown next runs."""
    for fight in _unfinished(action.table):
        scene = _scene_of(fight, on_screen)
        if scene == ended:
            close_encounter(action, fight)
        else:
            action.set(fight, scene=scene, stage=(RUNNING if scene == shown_next else PAUSED).value)


def close_encounter(action: Recording, encounter: Encounter) -> None:
    action.set(encounter, stage=OVER.value)
    earlier = dict(action.table.earlier_scenes)
    for foe in Foe.objects.filter(encounter=encounter, removed=False):
        withdraw_offers_of(action, foe.uid)
        earlier.pop(foe.uid, None)
    action.set(action.table, earlier_scenes=earlier)


def _scene_of(fight: Encounter, on_screen: str) -> str:
    return on_screen if fight.stage == RUNNING else fight.scene

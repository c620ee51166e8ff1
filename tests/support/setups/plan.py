"""Helpers that prepare scenes and use what they hold."""

from django.http import QueryDict
from django.utils.http import urlencode

from campaigns.autosave.actions import save_text
from campaigns.models import PlanItem, Scene
from campaigns.plan import actions
from campaigns.plan.display import item_views
from campaigns.plan.notes import notes_on
from campaigns.story.scenes.cutting import begin_scene


def prepare(cast, title="The crypt", **details):
    """Return the scene's uid."""
    uid = actions.prepare_scene(cast.dean, title).uid
    if details:
        actions.change_prepared(cast.dean, uid, **details)
    return uid


def begin_prepared(cast, uid):
    return begin_scene(cast.dean, prepared=uid)


def add_item(dean, scene, kind, **fields):
    """Return the item's uid."""
    actions.add_item(dean, scene, kind, QueryDict(urlencode(fields, doseq=True)))
    return PlanItem.objects.filter(table=dean.table).latest("pk").uid


def write_notes(dean, subject, text):
    notes = notes_on(dean, subject)
    save_text(dean, notes.uid, "text", text, seen=notes.text)
    return notes.uid


def titles(cast):
    return [each.title for each in actions.prepared_scenes(cast.table)]


def items_in(cast, scene):
    return item_views(cast.table, Scene.objects.get(table=cast.table, uid=scene))


def are_done(cast, scene):
    return [each.state.is_done for each in items_in(cast, scene)]

"""Taking the lesson's Scholar to a real table, as new but for one Debt."""

from campaigns.files.character_imports import import_character, pending_character_names
from campaigns.files.characters import read_character, write_character
from campaigns.files.records.fields import CharacterExport, ExportedBond
from campaigns.lesson.script import script
from campaigns.models.lesson import Lesson
from rules.db.transactions import write_transaction
from rules.engine.refusal import Refusal
from rules.models import Seat, Table
from sheets.ink.party import Party
from sheets.models import Portrait, Scholar


def scholar_of(lesson: Lesson) -> Scholar:
    scholar: Scholar = Scholar.objects.get(table=lesson.table_id, uid=lesson.scholar)
    return scholar


def arrival_at(there: Seat, name: str) -> str:
    """Whether a Scholar of this name is "waiting" for that table's Dean, "playing", or neither."""
    if name in pending_character_names(there):
        return "waiting"
    own = (each for each in Party(there.table) if each.is_playable_by(there))
    return "playing" if any(each.name == name for each in own) else ""


def take_to_table(lesson: Lesson, there: Seat) -> None:
    """Asking twice brings one Scholar."""
    if there.table.campaign.is_lesson:
        raise Refusal("That table is a lesson too.")
    with write_transaction():
        Table.objects.select_for_update().get(pk=there.table_id)
        played = scholar_of(lesson)
        if not arrival_at(there, played.name):
            import_character(there, _character_file(lesson, played))


def _character_file(lesson: Lesson, played: Scholar) -> bytes:
    """The learner's own words and portrait are kept. Nothing else that happened in play is."""
    new = read_character(lesson.as_new.encode(), lesson.table)
    for field in Scholar.autosaved_fields:
        setattr(new.character, field, getattr(played, field))
    debt = ExportedBond(other=script().debt.to, outward=True, words=script().debt.cause)
    portrait = Portrait.objects.filter(table=lesson.table_id, uid=played.portrait).first()
    image = bytes(portrait.image) if portrait else None
    return write_character(lesson.table, CharacterExport(new.character, new.lines, [debt], image))

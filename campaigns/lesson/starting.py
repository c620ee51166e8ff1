"""Making a lesson's campaign through the same actions as a real one, and finding it again."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser

from campaigns.access.actions import take_seat
from campaigns.files.characters import write_character
from campaigns.games.ink.character_files import export_character
from campaigns.games.ink.demo import DemoScholarSpec, make_demo_scholar
from campaigns.home.actions import delete_as_its_dean, start_campaign
from campaigns.inquiries.actions import open_inquiry
from campaigns.lesson.dean import dean_of, plan, play_beat
from campaigns.lesson.script import ReadyMade, script
from campaigns.models import Campaign
from campaigns.models.lesson import Lesson
from campaigns.plan.actions import change_prepared, prepare_scene
from campaigns.sessions.actions import start_session
from rules.db.transactions import write_transaction
from rules.engine.ink.inquiries import InquiryKind
from rules.log.recording import recording
from rules.models import Seat
from sheets.ink.sheet.actions import change_skill

LEARNER = "The new student"
CUSTOM_SKILL_DIE = 4


def lesson_of(user_id: int | None) -> Lesson | None:
    seats = Seat.objects.filter(user=user_id, user__isnull=False, removed=False)
    return Lesson.objects.filter(table__in=seats.values("table")).select_related("table").last()


@contextmanager
def new_lesson(ready_made: str, name: str) -> Iterator[Lesson]:
    """A lesson that nobody holds yet. It is deleted unless the block gives it to someone."""
    dean = start_campaign(None, "The app", script().title, Campaign.Kind.LESSON)
    try:
        yield _build(dean, ready_made, name)
    finally:
        if not Seat.objects.filter(table=dean.table, user__isnull=False).exists():
            delete_as_its_dean(dean.table.campaign)


def _build(dean: Seat, ready_made: str, name: str) -> Lesson:
    """Each action is its own transaction, so other tables play on."""
    learner = take_seat(dean.table, None, LEARNER)
    uid = make_ready_made(learner, script().ready_made(ready_made), name)
    as_new = write_character(dean.table, export_character(learner, uid), indent=None).decode()
    title, crux, answers = script().mystery.title, script().mystery.crux, script().mystery.answers
    open_inquiry(dean, InquiryKind.MYSTERY, title, crux, hidden=True, answers=answers)
    _prepare_scenes(dean)
    start_session(dean)
    lesson = Lesson(table=dean.table, ready_made=ready_made, scholar=uid, as_new=as_new)
    with write_transaction():
        play_beat(dean, lesson, script().first)
    return lesson


def give_lesson(lesson: Lesson, user: AbstractBaseUser) -> Lesson:
    """A user has one lesson. If another tap was quicker, its lesson is returned instead."""
    with recording(dean_of(lesson.table)) as action:
        # The two taps lock different Tables, so only this makes one wait for the other.
        get_user_model().objects.select_for_update().get(pk=user.pk)
        if begun := lesson_of(user.pk):
            return begun
        action.touch(Seat.objects.get(table=action.table, role=Seat.Role.PLAYER), user=user)
        return lesson


def make_ready_made(learner: Seat, chosen: ReadyMade, name: str) -> str:
    choices = (
        *(("background", chosen.background), ("class", chosen.key), ("kit", "0-0"), ("kit", "1-0")),
        *(("class_skill", key) for key in chosen.class_skills),
        *(("flaw", key) for key in chosen.flaws),
    )
    custom = chosen.custom_skill
    spec = DemoScholarSpec(name, chosen.concept, choices, custom.name, chosen.buys)
    made = make_demo_scholar(learner, spec)
    change_skill(learner, made.traits[custom.name], CUSTOM_SKILL_DIE, custom.tags)
    return made.uid


def _prepare_scenes(dean: Seat) -> None:
    uids = {}
    for key, scene in script().scenes.items():
        uids[key] = prepare_scene(dean, scene.title).uid
        change_prepared(dean, uids[key], backdrop=scene.backdrop)
    fight = next(beat for beat in script().beats.values() if beat.starts_fight)
    plan(dean, uids[fight.scene], "encounter", name=script().foe.name, **script().foe.figures)

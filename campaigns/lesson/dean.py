"""The app as Dean: playing a beat of the script through the Dean's own actions."""

import re
from contextlib import suppress

from django.http import QueryDict
from django.utils.http import urlencode

from campaigns.inquiries.actions import publish_inquiry
from campaigns.inquiries.slot_answers import answer_slot
from campaigns.lesson.script import NAME, Beat, Line, Task, script
from campaigns.models import PlanItem, Scene
from campaigns.models.inquiries import Inquiry, Slot
from campaigns.models.lesson import Lesson
from campaigns.plan.actions import add_item, use_item
from campaigns.story.posts import actions as posts
from campaigns.story.posts.unread import mark_all_read
from campaigns.story.scenes.actions import add_person
from campaigns.story.scenes.cutting import begin_scene
from campaigns.story.scenes.open_scenes import ON_SCREEN, PREPARED
from rules.engine.ink.combat.strikes import OwedAnswer
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone, server_dice
from rules.models import Offer, Seat, Table
from sheets.ink.deal import actions as deal
from sheets.ink.debts.actions import record_debt
from sheets.ink.fights import attacks
from sheets.ink.fights.encounters import end_encounter
from sheets.ink.log.cards import AskCard
from sheets.ink.party import Party
from sheets.ink.requests import actions as requests

# The Dean clears Stress above the limit, so that the Scholar starts no beat Maxed.
STRESS_LIMIT = 7
# What is then left. A Cursed Scholar cannot go lower (rule H4).
STRESS_AFTER_EASING = 5


def dean_of(table: Table) -> Seat:
    dean: Seat = Seat.objects.select_related("table").get(table=table, role=Seat.Role.DEAN)
    return dean


def play_beat(dean: Seat, lesson: Lesson, key: str) -> None:
    """Every beat says a line, which is what makes open pages redraw the lesson."""
    beat, uid = script().beats[key], lesson.scholar
    lesson.beat, lesson.began_at = key, dean.table.revision
    if beat.ends_fight:
        end_encounter(dean)
    if beat.scene:
        _begin_scene(dean, beat.scene)
    name = Party(dean.table).scholar(uid).name
    for line in beat.lines:
        say(dean, line, name)
    _change_sheet(dean, uid, beat)
    _reveal(dean, beat)
    _ease_stress(dean, uid)
    if beat.starts_fight:
        _use_planned(dean, kind="encounter")
    if beat.foe_attacks:
        attacks.foe_attacks(dean, Party(dean.table).foes[0].uid, uid, server_dice())
    if beat.task and beat.task.kind == "test":
        _ask_for_test(dean, beat.task)
    mark_all_read(dean.table)
    lesson.save()


def say(dean: Seat, line: Line, name: str = "") -> None:
    # A post is Markdown and may hold dice, so only a name's letters go into one.
    plain_name = re.sub(r"[^\w '’-]|_", "", name).strip() or "Scholar"
    text = line.text.replace(NAME, plain_name)
    if line.speaker:
        posts.say(dean, f"“{text}”", posts.SOMEONE, line.speaker)
    else:
        posts.say(dean, text)


def answer_what_waits(dean: Seat) -> None:
    """Answer open Offers in the learner's favour, including any that an answer raises."""
    waiting = Offer.objects.filter(table=dean.table, removed=False).select_related("card")
    last = 0
    while offer := waiting.filter(pk__gt=last).first():
        last = offer.pk
        # What cannot be answered can be left, since nothing in the lesson waits for it.
        with suppress(Refusal, AlreadyDone):
            _answer(dean, offer)


def _answer(dean: Seat, offer: Offer) -> None:
    card = offer.card.uid
    if offer.kind == OwedAnswer.DEFENSE:
        attacks.take_hit(dean, card, offer.subject, server_dice())
    elif offer.kind == OwedAnswer.RESIST:
        attacks.waive_resist(dean, card, offer.subject)
    elif offer.kind == OwedAnswer.FATE:
        attacks.say_fate(dean, card, offer.subject, "Spared")
    elif offer.kind in (requests.DEBT_FAVOUR, requests.TOKEN_PURCHASE):
        requests.answer_as_dean(dean, card)
    elif offer.card.kind == AskCard.kind:
        requests.close_ask(dean, card)
    elif slot := Slot.objects.filter(table=dean.table, uid=offer.about).first():
        answer_slot(dean, slot.uid, sealed="answer", truth=True)


def _begin_scene(dean: Seat, key: str) -> None:
    written = script().scenes[key]
    scene = Scene.objects.get(table=dean.table, title=written.title, removed=False)
    if scene.stage == ON_SCREEN:
        return
    is_new = scene.stage == PREPARED
    begin_scene(dean, prepared=scene.uid, again=not is_new)
    if is_new:
        for name in written.people:
            add_person(dean, scene.uid, name)


def plan(dean: Seat, scene_uid: str, kind: str, **fields: str | tuple[str, ...]) -> None:
    add_item(dean, scene_uid, kind, QueryDict(urlencode(fields, doseq=True)))


def _use_planned(dean: Seat, **fields: str) -> None:
    use_item(dean, PlanItem.objects.get(table=dean.table, **fields).uid)


def _ask_for_test(dean: Seat, task: Task) -> None:
    """It is planned only now, so that a lesson in progress gets a test added to the script."""
    if not PlanItem.objects.filter(table=dean.table, kind="test", name=task.purpose).exists():
        scene = Scene.objects.get(table=dean.table, stage=ON_SCREEN, removed=False)
        plan(dean, scene.uid, "test", purpose=task.purpose, tags=task.tags)
    _use_planned(dean, kind="test", name=task.purpose)


def _change_sheet(dean: Seat, uid: str, beat: Beat) -> None:
    if beat.stress:
        deal.deal_stress(dean, uid, beat.stress.amount, beat.stress.source)
    if beat.ink_stain:
        deal.deal_stain(dean, uid, "ink_stain", beat.ink_stain.amount, beat.ink_stain.source)
    if beat.debt:
        # A learner who has filled their list of Debts by hand still takes this one away.
        with suppress(Refusal):
            record_debt(dean, uid, script().debt.to, script().debt.cause, owes=True)


def _reveal(dean: Seat, beat: Beat) -> None:
    if beat.opens_mystery:
        publish_inquiry(dean, mystery_at(dean.table).uid)
    if beat.solves_mystery:
        for slot in mystery_at(dean.table).slots.filter(text=""):
            answer_slot(dean, slot.uid, sealed="answer", truth=True)


def mystery_at(table: Table) -> Inquiry:
    """The learner may open inquiries of their own, but the script's is the first."""
    inquiry: Inquiry = Inquiry.objects.filter(table=table)[0]
    return inquiry


def _ease_stress(dean: Seat, uid: str) -> None:
    stress = Party(dean.table).scholar(uid).stress
    if stress > STRESS_LIMIT:
        deal.clear_stress(dean, uid, stress - STRESS_AFTER_EASING, script().mercy)

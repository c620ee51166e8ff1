"""What the Play page shows at a lesson's table, in addition to or in place of its own regions."""

from django.utils.safestring import SafeString

from campaigns.lesson.dean import mystery_at
from campaigns.lesson.new_words import new_words_on, split_at_word
from campaigns.lesson.outcomes import Progress, progress_of
from campaigns.lesson.script import NAME, Beat, Task, script
from campaigns.live.pages import Region, Viewer
from campaigns.models import Scene
from campaigns.models.inquiries import Inquiry
from campaigns.models.lesson import Lesson
from rules.log.cards import Note, card_for
from rules.models import Card, Offer, Table
from rules.templatetags.fragments import render
from sheets.ink.log.cards import DealCard, RollCard
from sheets.ink.log.queries import is_amendable
from sheets.ink.party import Party
from sheets.ink.rolling.tray_options import asked_skill
from sheets.models import Scholar

TEMPLATE = "campaigns/lesson/panel.html"


def _lesson_at(table: Table) -> Lesson:
    return Lesson.objects.select_related("table").get(table=table)


def _title(viewer: Viewer) -> SafeString:
    step = script().beats[viewer.snapshot.load(_lesson_at).beat].step
    return viewer.render(f"{TEMPLATE}#title", title=script().title, step=step, steps=script().steps)


def _pause(viewer: Viewer) -> SafeString:
    return viewer.render(f"{TEMPLATE}#pause", paused=viewer.table.paused)


def _panel(viewer: Viewer) -> SafeString:
    lesson, party = viewer.snapshot.load(_lesson_at), viewer.snapshot.load(Party)
    if not (viewer.page.scholar == lesson.scholar and (scholar := party.get(lesson.scholar))):
        return viewer.render(f"{TEMPLATE}#away")
    beat = script().beats[lesson.beat]
    progress = progress_of(lesson, beat.task.kind, party) if beat.task else _dealt(lesson, beat)
    result = beat.results.get(progress.outcome)
    card = progress.card
    # A Foe's miss ends the task as its beat begins, so the beat's lines are still unread.
    foe_missed = beat.foe_attacks and card and RollCard.of(card).roll.failed
    if result and not foe_missed:
        lines, word = beat.lines[-1:], result.word
    else:
        lines, word = beat.lines, beat.word
    offers_luck = result and result.luck and scholar.serendipity
    view = card_for(viewer.seat, card) if card else None
    return render(
        f"{TEMPLATE}#beat",
        table=viewer.table.uid,
        scholar=scholar.uid,
        key=lesson.beat,
        shown=" ".join((*script().parts_shown(lesson.beat), word.lower())),
        lines=[(each.speaker, each.text.replace(NAME, scholar.name)) for each in lines],
        mercy=script().mercy if not result and _was_eased(lesson) else "",
        card=view,
        card_words=new_words_on(view) if view else (),
        result=result,
        offers_luck=bool(offers_luck and card and is_amendable(viewer.table, card)),
        word=split_at_word(word, script().words[word]) if word else None,
        task=beat.task if not result else None,
        unguessed=progress.unguessed,
        choices=[each.label.replace(NAME, scholar.name) for each in beat.choices],
        **(_task_details(lesson, beat.task, scholar) if beat.task and not result else {}),
    )


def _dealt(lesson: Lesson, beat: Beat) -> Progress:
    if not (beat.stress or beat.ink_stain):
        return Progress()
    deals = Card.objects.filter(table=lesson.table_id, kind=DealCard.kind, removed=False)
    return Progress(card=deals.filter(position__gt=lesson.began_at).first())


def _was_eased(lesson: Lesson) -> bool:
    notes = Card.objects.filter(table=lesson.table_id, kind=Note.kind, position__gt=lesson.began_at)
    return any(script().mercy in Note.of(card).details for card in notes)


def _task_details(lesson: Lesson, task: Task, scholar: Scholar) -> dict[str, object]:
    if task.kind == "search":
        return {"slot": mystery_at(lesson.table).slots.get(number=task.slot).uid}
    uid = asked_skill(scholar, "", task.tags) if task.tags else ""
    if skill := next((each for each in scholar.skills if each.uid == uid), None):
        return {"skill": skill.uid, "skill_name": skill.name}
    return {"skill": "push" if task.push else ""}


REGIONS = {
    "title": Region(_title, (Scene,)),
    "pause": Region(_pause),
    "lesson": Region(_panel, (Card, Offer, Scene, Inquiry, *Party.depends_on)),
}

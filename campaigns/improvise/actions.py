"""Bringing an idea into the scene and the Chronicle."""

from django.utils.text import Truncator

from campaigns.chronicle.actions import create_logged_page, require_room_for_page
from campaigns.chronicle.markdown.rendering import escape_markdown
from campaigns.chronicle.page_names import save_now
from campaigns.chronicle.permissions import shared_pages_titled, visible_pages_titled
from campaigns.improvise.ideas import Idea, IdeaKind, checksum
from campaigns.models import Page, UsedIdea
from campaigns.story.posts.actions import narrate
from campaigns.story.scenes.actions import put_in_scene
from campaigns.story.scenes.open_scenes import OpenScenes, ensure_saved, saved_scene_on_screen
from rules.engine.refusal import Refusal
from rules.log.recording import Recording, recording, require_dean
from rules.models import NAME_LENGTH, Card, Seat, Undo
from sheets.models.people import Person
from sheets.people import find_person


def bring_in(seat: Seat, idea: Idea) -> Card:
    """A stranger's want and secret go under the seal of their page. The rest is public."""
    with recording(seat) as action:
        require_dean(seat)
        if not (idea.text or idea.kind in (IdeaKind.SOMEONE, IdeaKind.PLACE)):
            raise Refusal("There is nothing to tell.")
        if idea.kind is IdeaKind.ANSWER:
            return action.note("dices", f"{seat.title} asks the dice", idea.text, undo=Undo.DEAN)
        for line in filter(None, (idea.name, idea.text, idea.want, idea.secret)):
            action.create(UsedIdea(checksum=checksum(line)))
        if idea.kind is IdeaKind.SOMEONE:
            return _bring_stranger(action, idea)
        if idea.kind is IdeaKind.PLACE:
            return _go_to_place(action, idea)
        text = escape_markdown(idea.text)
        text = f"They say: “{text}”" if idea.kind is IdeaKind.RUMOUR else text
        title = Truncator(f"A {idea.kind}: {idea.text}").chars(NAME_LENGTH)
        if not any(each.is_public for each in visible_pages_titled(seat, title)):
            create_logged_page(action, Page.Kind.NOTE, title, text)
        return narrate(action, text)


def _bring_stranger(action: Recording, idea: Idea) -> Card:
    _require_new_name(action, idea.name)
    person = action.create(Person(name=idea.name))
    page = Page.objects.get(person=person, removed=False)
    lines = (f"Wants {idea.want}" if idea.want else "", idea.secret)
    save_now(action, page, text=escape_markdown(idea.text))
    save_now(action, page.sealed, text="\n\n".join(map(escape_markdown, filter(None, lines))))
    require_room_for_page(action)
    put_in_scene(action, ensure_saved(action, OpenScenes(action.table).on_screen), person)
    return narrate(action, f"[[{idea.name}]] is here. {escape_markdown(idea.text)}")


def _go_to_place(action: Recording, idea: Idea) -> Card:
    _require_new_name(action, idea.name)
    create_logged_page(action, Page.Kind.PLACE, idea.name, escape_markdown(idea.text))
    action.set(saved_scene_on_screen(action), place=idea.name)
    return narrate(action, f"[[{idea.name}]]. {escape_markdown(idea.text)}")


def _require_new_name(action: Recording, name: str) -> None:
    if not name:
        raise Refusal("It needs a name.", "name")
    if shared_pages_titled(action.seat, name) or find_person(action.table, name):
        raise Refusal(f"The Chronicle has {name} already. Change the name.", "name")

"""Creating and discarding the people, the fight and the scenes that come with a pack's mystery."""

from django.db.models import QuerySet
from django.utils.http import urlencode

from campaigns.chronicle.actions import new_page
from campaigns.chronicle.page_names import save_now
from campaigns.models import Page, PlanItem
from campaigns.models.inquiries import Inquiry
from campaigns.plan.actions import create_prepared, prepared_scenes
from rules.log.recording import Recording
from rules.log.search_index import name_key
from rules.models import Change
from rules.packs.ink.loading import pack_of, starter
from rules.packs.ink.schema import Mystery, MysteryScene
from sheets.ink.fights.foes import make_foes
from sheets.models import Encounter


def prepare_people(action: Recording, mystery: Mystery) -> dict[str, Page]:
    """Give each person a hidden page, unless one is left from preparing this mystery before."""
    by_name = {}
    for each in mystery.people:
        pages = _person_pages(action).filter(title=each.name)
        page = next((p for p in pages if _is_about(p, each.about, each.secret)), None)
        if page is None:
            page = new_page(
                action, Page.Kind.PERSON, each.name, each.secret, text=each.about, hidden=True
            )
        action.depend_on(page, field="hidden")
        by_name[name_key(each.name)] = page
    return by_name


def plan_scenes(
    action: Recording,
    mystery: Mystery,
    inquiry: Inquiry,
    people: dict[str, Page],
    fight: Encounter | None,
) -> None:
    for number, each in enumerate(_scenes_of(mystery)):
        scene = create_prepared(action, each.name, each.notes, words=each.words)
        items = [] if number else [PlanItem(kind="inquiry", name=mystery.title, target=inquiry.uid)]
        pages = filter(None, (people.get(name_key(name)) for name in each.people))
        items += [PlanItem(kind="person", name=page.title, target=page.uid) for page in pages]
        if each.test:
            terms = urlencode({"purpose": each.test, "tags": each.tags}, doseq=True)
            items.append(PlanItem(kind="test", name=each.test, terms=terms))
        if each.has_fight and fight:
            items.append(PlanItem(kind="encounter", name=fight.name, target=fight.uid))
        if each.clock:
            items.append(PlanItem(kind="clock", name=each.clock, terms="segments=6"))
        for item in items:
            item.scene = scene
            action.create(item)


def _scenes_of(mystery: Mystery) -> tuple[MysteryScene, ...]:
    """An older pack has none. Its starter mystery gets today's, and any other gets one."""
    same = (
        each
        for each in starter().mysteries
        if (each.key, each.answers) == (mystery.key, mystery.answers)
    )
    names = tuple(each.name for each in mystery.people)
    whole = MysteryScene(name=mystery.title, people=names, has_fight=True)
    return mystery.scenes or next((each.scenes for each in same), (whole,))


def stage_fight(action: Recording, mystery: Mystery) -> Encounter | None:
    """Stage the fight, unless it is still staged from preparing this mystery before."""
    keys, name = mystery.fight.foes, mystery.fight.name or mystery.title
    foes = [foe for foe in pack_of(action.table).foes if foe.key in keys]
    if not foes:
        return None
    if encounter := _staged_encounters(action).filter(name=name).first():
        action.depend_on(encounter)
        return encounter
    encounter = action.create(Encounter(name=name))
    for foe in foes:
        make_foes(action, encounter, foe.name, keys.count(foe.key), None)
    return encounter


def hidden_people(action: Recording, inquiry: Inquiry) -> list[Page]:
    """The still hidden pages that came with the mystery, and not others of the same name."""
    if not inquiry.key:
        return []
    pages = _person_pages(action).filter(hidden=True)
    if own := _changes_at_creation(inquiry).filter(model=Page._meta.label_lower):
        return list(pages.filter(uid__in=own.values("row")))
    # An earlier release did not record which pages it had made.
    mysteries = pack_of(action.table, with_hidden=True).mysteries
    names = [each.name for one in mysteries if one.key == inquiry.key for each in one.people]
    return list(pages.filter(title__in=names))


def describe_people_met(action: Recording, inquiry: Inquiry) -> list[Page]:
    """Anyone met before the mystery opens has their description under seal. Bring it out."""
    own = _person_pages(action).filter(uid__in=_changes_at_creation(inquiry).values("row"))
    mysteries = pack_of(action.table, with_hidden=True).mysteries
    abouts = {p.name: p.about for one in mysteries if one.key == inquiry.key for p in one.people}
    described = []
    for page in own.filter(hidden=False, text=""):
        if (about := abouts.get(page.title)) and page.sealed.text.startswith(about):
            save_now(action, page, text=about)
            save_now(action, page.sealed, text=page.sealed.text.removeprefix(about).lstrip())
            described.append(page)
    return described


def discard_prep(action: Recording, inquiry: Inquiry) -> list[str]:
    """Remove the people and the fight that no player has seen. Return lines for the log."""
    pages = [page for page in hidden_people(action, inquiry) if not page.confidants]
    created = _changes_at_creation(inquiry).values("row")
    fights = list(_staged_encounters(action).filter(uid__in=created))
    scenes = prepared_scenes(action.table).filter(uid__in=created)
    for row in (*pages, *fights, *scenes):
        action.set(row, removed=True)
    gone = [f"Its fight goes too: {each.name}" for each in fights]
    if pages:
        gone.append(f"Its people are under Deleted: {', '.join(page.title for page in pages)}")
    return gone


def _changes_at_creation(inquiry: Inquiry) -> QuerySet[Change]:
    """The Changes of the action that created the inquiry, which list all that came with it."""
    changes = Change.objects.filter(entry__table=inquiry.table_id)
    made = changes.filter(kind=Change.Kind.MADE, row=inquiry.uid)
    return Change.objects.filter(entry__in=made.values("entry"))


def _is_about(page: Page, about: str, secret: str) -> bool:
    return about in page.text and secret in page.sealed.text and bool(about or secret)


def _person_pages(action: Recording) -> QuerySet[Page]:
    pages = Page.objects.filter(table=action.table, removed=False, private=False)
    return pages.filter(kind=Page.Kind.PERSON)


def _staged_encounters(action: Recording) -> QuerySet[Encounter]:
    return Encounter.objects.filter(table=action.table, removed=False, stage=Encounter.Stage.STAGED)

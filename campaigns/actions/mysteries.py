"""Creating and discarding the people and the fight that come with a pack's mystery."""

from django.db.models import QuerySet

from campaigns.actions.chronicle import new_page
from campaigns.models import Inquiry, Page
from rules.models import Change
from rules.packs import pack_of
from rules.packs.schema import Mystery
from rules.recording import Recording
from sheets.actions.foes import make_foes
from sheets.models import Encounter


def prepare_people(entry: Recording, mystery: Mystery) -> None:
    """Give each person a hidden page, unless one is left from preparing this mystery before."""
    for each in mystery.people:
        pages = _person_pages(entry).filter(title=each.name)
        page = next((p for p in pages if _is_about(p, each.about, each.secret)), None)
        if page is None:
            page = new_page(
                entry, Page.Kind.PERSON, each.name, each.secret, text=each.about, hidden=True
            )
        entry.depend_on(page, field="hidden")


def stage_fight(entry: Recording, mystery: Mystery) -> Encounter | None:
    """Stage the fight, unless it is still staged from preparing this mystery before."""
    keys, name = mystery.fight.foes, mystery.fight.name or mystery.title
    foes = [foe for foe in pack_of(entry.table).foes if foe.key in keys]
    if not foes:
        return None
    if encounter := _staged_encounters(entry).filter(name=name).first():
        entry.depend_on(encounter)
        return encounter
    encounter = entry.create(Encounter(name=name))
    for foe in foes:
        make_foes(entry, encounter, foe.name, keys.count(foe.key), None)
    return encounter


def hidden_people(entry: Recording, inquiry: Inquiry) -> list[Page]:
    """The still hidden pages that came with the mystery, and not others of the same name."""
    if not inquiry.key:
        return []
    pages = _person_pages(entry).filter(hidden=True)
    if own := _changes_at_creation(inquiry).filter(model=Page._meta.label_lower):
        return list(pages.filter(uid__in=own.values("row")))
    # An earlier release did not record which pages it had made.
    mysteries = pack_of(entry.table, with_hidden=True).mysteries
    names = [each.name for one in mysteries if one.key == inquiry.key for each in one.people]
    return list(pages.filter(title__in=names))


def discard_prep(entry: Recording, inquiry: Inquiry) -> list[str]:
    """Remove the people and the fight that no player has seen. Return lines for the log."""
    pages = [page for page in hidden_people(entry, inquiry) if not page.confidants]
    fights = list(
        _staged_encounters(entry).filter(uid__in=_changes_at_creation(inquiry).values("row"))
    )
    for row in (*pages, *fights):
        entry.set(row, removed=True)
    gone = [f"Its fight goes too: {each.name}" for each in fights]
    if pages:
        gone.append(f"Its people are under Deleted: {', '.join(page.title for page in pages)}")
    return gone


def _changes_at_creation(inquiry: Inquiry) -> QuerySet[Change]:
    """The Changes of the action that created the inquiry, which list all that came with it."""
    made = Change.objects.filter(
        entry__table=inquiry.table_id, kind=Change.Kind.MADE, row=inquiry.uid
    )
    return Change.objects.filter(entry__in=made.values("entry"))


def _is_about(page: Page, about: str, secret: str) -> bool:
    return about in page.text and secret in page.sealed.text and bool(about or secret)


def _person_pages(entry: Recording) -> QuerySet[Page]:
    return Page.objects.filter(
        table=entry.table, kind=Page.Kind.PERSON, removed=False, private=False
    )


def _staged_encounters(entry: Recording) -> QuerySet[Encounter]:
    return Encounter.objects.filter(table=entry.table, removed=False, stage=Encounter.Stage.STAGED)

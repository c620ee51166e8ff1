"""The faces that a table sees. A hidden page's picture is never one of them."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.games.interface import PlayerCharacter, characters_in_play, game_of
from campaigns.live.pages import Viewer
from campaigns.live.snapshot import TableSnapshot, depends_on
from campaigns.models import Page
from campaigns.story.faces.silhouettes import MAX_STAIN, silhouette_parts
from rules.engine.named import Named
from rules.models import Table
from rules.templatetags.fragments import long_cached_fragment
from sheets.models.people import Person


@dataclass(frozen=True)
class Face:
    key: str
    name: str
    parts: tuple[str, ...]
    # The address of their picture, if they have one.
    picture: str = ""
    stain: int = 0
    blood_marks: tuple[int, ...] = ()


def picture_address(table: Table, on_tv: bool, route: str, uid: str) -> str:
    """The TV has no session, so it fetches pictures under its own address."""
    if on_tv:
        return reverse(f"screen:{route}", args=[table.campaign.screen_key, uid])
    return reverse(f"campaigns:{route}", args=[table.uid, uid])


def face_by_name(table: Table, who: Named, picture: str = "") -> Face:
    return Face(who.key, who.name, silhouette_parts(who.name, table.game), picture)


def public_pages_of(people: QuerySet[Person] | list[Person]) -> QuerySet[Page]:
    return Page.objects.filter(person__in=people, removed=False, hidden=False, private=False)


@depends_on(Person, Page)
def people_faces(
    table: Table, on_tv: bool, field: str, values: tuple[object, ...]
) -> dict[object, Face]:
    """The faces of the People whose `field` has one of these values, by that value."""
    if not values:
        return {}
    people = list(Person.objects.filter(table=table, removed=False, **{f"{field}__in": values}))
    pages = public_pages_of(people).exclude(picture="").values_list("person", "uid", "picture")
    pictures = {each.pk: "" for each in people}
    for person, page, picture in pages:
        pictures[person] = f"{picture_address(table, on_tv, 'picture', page)}?{picture}"
    return {
        getattr(each, field): face_by_name(table, Named(each.uid, each.name), pictures[each.pk])
        for each in people
    }


def shared_faces(viewer: Viewer) -> SafeString:
    """A symbol for each character and Foe, so that a change shows wherever `{% face %}` is used."""
    return viewer.snapshot.load(_symbols, viewer.snapshot, viewer.seat.is_screen)


def _symbols(table: Table, snapshot: TableSnapshot, on_tv: bool) -> SafeString:
    faces = [character_face(table, on_tv, each) for each in characters_in_play(snapshot)]
    faces += snapshot.load(_departed_faces, on_tv)
    foes = list(game_of(table).foes(snapshot))
    people = snapshot.load(people_faces, on_tv, "pk", tuple(person for _, person in foes))
    by_uid = [(face.key, face) for face in faces]
    by_uid += [(foe.key, people.get(person) or face_by_name(table, foe)) for foe, person in foes]
    return long_cached_fragment("campaigns/story/faces/face.html#symbols", faces=tuple(by_uid))


@depends_on()
def _departed_faces(table: Table, on_tv: bool) -> list[Face]:
    departed = game_of(table).character_model.objects.filter(table=table, removed=False)
    return [character_face(table, on_tv, each) for each in departed.exclude(fate="")]


def character_face(table: Table, on_tv: bool, character: PlayerCharacter) -> Face:
    pigmentations, blood_marks = character.stains
    portrait = character.portrait
    return Face(
        character.uid,
        character.name,
        silhouette_parts(character.name, table.game, is_character=True),
        picture_address(table, on_tv, "portrait", portrait) if portrait else "",
        min(pigmentations, MAX_STAIN),
        tuple(range(1, blood_marks + 1)),
    )


def departed_symbol(table: Table, uid: str) -> SafeString:
    """For a memorial, which is not a live page."""
    faces = tuple((uid, each) for each in _departed_faces(table, False) if each.key == uid)
    return long_cached_fragment("campaigns/story/faces/face.html#symbols", faces=faces)

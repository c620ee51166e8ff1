"""The TV's map, and which open maps must be fetched again."""

from django.db.models import Q
from django.utils.safestring import SafeString

from campaigns.chronicle.maps.display import latest_point, map_on_tv, pin_views
from campaigns.chronicle.maps.permissions import is_public_picture
from campaigns.chronicle.permissions import may_see
from campaigns.chronicle.pictures.display import may_see_picture, picture_address
from campaigns.live.pages import Viewer
from campaigns.live.snapshot import depends_on
from campaigns.models import Attachment, MapOnTv, Page, Pin
from campaigns.story.scenes.open_scenes import OpenScenes
from rules.models import Table
from rules.templatetags.fragments import NOTHING

# The topic that is sent when a map is put on the TV, or taken off.
TV_MAP = "tv-map"


def tv_map(viewer: Viewer) -> SafeString:
    seat, shown = viewer.seat, viewer.snapshot.load(_shown_map)
    if shown is None or not is_public_picture(shown.page, shown.picture):
        return NOTHING
    scene = viewer.snapshot.load(OpenScenes).on_screen
    return viewer.render(
        "campaigns/chronicle/maps/tv.html",
        title=shown.page.title,
        address=picture_address(seat, shown.page.uid, shown.picture),
        pins=pin_views(seat, shown.picture, scene),
        point=latest_point(seat, shown.picture, scene),
    )


@depends_on(MapOnTv, Page)
def _shown_map(table: Table) -> MapOnTv | None:
    return map_on_tv(table.pk)


def changed_maps(viewer: Viewer, since: int) -> set[str]:
    """The uids of the pictures on which a pin has changed, if the Seat may see both."""
    snapshot, seat, changed = viewer.snapshot, viewer.seat, set()
    if _has_changed(viewer.table, since, MapOnTv):
        changed.add(TV_MAP)
    if _has_changed(viewer.table, since, Pin):
        pins = snapshot.load(_pins_since, since)
        for picture in {pin.picture for pin in pins if may_see(seat, pin.place, peek=True)}:
            pages = snapshot.load(_pages_with, picture)
            if any(may_see_picture(seat, page, picture, peek=True) for page in pages):
                changed.add(picture)
    return changed


def _has_changed(table: Table, since: int, model: type[Pin | MapOnTv]) -> bool:
    """Unlike `Table.changed_since`, it ignores changes to the Table and its Seats."""
    return bool(table.model_revisions.get(model._meta.label_lower, 0) > since)


def _pins_since(table: Table, since: int) -> list[Pin]:
    pins = Pin.objects.filter(table=table, revision__gt=since, place__removed=False)
    return list(pins.select_related("place").defer("place__text"))


def _pages_with(table: Table, picture: str) -> list[Page]:
    rows = Attachment.objects.filter(table=table, picture=picture).values("row")
    shows = Q(picture=picture) | Q(uid__in=rows) | Q(sealed__uid__in=rows)
    return list(Page.objects.filter(shows, table=table).defer("text"))

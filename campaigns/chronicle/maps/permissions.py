"""Which pictures a Seat may open, and which of their pins it is sent."""

from django.db.models import QuerySet

from campaigns.chronicle.permissions import follow_merge, may_write, pages_for, visible_to
from campaigns.chronicle.pictures.display import may_see_picture
from campaigns.models import Attachment, Page, Pin
from rules.engine.refusal import Refusal
from rules.models import Seat


def page_showing(seat: Seat, uid: str, picture: str, *, peek: bool = False) -> Page:
    found = Page.objects.filter(table=seat.table_id, uid=uid).defer("text").first()
    if found is None or not may_see_picture(seat, page := follow_merge(found), picture, peek=peek):
        raise Refusal("That picture is no longer in the Chronicle.")
    return page


def is_public_picture(page: Page, picture: str) -> bool:
    return page.is_public and may_see_picture(Seat(role=Seat.Role.SCREEN), page, picture)


def is_portrait(page: Page, picture: str) -> bool:
    return page.kind in Page.BEINGS and picture == page.picture


def may_pin(seat: Seat, page: Page, picture: str) -> bool:
    """A picture has one set of pins, so showing a handout's in one's own note gives no right."""
    if seat.is_dean:
        return True
    if not may_write(seat, page):
        return False
    pages = pages_for(seat).defer("text")
    attached = Attachment.objects.filter(table=seat.table_id, picture=picture)
    oldest = attached.filter(row__in=pages.values("uid")).values_list("row", flat=True).first()
    source = pages.filter(picture=picture).first() or pages.filter(uid=oldest).first()
    return source is not None and may_write(seat, source)


def pins_for(seat: Seat, *, peek: bool = False) -> QuerySet[Pin]:
    """Those whose place the Seat may see. The caller checks the picture."""
    pins = Pin.objects.filter(table=seat.table_id, removed=False, place__removed=False)
    return pins.filter(visible_to(seat, peek=peek, through="place__"))

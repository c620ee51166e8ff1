"""Which of a page's pictures a Seat may see, and their addresses."""

from django.urls import reverse

from campaigns.chronicle.permissions import may_see
from campaigns.models import Attachment, Page, SealedHalf
from rules.models import Seat


def may_see_picture(seat: Seat, page: Page, picture: str, *, peek: bool = False) -> bool:
    """Whether the picture is the page's own, or is in a text of the page that the Seat may read."""
    if page.removed or not picture or not may_see(seat, page, peek=peek):
        return False
    if picture == page.picture:
        return True
    reads_sealed = seat.is_dean and (peek or seat.sees_sealed)
    rows = (page.uid, page.sealed.uid) if reads_sealed else (page.uid,)
    return Attachment.objects.filter(table=page.table_id, row__in=rows, picture=picture).exists()


def picture_address(seat: Seat, page: str, picture: str) -> str:
    """The TV has no session, so it fetches pictures under its own address."""
    if seat.is_screen:
        return reverse("screen:page_image", args=[seat.table.campaign.screen_key, page, picture])
    return reverse("campaigns:page_image", args=[seat.table.uid, page, picture])


def attachments_of(half: Page | SealedHalf) -> dict[str, str]:
    """The uid of each picture that the text can show, by its name in lower case."""
    rows = Attachment.objects.filter(table=half.table_id, row=half.uid)
    return {name.casefold(): picture for name, picture in rows.values_list("name", "picture")}

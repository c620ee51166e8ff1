"""Which inquiries and prepared scenes give away a mystery that the Dean did not write."""

from campaigns.games.ink import demo
from campaigns.games.interface import Spoiler
from campaigns.models import Scene
from campaigns.models.inquiries import Inquiry
from rules.engine.ink.inquiries import InquiryKind
from rules.models import Change, Table


def spoiler_in(table: Table, uid: str) -> Spoiler | None:
    mysteries = Inquiry.objects.filter(table=table, kind=InquiryKind.MYSTERY)
    made = Change.objects.filter(entry__table=table, kind=Change.Kind.MADE)
    # A pack's mystery and its scenes are made by one entry.
    ready_made = list(mysteries.exclude(key="").values_list("uid", flat=True))
    if uid in ready_made or (
        ready_made
        and made.filter(row=uid, entry__in=made.filter(row__in=ready_made).values("entry")).exists()
    ):
        return Spoiler.READY_MADE
    if table.campaign.is_demo and (
        mysteries.filter(uid=uid, title=demo.MYSTERY).exists()
        or Scene.objects.filter(table=table, uid=uid, title=demo.LAST_SCENE).exists()
    ):
        return Spoiler.DEMO
    return None

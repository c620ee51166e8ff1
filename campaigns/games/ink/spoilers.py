"""Which inquiries, prepared scenes and pages give away a mystery that the Dean did not write."""

from campaigns.games.ink import demo
from campaigns.games.interface import Spoiler
from campaigns.models import Scene
from campaigns.models.inquiries import Inquiry
from rules.engine.ink.inquiries import InquiryKind
from rules.models import Change, Seat, Table


def spoiler_in(table: Table, uid: str) -> Spoiler | None:
    changes = Change.objects.filter(entry__table=table)
    ready_made = _ready_made_uids(table=table)
    # One entry makes a pack's mystery and its scenes, and depends on its people's pages.
    prepared = changes.filter(kind=Change.Kind.MADE, row__in=ready_made).values("entry")
    if uid in ready_made or (ready_made and changes.filter(row=uid, entry__in=prepared).exists()):
        return Spoiler.READY_MADE
    return Spoiler.DEMO if table.campaign.is_demo and _spoils_demo(table, uid) else None


def _spoils_demo(table: Table, uid: str) -> bool:
    """Its mystery is the table's first. Its last scene cannot be renamed without being seen."""
    mysteries = Inquiry.objects.filter(table=table, kind=InquiryKind.MYSTERY).order_by("pk")
    last_scene = Scene.objects.filter(table=table, uid=uid, title=demo.LAST_SCENE)
    return uid in mysteries.values_list("uid", flat=True)[:1] or last_scene.exists()


def spoilers_at(table: Table) -> list[Spoiler]:
    found = [Spoiler.DEMO] if table.campaign.is_demo else []
    return [*found, Spoiler.READY_MADE] if _ready_made_uids(table=table, removed=False) else found


def has_prepared_mystery(seat: Seat) -> bool:
    """Whether this person has prepared a pack's mystery, at any of their tables."""
    own = Seat.objects.filter(user=seat.user_id, user__isnull=False)
    ready_made = _ready_made_uids(table__in=own.values("table"))
    made = Change.objects.filter(kind=Change.Kind.MADE, row__in=ready_made, entry__seat__in=own)
    return made.exists()


def _ready_made_uids(**where: object) -> list[str]:
    """Only a mystery that came from a pack has a key."""
    mysteries = Inquiry.objects.filter(kind=InquiryKind.MYSTERY, **where).exclude(key="")
    return list(mysteries.values_list("uid", flat=True))

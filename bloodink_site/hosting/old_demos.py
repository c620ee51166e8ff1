"""Tracking the use of demos and lessons, and deleting those that nobody opens any more."""

from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from bloodink_site.models import DemoUse
from campaigns.home.actions import delete_as_its_dean
from campaigns.models import Campaign
from rules.db.transactions import write_transaction
from rules.models import Seat

DELETE_AFTER = timedelta(days=30)
KINDS = (Campaign.Kind.DEMO, Campaign.Kind.LESSON)


class DemoUseMiddleware(MiddlewareMixin):
    """Every request counts as use, since reading and autosaving leave nothing in the log."""

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> None:
        seat = kwargs.get("seat")
        if isinstance(seat, Seat) and seat.table.campaign.kind in KINDS:
            # A full disk must not stop anyone reading. The next request tries again.
            with suppress(DatabaseError):
                _record_use(seat.table.uid, timezone.now().date())


@lru_cache(maxsize=1000)
def _record_use(table: str, day: date) -> None:
    """Cached, so that a demo costs one write a day."""
    with write_transaction():
        for campaign in Campaign.objects.filter(table__uid=table):
            DemoUse.objects.update_or_create(campaign=campaign, defaults={"last_day": day})


def delete_old_demos() -> None:
    today = timezone.now().date()
    # A demo with no recorded use is counted from today.
    demos = Campaign.objects.filter(kind__in=KINDS)
    for table in demos.exclude(pk__in=DemoUse.objects.all()).values_list("table__uid", flat=True):
        _record_use(table, today)
    old = DemoUse.objects.filter(last_day__lt=today - DELETE_AFTER).select_related("campaign")
    # Query again each time, since someone may return to a demo while others are deleted.
    while use := old.first():
        delete_as_its_dean(use.campaign)

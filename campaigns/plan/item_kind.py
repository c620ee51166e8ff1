"""What a kind of plan item must say about itself. Each game adds kinds of its own."""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import QueryDict

from campaigns.models import PlanItem
from rules.log.recording import AlreadyDone, Recording
from rules.models import Offer, Seat


@dataclass(frozen=True)
class ItemState:
    name: str
    about: str = ""
    # Whether there is nothing left to do with it: it has been used, or what it stood for is gone.
    is_done: bool = False


@dataclass(frozen=True, kw_only=True)
class ItemKind:
    icon: str
    # The word on its button.
    verb: str
    # Set if using it cannot be undone, and so takes a second tap.
    confirmation: str = ""
    # Checks its form, and makes whatever it stands for. The item that it returns is unsaved.
    prepare: Callable[[Recording, QueryDict], PlanItem] | None = None
    describe: Callable[[PlanItem], ItemState]
    # It is an action of its own.
    use: Callable[[Seat, PlanItem], object]


def require_not_waiting(test: PlanItem) -> None:
    """A planned test can be asked again, once everyone has answered it."""
    waiting = Offer.objects.filter(table=test.table_id, removed=False, card__removed=False)
    if waiting.filter(card__state__purpose=test.name, card__subject="").exists():
        raise AlreadyDone(None, "That has been asked, and someone has still to roll.")

"""The form for several people, and the list of those that it added."""

from django.http import HttpRequest

from campaigns.chronicle.add_people import actions
from campaigns.chronicle.add_people.forms import LINE_LENGTH, MAX_PEOPLE, read_people
from campaigns.chronicle.finding.lists import BY_KIND, Selection
from campaigns.chronicle.finding.views import list_panel
from campaigns.models import Page
from rules.log.recording import AlreadyDone
from rules.models import NAME_LENGTH, Seat
from rules.pictures import MAX_BATCH_BYTES, MAX_PICTURE_BYTES
from rules.web.permissions import for_players
from rules.web.replies import Reply, tap
from rules.web.trays import panel


@for_players
@tap("GET", "POST")
def add_people(request: HttpRequest, seat: Seat) -> Reply:
    if request.method == "GET":
        return panel(
            seat,
            "campaigns/chronicle/add_people/form.html",
            rows=range(1, MAX_PEOPLE + 1),
            name_length=NAME_LENGTH,
            line_length=LINE_LENGTH,
            picture_mb=MAX_PICTURE_BYTES >> 20,
            total_mb=MAX_BATCH_BYTES >> 20,
        )
    try:
        added = actions.add_people(seat, read_people(request))
    except AlreadyDone:
        # The first reply was lost, so the form is still open.
        return list_panel(seat, Selection(BY_KIND, Page.Kind.PERSON.value), peek=True)
    return panel(seat, "campaigns/chronicle/add_people/added.html", people=added)

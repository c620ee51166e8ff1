"""The page that holds the book."""

from collections.abc import Iterable, Iterator
from itertools import chain

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET

from campaigns.context_processors import table_context
from campaigns.printing.book.book import Book
from campaigns.printing.book.forms import BookForm
from rules.models import Seat
from rules.web.permissions import for_players
from rules.web.replies import UNPROCESSABLE

TEMPLATE = "campaigns/printing/book/book.html"
# Where the template takes the streamed parts. Users' text is escaped, so it cannot hold this.
PARTS = "<!-- parts -->"
CHUNK_CHARACTERS = 64_000


@for_players
@require_GET
def book(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    table = seat.table
    context = table_context(table) | {
        "dean": seat.is_dean,
        "sessions": range(1, table.session + 1),
        "latest": table.session,
    }
    form = BookForm(request.GET, table.session)
    if not form.is_valid():
        context |= {"problem": form.non_field_errors()[0], "last": table.session}
        context["shared"] = form.cleaned_data["shared"]
        return render(request, TEMPLATE, context, status=UNPROCESSABLE)
    chosen = form.cleaned_data
    with_secrets = not (seat.is_dean or chosen["shared"])
    volume = Book(seat, chosen["first"], chosen["last"], with_secrets=with_secrets)
    members = list(table.members())
    context |= chosen | {
        "book": volume,
        "owner": seat.name if with_secrets else "",
        "deans": [each.name for each in members if each.is_dean],
        "players": [each.name for each in members if not each.is_dean],
    }
    before, after = render_to_string(TEMPLATE, context, request).split(PARTS)
    return StreamingHttpResponse(chain([before], _in_chunks(volume.parts()), [after]))


def _in_chunks(pieces: Iterable[str]) -> Iterator[str]:
    """Each chunk crosses from a thread to the event loop, which is too slow to do for each post."""
    chunk, length = [], 0
    for piece in pieces:
        chunk.append(piece)
        length += len(piece)
        if length >= CHUNK_CHARACTERS:
            yield "".join(chunk)
            chunk, length = [], 0
    yield "".join(chunk)

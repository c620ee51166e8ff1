"""Sealing the %%comments%% in pages that were stored before comments were understood."""

from django.db.models import QuerySet

from campaigns.chronicle.markdown.comments import MARKER, escape_markers, seal_comments
from campaigns.models import Page, PageVersion
from campaigns.models.chronicle import TEXT_LENGTH
from rules.db.transactions import write_transaction
from rules.models import EditConflict


def seal_old_comments(pages: QuerySet[Page]) -> None:
    """It changes nothing the second time, so it runs after every migration and import."""
    shared = pages.filter(private=False)
    for pk in list(shared.filter(text__contains=MARKER).values_list("pk", flat=True)):
        with write_transaction():
            page = Page.objects.get(pk=pk)
            page.text, sealed = _split(whole := page.text, page.sealed.text)
            if len(sealed) <= TEXT_LENGTH:
                page.sealed.text = sealed
            else:
                PageVersion.objects.create(table=page.table, row=page.sealed.uid, text=whole)
            page.sealed.save(update_fields=["text"])
            page.save(update_fields=["text"])
    # Players read a page's history too. An earlier text with a comment joins the sealed half's.
    for model in (PageVersion, EditConflict):
        earlier = model.objects.filter(table__in=shared.values("table"), text__contains=MARKER)
        for row in earlier.filter(row__in=shared.values("uid")):
            public, comments = _split(row.text, "")
            half = shared.get(table=row.table_id, uid=row.row).sealed
            with write_transaction():
                if comments:
                    PageVersion.objects.create(table_id=row.table_id, row=half.uid, text=row.text)
                model.objects.filter(pk=row.pk).update(text=public)


def _split(text: str, sealed: str) -> tuple[str, str]:
    """A marker that nothing closes was meant as text, and reads as it did."""
    closed, marker, rest = text.rpartition(MARKER) if text.count(MARKER) % 2 else (text, "", "")
    public, sealed = seal_comments(closed, sealed)
    return escape_markers(public + marker + rest), sealed

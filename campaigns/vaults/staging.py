"""Writing an import's pictures and new pages where nobody can see them, in small transactions.

A staged page is like an erased one: removed, private, and with no author.
"""

from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from io import BytesIO

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.chronicle.actions import picture_size
from campaigns.chronicle.index import trigram_index
from campaigns.chronicle.index.page_index import PAGES_PER_BATCH, index_in_batches, index_pages
from campaigns.chronicle.versions.actions import delete_unused_pictures
from campaigns.files.quota import require_room
from campaigns.models import Attachment, ImportedNote, Page, Picture, SealedHalf, VaultImport
from campaigns.models.chronicle import MAP_SIZE
from campaigns.vaults.contents import NoteContent, digest_with_readers
from campaigns.vaults.planning import ImportPlan, PlannedPage
from campaigns.vaults.reading.properties import digest
from rules.db.transactions import write_transaction
from rules.engine.refusal import Refusal
from rules.pictures import TIMEOUT_SECONDS, convert_upload

Stage = VaultImport.Stage
# An import that has made no progress for this long was cut off by a restart.
STALLED_AFTER = timedelta(seconds=TIMEOUT_SECONDS + 30)
INTERRUPTED = "The import was interrupted."
PICTURES_PER_CHECK = 20
# A picture takes about as long as this many pages.
_PAGES_PER_PICTURE = 50


class Stager:
    def __init__(self, run: VaultImport, plan: ImportPlan, pause: Callable[[], None]) -> None:
        self._run, self._plan, self._pause = run, plan, pause
        self._done, self._work = 0, len(plan.new) + _PAGES_PER_PICTURE * len(plan.pictures) + 1
        stored = Picture.objects.filter(table=run.table_id).exclude(digest="")
        # The uid of the Picture for each file's digest, and the new Page for each note's path.
        self.pictures: dict[str, str] = dict(stored.values_list("digest", "uid"))
        self.pages: dict[str, Page] = {}

    def write_pictures(self) -> None:
        planned = self._plan.new + self._plan.changed
        sizes = {each.content["picture"]: picture_size(each.kind) for each in planned}
        shown = {name: each for each in planned for name in _pictures_in(each.content)}
        self._find_exported_pictures()
        for number, (of_file, file) in enumerate(list(self._plan.pictures.items()), 1):
            if of_file in shown and of_file not in self.pictures:
                size, keep = sizes.get(of_file, MAP_SIZE), bool(shown[of_file].note.exported)
                try:
                    data = BytesIO(file.read())
                    image = convert_upload(data, MAP_SIZE if keep else size, crop=False, keep=keep)
                except Refusal as refusal:
                    self._plan.vault.skipped[file.path] = refusal.reason
                    del self._plan.pictures[of_file]
                else:
                    with write_transaction():
                        made = Picture(table_id=self._run.table_id, image=image, digest=of_file)
                        made.save()
                    self.pictures[of_file] = made.uid
            self._advance(_PAGES_PER_PICTURE)
            if number % PICTURES_PER_CHECK == 0:
                require_room(self._run.table)

    def write_pages(self) -> None:
        new = self._plan.new
        for start in range(0, len(new), PAGES_PER_BATCH):
            batch = new[start : start + PAGES_PER_BATCH]
            with write_transaction():
                self._write_batch(batch)
            self._advance(len(batch))
        require_room(self._run.table)

    def _find_exported_pictures(self) -> None:
        """A vault that was exported from this table holds its stored pictures as they are."""
        if any(each.note.exported for each in self._plan.changed):
            stored = Picture.objects.filter(table=self._run.table_id).values_list("uid", "image")
            self.pictures |= {digest(bytes(image)): uid for uid, image in stored.iterator(5)}

    def _write_batch(self, batch: list[PlannedPage]) -> None:
        pages = Page.objects.bulk_create(map(self._page, batch))
        halves, attachments, notes = [], list[Attachment](), []
        for planned, page in zip(batch, pages, strict=True):
            content = planned.content
            halves.append(SealedHalf(table=page.table, page=page, text=content["sealed"]))
            attachments += attachments_for(page, content, self.pictures)
            note = ImportedNote(table=page.table, vault_import=self._run, page=page, is_new=True)
            note.path, note.part, note.in_vault = planned.note.path, planned.part, content
            note.after = digest_with_readers(page)
            notes.append(note)
            self.pages.setdefault(planned.note.path, page)
        for model, rows in ((SealedHalf, halves), (Attachment, attachments), (ImportedNote, notes)):
            model.objects.bulk_create(rows)
        index_pages(Page.objects.filter(pk__in=[page.pk for page in pages]))

    def _page(self, planned: PlannedPage) -> Page:
        content, table = planned.content, self._run.table
        return Page(
            table=table,
            kind=planned.kind,
            title=planned.title,
            # The earliest claim, so that the vault's links lead here and not to a public namesake.
            named_at={planned.title: [0]},
            text=content["text"],
            picture=self.pictures.get(content["picture"], ""),
            folder=content["folder"],
            tags=dict.fromkeys(content["tags"], False),
            aliases=dict.fromkeys(content["aliases"], False),
            session=table.session,
            hidden=True,
            removed=True,
            private=True,
        )

    def _advance(self, work: int) -> None:
        self._done += work
        running = VaultImport.objects.filter(pk=self._run.pk, stage=Stage.WRITING)
        with write_transaction():
            if not running.update(at=timezone.now(), percent=100 * self._done // self._work):
                raise Refusal(INTERRUPTED)
        self._pause()


def attachments_for(
    page: Page, content: NoteContent, pictures: Mapping[str, str]
) -> Iterator[Attachment]:
    for half, named in ((page, content["pictures"]), (page.sealed, content["sealed_pictures"])):
        for name, of_file in named.items():
            if uid := pictures.get(of_file):
                yield Attachment(table_id=page.table_id, row=half.uid, name=name, picture=uid)


def pages_of(run: VaultImport, **which: object) -> QuerySet[Page]:
    notes = ImportedNote.objects.filter(vault_import=run, **which)
    return Page.objects.filter(pk__in=notes.values("page"))


def abandon(run: VaultImport, problem: str) -> None:
    """Delete all that an unfinished import has written."""
    unfinished = VaultImport.objects.filter(pk=run.pk).exclude(stage__in=VaultImport.STANDING)
    with write_transaction():
        if not unfinished.update(stage=Stage.FAILED, problem=problem):
            return
    while batch := list(pages_of(run).values_list("pk", "uid", "sealed__uid")[:PAGES_PER_BATCH]):
        pks, *uids = zip(*batch, strict=True)
        with write_transaction():
            Attachment.objects.filter(table=run.table_id, row__in=sum(uids, ())).delete()
            Page.objects.filter(pk__in=pks).delete()
    with write_transaction():
        delete_unused_pictures(run.table_id)
        trigram_index.request_purge()


def finish_indexing(run: VaultImport) -> None:
    index_in_batches(pages_of(run, is_new=False))
    with write_transaction():
        VaultImport.objects.filter(pk=run.pk).update(stage=Stage.DONE, percent=100)


def settle_stalled_imports(imports: QuerySet[VaultImport] | None = None) -> None:
    imports = VaultImport.objects.all() if imports is None else imports
    stalled = imports.filter(at__lt=timezone.now() - STALLED_AFTER)
    for run in stalled.filter(stage=Stage.INDEXING):
        finish_indexing(run)
    undeleted = ImportedNote.objects.filter(vault_import__stage=Stage.FAILED).values("vault_import")
    for run in stalled.filter(Q(stage=Stage.WRITING) | Q(pk__in=undeleted)):
        abandon(run, run.problem or INTERRUPTED)


def _pictures_in(content: NoteContent) -> set[str]:
    return {content["picture"], *content["pictures"].values(), *content["sealed_pictures"].values()}

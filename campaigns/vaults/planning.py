"""Working out what importing a vault would do. It changes nothing, so a preview uses it too."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from campaigns.chronicle.actions import MAX_PAGES
from campaigns.chronicle.labels.actions import MAX_LABELS, LabelKind, tidy_label
from campaigns.chronicle.markdown.link_syntax import Link
from campaigns.models import Page
from campaigns.models.chronicle import TEXT_LENGTH
from campaigns.vaults.contents import ImportReport, NoteContent, Remark
from campaigns.vaults.linking import Linker, Target
from campaigns.vaults.matching import EarlierPage, FreeTitles, earlier_pages
from campaigns.vaults.reading.files import Vault, VaultFile
from campaigns.vaults.reading.kinds import suggest_kind
from campaigns.vaults.reading.notes import Note, read_note
from campaigns.vaults.reading.splitting import split_text
from rules.engine.refusal import Refusal
from rules.log.search_index import name_key
from rules.models import NAME_LENGTH, Seat
from rules.scheduling import give_way

# What a part's text leaves for the links to the parts before and after it.
_FOOTER_ROOM = 200


@dataclass
class PlannedPage:
    note: Note
    part: int
    title: str
    kind: Page.Kind
    content: NoteContent
    earlier: EarlierPage | None

    @property
    def is_unchanged(self) -> bool:
        """Whether the vault has nothing new for a page that it made, or was exported from."""
        if self.earlier is None:
            return False
        exported = self.note.exported
        if exported and exported.id == self.earlier.page.uid and self.note.is_as_exported:
            return True
        return self.content == self.earlier.in_vault


@dataclass(frozen=True)
class PlannedPin:
    # The digest of the picture, and the path of the place's note.
    picture: str
    place: str
    x: int
    y: int


@dataclass
class ImportPlan:
    vault: Vault
    pages: list[PlannedPage] = field(default_factory=list)
    # By digest.
    pictures: dict[str, VaultFile] = field(default_factory=dict)
    pins: set[PlannedPin] = field(default_factory=set)
    remarks: list[Remark] = field(default_factory=list)
    links: int = 0
    unresolved: int = 0

    @property
    def new(self) -> list[PlannedPage]:
        return [each for each in self.pages if each.earlier is None]

    @property
    def changed(self) -> list[PlannedPage]:
        return [each for each in self.pages if each.earlier and not each.is_unchanged]

    def report(self) -> ImportReport:
        skipped = sorted(self.vault.skipped.items())
        return ImportReport(
            notes=len({each.note.path for each in self.pages}),
            pages=len(self.pages),
            pictures=len(self.pictures),
            links=self.links,
            unresolved=self.unresolved,
            skipped=[Remark(path=path, why=why) for path, why in skipped],
            new=len(self.new),
            updated=len(self.changed),
            remarks=self.remarks,
        )


def plan_import(seat: Seat, vault: Vault) -> ImportPlan:
    if not vault.notes:
        why = "".join(f" {path}: {why}" for path, why in list(vault.skipped.items())[:3])
        raise Refusal(f"There is no Markdown note to import.{why}")
    _require_room(len(vault.notes))
    plan = _Planner(seat, vault).plan
    _require_room(len(plan.new), Page.objects.filter(table=seat.table_id, removed=False).count())
    return plan


def _require_room(new: int, stored: int = 0) -> None:
    if new and new + stored > MAX_PAGES:
        raise Refusal(
            f"A Chronicle holds at most {MAX_PAGES:,} pages, and this would make "
            f"{new + stored:,}. Import some of the folders."
        )


class _Planner:
    def __init__(self, seat: Seat, vault: Vault) -> None:
        self.plan = ImportPlan(vault)
        notes = list(_read_notes(vault))
        self._earlier = earlier_pages(seat, vault.name, notes)
        self._free_titles = FreeTitles(seat)
        self._titles: dict[tuple[str, int], str] = {}
        notes = [each for each in notes if not self._was_deleted(each)]
        # Every note takes its title before any part does, and before any link is followed.
        targets = {note.path: Target(self._title(note, 0)) for note in notes}
        parts = {note.path: split_text(note.text) for note in notes}
        for note in notes:
            for part, text in enumerate(parts[note.path] if len(parts[note.path]) > 1 else ()):
                targets[note.path].add_part(self._title(note, part), text)
        pages = Page.objects.filter(table=seat.table_id, removed=False, private=False)
        names = [*pages.values_list("title", flat=True), *(a for n in notes for a in n.aliases)]
        self._linker = linker = Linker(vault, targets, set(map(name_key, names)))
        for note in notes:
            give_way()
            self._add_pages(note, parts[note.path])
            self._add_pins(note)
        for path in linker.unused_pictures:
            vault.skipped.setdefault(path, "No note embeds or links to this picture in Markdown.")
        self.plan.pictures = linker.pictures
        self.plan.links, self.plan.unresolved = linker.links, linker.unresolved

    def _was_deleted(self, note: Note) -> bool:
        first = self._earlier.get(note.path, {}).get(0)
        if is_deleted := bool(first and first.page.removed):
            self.plan.vault.skipped[note.path] = "Its page was deleted here, and stays deleted."
        return is_deleted

    def _title(self, note: Note, part: int) -> str:
        if earlier := self._earlier.get(note.path, {}).get(part):
            return earlier.page.title
        if (note.path, part) not in self._titles:
            wanted = self._title(note, 0) if part else note.title
            suffix = f", part {part + 1}" if part else ""
            self._titles[note.path, part] = self._free_titles.take(wanted, suffix)
        return self._titles[note.path, part]

    def _add_pages(self, note: Note, parts: list[str]) -> None:
        texts, sealed = (self._linked(note, each) for each in (parts, split_text(note.sealed)))
        earlier, needed = self._earlier.get(note.path, {}), max(len(texts), len(sealed))
        kind, first = suggest_kind(note, self.plan.vault.name), self._title(note, 0)
        if not earlier and first != note.title:
            why = "too long" if len(note.title) > NAME_LENGTH else "taken"
            self._remark(note, f"Its name is {why}, so its page is “{first}”.")
        if not earlier and note.has_cut_sentence:
            self._remark(note, "A #tag left a sentence. The whole line is in the sealed half.")
        if not earlier and note.has_marker_in_code:
            self._remark(note, "A %% within code is no comment, and stays in the open words.")
        if not earlier and needed > 1:
            self._remark(note, f"It is long, so it is split into {needed} pages.")
        # A note that has grown shorter empties the parts that it no longer needs.
        for part in range(max(needed, max(earlier, default=0) + 1)):
            text, pictures = texts[part] if part < len(texts) else ("", {})
            secret, sealed_pictures = sealed[part] if part < len(sealed) else ("", {})
            # The table must not learn of a part that has only sealed words.
            if part + 1 < len(texts):
                text += f"\n\nContinued in {Link(self._title(note, part + 1)).markdown()}."
            if part + 1 < len(sealed):
                secret += f"\n\nContinued in {Link(self._title(note, part + 1)).markdown()}."
            content = NoteContent(
                text=text,
                sealed=secret,
                folder=note.folder,
                tags=note.tags,
                aliases=[] if part else _aliases(note, self._titles.get((note.path, 0)), earlier),
                picture="" if part else self._linker.own_picture(note),
                pictures=pictures,
                sealed_pictures=sealed_pictures,
            )
            # A person has one page.
            own_kind = Page.Kind.NOTE if part and kind in Page.BEINGS else kind
            title = self._title(note, part)
            if not (part in earlier and earlier[part].page.removed):
                page = PlannedPage(note, part, title, own_kind, content, earlier.get(part))
                self.plan.pages.append(page)

    def _linked(self, note: Note, parts: list[str]) -> list[tuple[str, dict[str, str]]]:
        """Longer links may make a part too long, and then it is split again."""
        linked = [self._linker.rewrite(note, each) for each in parts]
        room = TEXT_LENGTH - (_FOOTER_ROOM if len(parts) > 1 else 0)
        return [
            (piece, pictures)
            for text, pictures in linked
            for piece in split_text(text, longer_than=room)
        ]

    def _add_pins(self, note: Note) -> None:
        for pin in note.exported.pins if note.exported else ():
            if picture := self._linker.picture(note, Link(pin.picture))[1]:
                self.plan.pins.add(PlannedPin(picture, pin.place, pin.x, pin.y))

    def _remark(self, note: Note, why: str) -> None:
        self.plan.remarks.append(Remark(path=note.path, why=why))


def _aliases(note: Note, new_title: str | None, earlier: dict[int, EarlierPage]) -> list[str]:
    """A page that could not take its note's name answers to the note's path."""
    path = tidy_label(LabelKind.ALIAS, f"{note.folder}/{note.title}".lstrip("/"))
    before = earlier[0].in_vault if 0 in earlier else None
    has_other_title = new_title not in (None, note.title) or (before and path in before["aliases"])
    aliases = [*note.aliases, path] if has_other_title else note.aliases
    return list(dict.fromkeys(aliases))[:MAX_LABELS]


def _read_notes(vault: Vault) -> Iterator[Note]:
    for file in vault.notes:
        give_way()
        try:
            yield read_note(file.path, file.read())
        except Refusal as refusal:
            vault.skipped[file.path] = refusal.reason

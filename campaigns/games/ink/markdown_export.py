"""The Scholars and the inquiries, for the Markdown export."""

from collections.abc import Iterable, Iterator

from campaigns.chronicle.markdown.blocks import blockquote, bullet_list, join_nonempty, section
from campaigns.chronicle.markdown.rendering import escape_markdown
from campaigns.games.ink.regions import sheet_of
from campaigns.inquiries.display import board_of, inquiries_at
from campaigns.live.snapshot import TableSnapshot
from campaigns.models.inquiries import SlotSecret
from rules.engine.ink.inquiries import SlotStatus
from rules.models import Seat
from sheets.ink.party import Party
from sheets.ink.pigmentations.power_text import describe_power
from sheets.ink.sheet.display import ScholarSheet, public_scholar
from sheets.models import Scholar, Talent


def sections(seat: Seat, snapshot: TableSnapshot) -> list[str]:
    return [
        *section("## The Scholars", _scholars(seat, snapshot)),
        *section("## Inquiries", _inquiries(seat, snapshot)),
    ]


def _scholars(seat: Seat, snapshot: TableSnapshot) -> Iterator[str]:
    gone = Scholar.objects.filter(table=snapshot.table, removed=False).exclude(fate="")
    for scholar in (*snapshot.load(Party), *gone):
        seen = public_scholar(scholar)
        yield f"### {join_nonempty(escape_markdown(seen.name), scholar.fate)}"
        if sheet := sheet_of(snapshot, seat, scholar):
            yield from _sheet(sheet, scholar)
        elif not scholar.fate:
            yield f"Stress {seen.stress} of {seen.max_stress}"


def _sheet(sheet: ScholarSheet, scholar: Scholar) -> Iterator[str]:
    stats = sheet.stats
    yield escape_markdown(join_nonempty(sheet.class_key.capitalize(), sheet.concept.text))
    background = join_nonempty(sheet.background.text, sheet.background_feature.text, by=": ")
    yield escape_markdown(background)
    yield bullet_list(
        "Tracks",
        (
            f"Stress {stats.stress} of {stats.max_stress} · Rest {stats.rest}",
            f"Competence {stats.competence} · Serendipity {stats.serendipity} · XP {stats.xp}",
            f"Blood Stain {stats.blood_stain} · Blood Marks {stats.blood_marks}",
            f"Ink Stain {stats.ink_stain} · Upgrades {stats.upgrades}",
            f"Roaches {stats.roaches} · Token {stats.token} · {sheet.load.label} Load",
            *(status.name for status in stats.statuses),
        ),
    )
    yield bullet_list("Skills", (f"{each.name.text} d{each.die}" for each in sheet.skills))
    for label, traits in (("Flaws", sheet.flaws), ("Items", sheet.items)):
        yield _list(label, ((each.name.text, each.as_weapon, each.note.text) for each in traits))
    talents = ((e.name, e.family, f"d{e.die}" if e.die else "", e.note.text) for e in sheet.talents)
    yield _list("Talents", talents)
    taken = scholar.talents_of(Talent.Kind.PIGMENTATION)
    yield _list("Pigmentations", ((e.name, describe_power(e.power), e.note) for e in taken))
    yield _list("Spells", ((e.name.text, e.elements, e.text.text) for e in sheet.spells))
    debts = ((f"{'Owes' if e.owes else 'Is owed by'} {e.other}", e.cause.text) for e in sheet.debts)
    yield _list("Debts", debts)
    if sheet.notes:
        yield blockquote("Notes", sheet.notes.text)


def _list(label: str, lines: Iterable[tuple[str, ...]]) -> str:
    return bullet_list(label, (join_nonempty(*parts) for parts in lines))


def _inquiries(seat: Seat, snapshot: TableSnapshot) -> Iterator[str]:
    rows = SlotSecret.objects.filter(table=snapshot.table, removed=False).select_related("slot")
    sealed = {each.slot.uid: _sealed_text(each) for each in rows} if seat.is_dean else {}
    for inquiry in inquiries_at(snapshot.table):
        if inquiry.hidden and not seat.is_dean:
            continue
        board = board_of(inquiry, snapshot.table)
        stage = "closed" if board.closed else "open"
        if inquiry.hidden:
            stage = "in prep"
        yield f"### {escape_markdown(board.title)}"
        owner = board.owner.name if board.owner else ""
        yield escape_markdown(join_nonempty(board.kind.capitalize(), stage, owner))
        for slot in board.slots:
            words = join_nonempty(
                slot.text or ("Not yet found" if slot.fill == SlotStatus.EMPTY else "Not yet told"),
                "unverified" if slot.fill == SlotStatus.UNVERIFIED else "",
                f"found by {slot.finder}" if slot.finder else "",
            )
            yield f"**{slot.numeral}. {slot.label}:** {escape_markdown(words)}"
            yield blockquote("Under seal", sealed.get(slot.uid, ""))


def _sealed_text(secret: SlotSecret) -> str:
    return join_nonempty(
        secret.answer,
        f"False lead: {secret.false_lead}" if secret.false_lead else "",
        "" if secret.truth is None else f"What they were told is {str(secret.truth).lower()}.",
        secret.notes,
        by="\n",
    )

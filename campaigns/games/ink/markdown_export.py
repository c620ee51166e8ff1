"""The Scholars and the inquiries, for the Markdown export."""

from collections.abc import Iterator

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
        seen = public_scholar(seat, scholar)
        yield f"### {join_nonempty(escape_markdown(seen.name), scholar.fate)}"
        if sheet := sheet_of(snapshot, seat, scholar):
            yield from _sheet(sheet, scholar)
        elif not scholar.fate:
            yield f"Stress {seen.stress} of {seen.max_stress}"


def _sheet(sheet: ScholarSheet, scholar: Scholar) -> Iterator[str]:
    now = sheet.stats
    yield escape_markdown(join_nonempty(sheet.class_key.capitalize(), sheet.concept.text))
    yield escape_markdown(
        join_nonempty(sheet.background.text, sheet.background_feature.text, by=": ")
    )
    yield bullet_list(
        "Tracks",
        (
            f"Stress {now.stress} of {now.max_stress} · Rest {now.rest}",
            f"Competence {now.competence} · Serendipity {now.serendipity} · XP {now.xp}",
            f"Blood Stain {now.blood_stain} · Blood Marks {now.blood_marks}",
            f"Ink Stain {now.ink_stain} · Upgrades {now.upgrades}",
            f"Roaches {now.roaches} · Token {now.token} · {sheet.load} Load",
            *(state.name for state in now.states),
        ),
    )
    yield bullet_list("Skills", (f"{each.name.text} d{each.die}" for each in sheet.skills))
    for label, lines in (("Flaws", sheet.flaws), ("Items", sheet.items)):
        yield bullet_list(
            label, (join_nonempty(e.name.text, e.as_weapon, e.note.text) for e in lines)
        )
    yield bullet_list(
        "Talents",
        (
            join_nonempty(e.name, e.family, f"d{e.die}" if e.die else "", e.note.text)
            for e in sheet.talents
        ),
    )
    stains = (each for each in scholar.talents if each.kind == Talent.Kind.PIGMENTATION)
    yield bullet_list(
        "Pigmentations", (join_nonempty(e.name, describe_power(e.power), e.note) for e in stains)
    )
    yield bullet_list(
        "Spells", (join_nonempty(e.name.text, e.elements, e.text.text) for e in sheet.spells)
    )
    yield bullet_list(
        "Debts",
        (
            join_nonempty(f"{'Owes' if each.owes else 'Is owed by'} {each.other}", each.cause.text)
            for each in sheet.debts
        ),
    )
    if sheet.notes:
        yield blockquote("Notes", sheet.notes.text)


def _inquiries(seat: Seat, snapshot: TableSnapshot) -> Iterator[str]:
    rows = SlotSecret.objects.filter(table=snapshot.table, removed=False).select_related("slot")
    sealed = {each.slot.uid: _sealed_text(each) for each in rows} if seat.is_dean else {}
    for inquiry in (
        each for each in inquiries_at(snapshot.table) if seat.is_dean or not each.hidden
    ):
        board = board_of(inquiry, snapshot.table)
        stage = "closed" if board.closed else "open"
        if inquiry.hidden:
            stage = "in prep"
        yield f"### {escape_markdown(board.title)}"
        yield escape_markdown(
            join_nonempty(board.kind.capitalize(), stage, board.owner.name if board.owner else "")
        )
        for slot in board.slots:
            words = join_nonempty(
                slot.text or ("Not yet found" if slot.fill == SlotStatus.EMPTY else "Not yet told"),
                "unverified" if slot.fill == SlotStatus.UNVERIFIED else "",
                f"found by {slot.finder}" if slot.finder else "",
            )
            yield f"**{slot.numeral}. {slot.label}:** {escape_markdown(words)}"
            yield blockquote("Under seal", sealed.get(slot.uid, ""))


def _sealed_text(sealed: SlotSecret) -> str:
    return join_nonempty(
        sealed.answer,
        f"False lead: {sealed.false_lead}" if sealed.false_lead else "",
        "" if sealed.truth is None else f"What they were told is {str(sealed.truth).lower()}.",
        sealed.notes,
        by="\n",
    )

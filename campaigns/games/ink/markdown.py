"""The Scholars and the inquiries, for the Markdown export."""

from collections.abc import Iterator

from campaigns.board import board_of
from campaigns.chronicle.blocks import aside, joined, listed, section
from campaigns.chronicle.markup import plain
from campaigns.live.scene import Scene
from campaigns.models import Sealed
from rules.engine.inquiries import Fill
from rules.models import Seat
from sheets.models import Scholar, Talent
from sheets.powers import terms_of
from sheets.sheet import Sheet, companion


def sections(seat: Seat, scene: Scene) -> list[str]:
    return [
        *section("## The Scholars", _scholars(seat, scene)),
        *section("## Inquiries", _inquiries(seat, scene)),
    ]


def _scholars(seat: Seat, scene: Scene) -> Iterator[str]:
    gone = Scholar.objects.filter(table=scene.table, removed=False).exclude(fate="")
    for scholar in (*scene.party, *gone):
        seen = companion(seat, scholar)
        yield f"### {joined(plain(seen.name), scholar.fate)}"
        if sheet := scene.sheet(seat, scholar):
            yield from _sheet(sheet, scholar)
        elif not scholar.fate:
            yield f"Stress {seen.stress} of {seen.max_stress}"


def _sheet(sheet: Sheet, scholar: Scholar) -> Iterator[str]:
    now = sheet.standing
    yield plain(joined(sheet.class_key.capitalize(), sheet.concept.text))
    yield plain(joined(sheet.background.text, sheet.background_feature.text, by=": "))
    yield listed(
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
    yield listed("Skills", (f"{each.name.text} d{each.die}" for each in sheet.skills))
    for label, lines in (("Flaws", sheet.flaws), ("Items", sheet.items)):
        yield listed(label, (joined(e.name.text, e.as_weapon, e.note.text) for e in lines))
    yield listed(
        "Talents",
        (
            joined(e.name, e.family, f"d{e.die}" if e.die else "", e.note.text)
            for e in sheet.talents
        ),
    )
    stains = (each for each in scholar.talents if each.kind == Talent.Kind.PIGMENTATION)
    yield listed("Pigmentations", (joined(e.name, terms_of(e.power), e.note) for e in stains))
    yield listed("Spells", (joined(e.name.text, e.elements, e.text.text) for e in sheet.spells))
    yield listed(
        "Debts",
        (
            joined(f"{'Owes' if each.owes else 'Is owed by'} {each.other}", each.cause.text)
            for each in sheet.debts
        ),
    )
    if sheet.notes:
        yield aside("Notes", sheet.notes.text)


def _inquiries(seat: Seat, scene: Scene) -> Iterator[str]:
    rows = Sealed.objects.filter(table=scene.table, removed=False).select_related("slot")
    sealed = {each.slot.uid: _sealed_text(each) for each in rows} if seat.is_dean else {}
    for inquiry in (each for each in scene.inquiries if seat.is_dean or not each.hidden):
        board = board_of(inquiry, scene.table)
        stage = "closed" if board.closed else "open"
        if inquiry.hidden:
            stage = "in prep"
        yield f"### {plain(board.title)}"
        yield plain(joined(board.kind.capitalize(), stage, board.owner.name if board.owner else ""))
        for slot in board.slots:
            words = joined(
                slot.text or ("Not yet found" if slot.fill == Fill.EMPTY else "Not yet told"),
                "unverified" if slot.fill == Fill.UNVERIFIED else "",
                f"found by {slot.finder}" if slot.finder else "",
            )
            yield f"**{slot.numeral}. {slot.label}:** {plain(words)}"
            yield aside("Under seal", sealed.get(slot.uid, ""))


def _sealed_text(sealed: Sealed) -> str:
    return joined(
        sealed.answer,
        f"False lead: {sealed.false_lead}" if sealed.false_lead else "",
        "" if sealed.truth is None else f"What they were told is {str(sealed.truth).lower()}.",
        sealed.notes,
        by="\n",
    )

"""A campaign as one Markdown file, holding what one Seat may see."""

from collections.abc import Iterable, Iterator
from itertools import chain

from campaigns.board import board_of
from campaigns.chronicle.markup import plain
from campaigns.chronicle.pages import pages_for
from campaigns.live.scene import Scene
from campaigns.models import Page, Sealed, SealedHalf
from rules.cards import CardView, Note, card_for
from rules.engine.inquiries import Fill
from rules.log import visible_cards
from rules.models import Card, Seat
from sheets.cards import Tested
from sheets.models import Scholar
from sheets.sheet import Sheet, companion

CARDS_AT_ONCE = 500
SHELVES = {
    Page.Kind.PREMISE: "The premise",
    Page.Kind.RECAP: "Recaps",
    Page.Kind.PERSON: "People",
    Page.Kind.PLACE: "Places",
    Page.Kind.CLUE: "Clues",
    Page.Kind.HANDOUT: "Handouts",
    Page.Kind.NOTE: "Notes",
}


def markdown_for(seat: Seat) -> Iterator[str]:
    """Only the log is read as it is sent. The rest is read now, while a failure can be answered."""
    scene = Scene(seat.table_id)
    warning = " It holds what is under seal, and is not for the players." * seat.is_dean
    blocks = [
        f"# {plain(scene.table.campaign.name)}",
        f"A campaign of Blood & Ink. This copy was made for {plain(seat.name)}.{warning}",
        *_section("## The Scholars", _scholars(seat, scene)),
        *_section("## The Chronicle", _chronicle(seat)),
        *_section("## Inquiries", _inquiries(seat, scene)),
        "## The log",
    ]
    return chain(["\n\n".join(filter(None, blocks)) + "\n"], _log(seat))


def _paragraphs(text: str) -> str:
    return "\n\n".join(filter(None, map(plain, text.splitlines())))


def _aside(label: str, text: str) -> str:
    lines = f"**{label}**\n\n{_paragraphs(text)}".splitlines()
    return "\n".join(f"> {line}".rstrip() for line in lines) if text.strip() else ""


def _joined(*parts: str, by: str = " · ") -> str:
    return by.join(filter(None, parts))


def _listed(label: str, lines: Iterable[str]) -> str:
    items = "\n".join(f"- {plain(line)}" for line in lines)
    return items and f"**{label}**\n\n{items}"


def _section(heading: str, blocks: Iterable[str]) -> list[str]:
    found = list(blocks)
    return [heading, *found] if found else []


def _scholars(seat: Seat, scene: Scene) -> Iterator[str]:
    gone = Scholar.objects.filter(table=scene.table, removed=False).exclude(fate="")
    for scholar in (*scene.party, *gone):
        seen = companion(seat, scholar)
        yield f"### {_joined(plain(seen.name), scholar.fate)}"
        if sheet := scene.sheet(seat, scholar):
            yield from _sheet(sheet)
        elif not scholar.fate:
            yield f"Stress {seen.stress} of {seen.max_stress}"


def _sheet(sheet: Sheet) -> Iterator[str]:
    now = sheet.standing
    yield plain(_joined(sheet.class_key.capitalize(), sheet.concept.text))
    yield plain(_joined(sheet.background.text, sheet.background_feature.text, by=": "))
    yield _listed(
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
    yield _listed("Skills", (f"{each.name.text} d{each.die}" for each in sheet.skills))
    for label, lines in (("Flaws", sheet.flaws), ("Items", sheet.items)):
        yield _listed(label, (_joined(e.name.text, e.family, e.note.text) for e in lines))
    yield _listed(
        "Talents",
        (_joined(e.name, e.family, f"d{e.die}" * bool(e.die), e.note.text) for e in sheet.talents),
    )
    yield _listed("Spells", (_joined(e.name.text, e.elements, e.text.text) for e in sheet.spells))
    yield _listed(
        "Debts",
        (
            _joined(f"{'Owes' if each.owes else 'Is owed by'} {each.other}", each.cause.text)
            for each in sheet.debts
        ),
    )
    if sheet.notes:
        yield _aside("Notes", sheet.notes.text)


def _chronicle(seat: Seat) -> Iterator[str]:
    halves = SealedHalf.objects.filter(table=seat.table_id, removed=False)
    sealed = dict(halves.values_list("page", "text")) if seat.is_dean else {}
    pages = pages_for(seat, peek=True)
    for kind in Page.Kind:
        shelf = [page for page in pages if page.kind == kind]
        if shelf:
            yield f"### {SHELVES.get(kind, kind.label)}"
        for page in shelf:
            reach = "private" if page.private else "not shown to everyone" * page.hidden
            yield f"#### {_joined(plain(page.title), reach)}"
            yield _paragraphs(page.text)
            yield _aside("Under seal", sealed.get(page.pk, ""))


def _inquiries(seat: Seat, scene: Scene) -> Iterator[str]:
    rows = Sealed.objects.filter(table=scene.table, removed=False).select_related("slot")
    sealed = {each.slot.uid: _under_seal(each) for each in rows} if seat.is_dean else {}
    for inquiry in (each for each in scene.inquiries if seat.is_dean or not each.hidden):
        board = board_of(inquiry, scene.table)
        stage = "in prep" if inquiry.hidden else "closed" if board.closed else "open"
        yield f"### {plain(board.title)}"
        yield plain(
            _joined(board.kind.capitalize(), stage, board.owner.name if board.owner else "")
        )
        for slot in board.slots:
            words = _joined(
                slot.text or ("Not yet found" if slot.fill == Fill.EMPTY else "Not yet told"),
                "unverified" * (slot.fill == Fill.UNVERIFIED),
                slot.finder and f"found by {slot.finder}",
            )
            yield f"**{slot.numeral}. {slot.label}:** {plain(words)}"
            yield _aside("Under seal", sealed.get(slot.uid, ""))


def _under_seal(sealed: Sealed) -> str:
    return _joined(
        sealed.answer,
        sealed.false_lead and f"False lead: {sealed.false_lead}",
        "" if sealed.truth is None else f"What they were told is {str(sealed.truth).lower()}.",
        sealed.notes,
        by="\n",
    )


def _log(seat: Seat) -> Iterator[str]:
    """In batches, so that a slow download holds neither a cursor nor the whole log."""
    standing = visible_cards(seat).filter(removed=False)
    order = list(standing.order_by("session", "position").values_list("pk", flat=True))
    session = None
    for start in range(0, len(order), CARDS_AT_ONCE):
        batch = Card.objects.filter(pk__in=order[start : start + CARDS_AT_ONCE], removed=False)
        lines = []
        for card in batch.order_by("session", "position"):
            if view := card_for(seat, card, peek=True):
                if card.session != session:
                    session = card.session
                    title = f"Session {session}" if session else "Before session 1"
                    lines.append(f"\n### {title}\n")
                lines.append(_line(view))
        yield "".join(f"{line}\n" for line in lines)


def _line(card: CardView) -> str:
    state = card.state
    parts = (state.summary, state.gist) if isinstance(state, Tested) else (state.headline,)
    for_dean = state.for_dean if isinstance(state, Note) else ()
    words = _joined(*parts, *for_dean, card.words and f"“{card.words}”")
    return f"- {'*Sealed:* ' * card.sealed}{plain(words)}"

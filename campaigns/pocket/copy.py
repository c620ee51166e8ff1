"""Draws a Seat's copy: one HTML file that runs no script and asks for nothing."""

from dataclasses import dataclass, replace

from django.utils import timezone
from django.utils.safestring import SafeString

from campaigns.chronicle.finding.lists import KIND_TITLES
from campaigns.chronicle.forms import PRIVATE
from campaigns.chronicle.markdown.rendering import plain_text
from campaigns.context_processors import table_context
from campaigns.games.interface import game_of
from campaigns.live.snapshot import TableSnapshot, render_consistently
from campaigns.models import Campaign, Page
from campaigns.pocket import assets
from campaigns.pocket.pages import Pages
from campaigns.pocket.pictures import FACE_SIZE, PictureBudget
from campaigns.printing.book.edition import reader_for
from campaigns.reference import rulebook
from campaigns.story.faces.display import Face, character_face
from rules.models import Seat
from rules.templatetags.fragments import render
from sheets.models.people import Portrait

MAX_SHEETS, MAX_CLUES, MAX_BONDS = 12, 500, 500
WORLD_KINDS = (Page.Kind.PERSON, Page.Kind.BEAST, Page.Kind.PLACE, Page.Kind.HANDOUT)


@dataclass(frozen=True)
class OwnSheet:
    face: Face
    # The uid of their Portrait, if they have one.
    portrait: str
    about: str
    sheet: object


def draw_copy(seat: Seat) -> str:
    """A Dean's holds what the whole table knows, so that it can be passed around."""
    table, game = seat.table, game_of(seat.table)
    reader = reader_for(seat, with_secrets=False) if seat.is_dean else seat
    pictures = PictureBudget(table.pk)
    sheets = []
    for own in render_consistently(table.pk, lambda snapshot: _own_sheets(snapshot, seat)):
        picture = pictures.address(own.portrait, FACE_SIZE, Portrait)
        sheets.append(replace(own, face=replace(own.face, picture=picture)))
    pages = Pages(reader, pictures)
    groups, clues, bonds = pages.groups, game.clues(table), game.bonds(table)
    recaps = [each for each in groups[Page.Kind.RECAP] if each.words or each.is_text_left_out]
    context = table_context(table) | {
        "owner": "" if seat.is_dean else seat.name,
        "session": table.session,
        "saved": timezone.now(),
    }
    body = render(
        "campaigns/pocket/copy.html#body",
        **context,
        opens=False,
        in_one_file=True,
        sheets=sheets,
        sheet_template=f"campaigns/games/{table.game}/pocket_sheet.html",
        face_parts=assets.face_parts(),
        recaps=recaps,
        unwritten_recaps=[each for each in groups[Page.Kind.RECAP] if each not in recaps],
        premise=groups[Page.Kind.PREMISE],
        shelves=[(kind, KIND_TITLES[kind], groups[kind]) for kind in WORLD_KINDS if groups[kind]],
        clue_pages=groups[Page.Kind.CLUE],
        clues=[replace(each, text=plain_text(each.text)) for each in clues[:MAX_CLUES]],
        older_clues=len(clues[MAX_CLUES:]),
        bonds=bonds[:MAX_BONDS],
        more_bonds=len(bonds[MAX_BONDS:]),
        private_notes=groups[PRIVATE],
        shared_notes=groups[Page.Kind.NOTE],
        rulings=groups[Page.Kind.RULINGS],
        house_rules=game.house_rules(table),
        rules=rulebook.search("", table),
        pages=pages,
        pictures_left_out=pictures.left_out,
    )
    return render(
        "campaigns/pocket/copy.html",
        **context,
        body=SafeString(body),
        styles=assets.styles_for(body),
        icon=assets.drawing_address(table.terms.icon),
    )


def _own_sheets(snapshot: TableSnapshot, seat: Seat) -> list[OwnSheet]:
    """Someone who is making a Scholar alone is the Dean of that campaign."""
    if seat.is_dean and seat.table.campaign.kind != Campaign.Kind.PRIVATE:
        return []
    game = game_of(seat.table)
    held = [each for each in game.characters_in_play(snapshot.table) if each.is_held_by(seat)]
    held.sort(key=lambda each: each.player_id != seat.pk)
    return [
        OwnSheet(character_face(seat.table, False, each), each.portrait, each.about, sheet)
        for each in held[:MAX_SHEETS]
        if (sheet := game.sheet(snapshot, seat, each))
    ]

"""Blood & Ink, as the shared table needs it."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet

from campaigns.actions import inquiries
from campaigns.charts import tracks_of
from campaigns.chronicle.facts import Bond, Clue, LooseEnd
from campaigns.files.characters import Luggage
from campaigns.files.records.ink import IN_CHARACTER
from campaigns.games import Character, Game
from campaigns.games.ink import chronicle, demo, markdown, regions, travel
from campaigns.live.page import Page
from campaigns.live.scene import Scene
from campaigns.models import Inquiry, SessionEnd
from rules import packs
from rules.cards import CardView
from rules.engine.switches import HOUSE_RULES, changed_rules
from rules.engine.tracks import Standing
from rules.engine.working import Band
from rules.models import Card, Row, Seat, Table
from rules.packs.chapters import Chapter, ink_chapters
from rules.packs.schema import Pack
from rules.recording import Recording
from rules.terms import INK
from sheets.actions import clocks, editing
from sheets.bestiary import staged
from sheets.cards import storytellers
from sheets.models import Scholar
from sheets.offers import Situation, offers_on
from sheets.party import Party, debts_at
from sheets.sheet import Sheet


class BloodAndInk(Game, key=INK.key):
    pages = regions.PAGES
    play_route = "campaigns:play"
    memorial_route = "campaigns:memorial"
    card_kinds = {"test": "Tests", "harm": "Harm dealt", "guess": "Guesses", "clue": "Answers"}
    results = tuple(Band)
    character_records = IN_CHARACTER

    def starter_pack(self) -> Pack:
        return packs.starter()

    def chapters(self, table: Table) -> list[Chapter]:
        return ink_chapters(packs.pack_of(table, with_hidden=True))

    def build_demo(self) -> Seat:
        return demo.build_demo()

    def company(self, table: Table) -> Party:
        return Party(table)

    def characters(self, tables: QuerySet[Table]) -> Iterable[Scholar]:
        return Scholar.objects.filter(table__in=tables, removed=False).order_by("fate", "pk")

    def sheet(self, scene: Scene, seat: Seat, character: Character) -> Sheet | None:
        assert isinstance(character, Scholar)
        return scene.sheet(seat, character)

    def for_print(self, table: Table) -> dict[str, Any]:
        return {
            "newcomer": Standing("", ""),
            "classes": [each.key for each in packs.pack_of(table).open_classes],
            "house_rules": changed_rules(table.switches),
        }

    def offers(self, scene: Scene, seat: Seat, card: Card, view: CardView) -> object:
        situation = Situation(seat, scene.party, scene.waiting, card, scene.is_current)
        return offers_on(view.state, view, situation)

    def storytellers(self, card: Card) -> set[str]:
        return storytellers(card)

    def writable(self, entry: Recording, uid: str, field: str) -> Row:
        return inquiries.writable(entry, uid) or editing.writable(entry, uid, field)

    def after_opening(self, entry: Recording) -> Card:
        return clocks.after_opening(entry)

    def after_closing(self, entry: Recording, award: int) -> None:
        tracks = {scholar.uid: tracks_of(scholar) for scholar in Party(entry.table)}
        clocks.after_closing(entry, award)
        entry.create(SessionEnd(number=entry.table.session, tracks=tracks))

    def new_scene(self, seat: Seat, name: str) -> Card:
        return clocks.new_scene(seat, name)

    def clues(self, table: Table) -> list[Clue]:
        return chronicle.clues_at(table)

    def bonds(self, table: Table) -> list[Bond]:
        return list(map(chronicle.bond_of, debts_at(table)))

    def loose_ends(self, table: Table) -> list[LooseEnd]:
        return chronicle.loose_ends(table)

    def facts(self, table: Table) -> Iterable[str]:
        return chronicle.facts(table)

    def markdown(self, seat: Seat, scene: Scene) -> Iterable[str]:
        return markdown.sections(seat, scene)

    def touched(self, scene: Scene, seat: Seat, since: int, *, is_news: bool) -> set[str]:
        changed = scene.since(since).inquiries.items()
        touched = {uid for uid, hidden in changed if seat.is_dean or not hidden}
        if (is_news or touched) and (moved := [f for f in scene.party.foes if f.revision > since]):
            touched |= {"foes", *(foe.uid for foe in moved)}
        return touched

    def unchanged(self, scene: Scene, page: Page, since: int) -> set[str]:
        # Hidden ones count here, since an undo may have just hidden one that was on show.
        same = set() if scene.since(since).inquiries else {"inquiries"}
        return same if scene.since(since).any_scholar else same | {"companions", "tokens"}

    def house_rules(self, table: Table) -> list[tuple[str, str]]:
        chosen = asdict(table.switches)
        return [(rule.question, rule.answers[chosen[key]]) for key, rule in HOUSE_RULES.items()]

    def under_seal(self, table: Table) -> Iterable[tuple[str, str, str]]:
        return chronicle.under_seal(table)

    def prep(self, table: Table) -> dict[str, Any]:
        prepared = Inquiry.objects.filter(table=table, removed=False, hidden=True)
        return {"staged": staged(table), "inquiries": prepared.values("uid", "title")}

    def luggage(self, seat: Seat, uid: str) -> Luggage:
        return travel.luggage_of(seat, uid)

    def declare(self, luggage: Luggage) -> list[str]:
        return travel.declare(luggage)

    def admit(self, entry: Recording, luggage: Luggage, player: Seat | None) -> None:
        travel.admit(entry, luggage, player)

"""Blood & Salt, as the shared table needs it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from campaigns.chronicle.blocks import section
from campaigns.chronicle.facts import Bond, Clue, LooseEnd
from campaigns.files.characters import Luggage
from campaigns.files.records.salt import IN_CHARACTER
from campaigns.games import Character, Game
from campaigns.games.salt import chronicle, demo, regions, travel
from campaigns.live.scene import Scene
from rules import packs
from rules.cards import CardView
from rules.engine.salt import NUMBERS, QUESTIONS, Outcome
from rules.models import Card, Row, Seat, Table
from rules.packs.chapters import Chapter, salt_chapters
from rules.packs.salt import SaltPack
from rules.recording import Recording
from rules.terms import SALT
from sheets.models import Sailor
from sheets.salt import writers
from sheets.salt.actions import clocks
from sheets.salt.cards import Bargain, Called, Rolled
from sheets.salt.crew import Crew
from sheets.salt.offers import offers_on
from sheets.salt.sheet import Sheet, sheet_for


class BloodAndSalt(Game, key=SALT.key):
    pages = regions.PAGES
    play_route = "campaigns:sail"
    memorial_route = "campaigns:remember"
    card_kinds = {Rolled.kind: "Rolls", Called.kind: "Rolls asked for", Bargain.kind: "Costs"}
    results = tuple(Outcome)
    character_records = IN_CHARACTER

    def starter_pack(self) -> SaltPack:
        return packs.salt_starter()

    def chapters(self, table: Table) -> list[Chapter]:
        return salt_chapters(packs.salt_pack_of(table))

    def build_demo(self) -> Seat:
        return demo.build_demo()

    def company(self, table: Table) -> Crew:
        return Crew(table)

    def characters(self, tables: QuerySet[Table]) -> Iterable[Sailor]:
        return Sailor.objects.filter(table__in=tables, removed=False).order_by("fate", "pk")

    def sheet(self, scene: Scene, seat: Seat, character: Character) -> Sheet:
        assert isinstance(character, Sailor)
        return sheet_for(seat, scene.crew, character)

    def for_print(self, table: Table) -> dict[str, Any]:
        pack = packs.salt_pack_of(table)
        content = {"lists": pack.lists, "unofficial": not pack.official}
        return content | {"numbers": NUMBERS, "questions": QUESTIONS}

    def offers(self, scene: Scene, seat: Seat, card: Card, view: CardView) -> object:
        return offers_on(seat, scene.crew, scene.waiting, card, view)

    def storytellers(self, card: Card) -> set[str]:
        return writers.storytellers(card)

    def writable(self, entry: Recording, uid: str, field: str) -> Row:
        return writers.writable(entry, uid)

    def after_opening(self, entry: Recording) -> Card:
        return clocks.after_opening(entry)

    def after_closing(self, entry: Recording, award: int) -> None:
        clocks.after_closing(entry)

    def new_scene(self, seat: Seat, name: str) -> Card:
        return clocks.new_scene(seat, name)

    def clues(self, table: Table) -> list[Clue]:
        return chronicle.truths(table)

    def bonds(self, table: Table) -> list[Bond]:
        return list(map(chronicle.bond_of, Crew(table).ties))

    def loose_ends(self, table: Table) -> list[LooseEnd]:
        return list(chronicle.loose_ends(table))

    def facts(self, table: Table) -> Iterable[str]:
        return chronicle.facts(table)

    def markdown(self, seat: Seat, scene: Scene) -> Iterable[str]:
        return section("## The crew", chronicle.sheets(seat, scene.crew))

    def luggage(self, seat: Seat, uid: str) -> Luggage:
        return travel.luggage_of(seat, uid)

    def declare(self, luggage: Luggage) -> list[str]:
        return travel.declare(luggage)

    def admit(self, entry: Recording, luggage: Luggage, player: Seat | None) -> None:
        travel.admit(entry, luggage, player)

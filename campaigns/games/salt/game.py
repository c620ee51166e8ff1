"""Blood & Salt's side of the `Game` interface."""

from typing import Any

from django.urls import path, reverse

from campaigns.games.interface import BasicRoll, FollowUp, Game, Profile
from campaigns.games.salt import character_files, chronicle_facts, demo, regions
from campaigns.games.salt.chat_text import chat_text
from campaigns.games.salt.plan_items import PLAN_ITEMS
from campaigns.games.salt.records import CAMPAIGN_RECORDS, CHARACTER_RECORDS
from campaigns.live.snapshot import TableSnapshot
from campaigns.table.views import player_page
from rules.engine.salt import NUMBERS, QUESTIONS, SaltOutcome
from rules.log.cards import CardView
from rules.models import Seat, Table
from rules.packs.salt import loading
from sheets.models.salt import Sailor
from sheets.salt import timekeeping, write_access
from sheets.salt.cards import SaltCallCard, SaltCostCard, SaltRollCard
from sheets.salt.crew import Crew
from sheets.salt.rolling import urls as rolling_urls
from sheets.salt.sailors import urls as sailor_urls
from sheets.salt.sailors.display import sheet_for


def _print_context(table: Table) -> dict[str, Any]:
    pack = loading.salt_pack_of(table)
    content = {"lists": pack.lists, "unofficial": not pack.official}
    return content | {"numbers": NUMBERS, "questions": QUESTIONS}


def _profile(seat: Seat, sailor: Sailor) -> Profile:
    """Everyone may read a sailor's sheet. The notes on it are never in the book."""
    facts = tuple(
        (pick.title, f"{pick.text}. {pick.question} {pick.answer}" if pick.answer else pick.text)
        for pick in sailor.picks.all()
        if pick.text
    )
    about = f"Number {sailor.number}" if sailor.number else ""
    return Profile(sailor.get_fate_display().capitalize(), about=about, facts=facts)


def _follow_ups(snapshot: TableSnapshot, card: CardView) -> list[FollowUp]:
    address = reverse("campaigns:name_cost", args=[card.table])
    return [FollowUp("scale", "Name a cost", f"{address}?who={card.subject}")]


GAME = Game(
    urls=[
        *rolling_urls.urlpatterns,
        *sailor_urls.urlpatterns,
        path("crew/<uid:scholar>/", player_page, name="sail"),
    ],
    play_route="campaigns:sail",
    memorial_route="campaigns:remember",
    build_demo=demo.build_demo,
    basic_roll=BasicRoll("roll", SaltRollCard.kind, "call_for_roll"),
    character_model=Sailor,
    characters_in_play=Crew,
    sheet=lambda snapshot, seat, sailor: sheet_for(seat, snapshot.load(Crew), sailor),
    print_context=_print_context,
    profile=_profile,
    writable_row=lambda action, uid, field: write_access.writable_row(action, uid),
    pages=regions.PAGES,
    card_kinds={
        SaltRollCard.kind: "Rolls",
        SaltCallCard.kind: "Rolls asked for",
        SaltCostCard.kind: "Costs",
    },
    results=tuple(SaltOutcome),
    card_buttons=regions.card_buttons,
    chat_text=chat_text,
    who_may_write_on=write_access.storytellers,
    on_session_start=timekeeping.on_session_start,
    on_session_end=lambda action, xp: timekeeping.on_session_end(action),
    renew_scene=timekeeping.renew_scene,
    plan_items=PLAN_ITEMS,
    follow_ups=_follow_ups,
    clues=chronicle_facts.clues_at,
    bonds=chronicle_facts.bonds_at,
    fact_models=chronicle_facts.FACT_MODELS,
    loose_ends=lambda table: list(chronicle_facts.loose_ends(table)),
    recap_facts=chronicle_facts.recap_facts,
    markdown=chronicle_facts.markdown_sections,
    campaign_records=CAMPAIGN_RECORDS,
    character_records=CHARACTER_RECORDS,
    export_character=character_files.export_character,
    check_and_describe=character_files.check_and_describe,
    import_character=character_files.import_character,
)

"""Blood & Ink's side of the `Game` interface."""

from typing import Any

from django.urls import path

from campaigns.games.ink import (
    character_files,
    chronicle_facts,
    demo,
    flashbacks,
    markdown_export,
    regions,
)
from campaigns.games.ink.charts.track_charts import tracks_of
from campaigns.games.ink.charts.views import charts
from campaigns.games.ink.chat_text import chat_text
from campaigns.games.ink.follow_ups import follow_ups
from campaigns.games.ink.plan_items import PLAN_ITEMS
from campaigns.games.ink.records import CAMPAIGN_RECORDS, CHARACTER_RECORDS
from campaigns.games.ink.solo import new_solo_scholar
from campaigns.games.ink.spoilers import has_prepared_mystery, spoiler_in, spoilers_at
from campaigns.games.ink.turns import current_turn, passes_turn
from campaigns.games.interface import BasicRoll, Game, Profile, Switch
from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import urls as inquiry_urls
from campaigns.inquiries.cards import ClueCard, GuessCard
from campaigns.lesson import regions as lesson_regions
from campaigns.lesson import urls as lesson_urls
from campaigns.models import SessionEnd
from campaigns.models.inquiries import Inquiry
from campaigns.table.views import player_page
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.house_rules import HOUSE_RULES, Switches, changed_rules
from rules.engine.ink.rolls.breakdown import Band
from rules.log.recording import Recording
from rules.models import Row, Seat, Table
from rules.packs.ink import loading
from rules.packs.ink.hiding import without_hidden_nodes
from rules.packs.ink.schema import Pigmentation
from sheets.ink import urls as ink_urls
from sheets.ink.amending.card_updates import apply_revealed_roll
from sheets.ink.fights import pausing
from sheets.ink.fights.bestiary import bestiary_entries, staged_encounters
from sheets.ink.fights.display import stat_line_of
from sheets.ink.log.cards import RollCard, who_may_write_on
from sheets.ink.party import Party
from sheets.ink.pigmentations.power_text import describe_power
from sheets.ink.pigmentations.tree import PigmentationTree, untaken_tree
from sheets.ink.requests.views import ask_choices
from sheets.ink.sheet import actions as sheet
from sheets.ink.table import switches_at
from sheets.ink.timekeeping import actions as timekeeping
from sheets.models import Scholar, Talent

FATES: dict[str, str] = {Scholar.Fate.DEAD: "Died", Scholar.Fate.RETIRED: "Retired"}


def _pack_tree(entries: list[dict[str, Any]]) -> PigmentationTree:
    return untaken_tree(without_hidden_nodes(map(Pigmentation.model_validate, entries)))


def _print_context(table: Table) -> dict[str, Any]:
    return {
        "newcomer": CharacterStats("", ""),
        "classes": [each.key for each in loading.pack_of(table).open_classes],
        "house_rules": changed_rules(switches_at(table)),
    }


def _profile(seat: Seat, scholar: Scholar) -> Profile:
    """A sheet is for its player and the Dean. The notes on it are never in the book."""
    fate = FATES.get(scholar.fate, "")
    if not scholar.is_playable_by(seat):
        return Profile(fate)
    lists = {
        "Skills": [each.name for each in scholar.skills],
        "Flaws": [each.name for each in scholar.flaws],
        "Spells": [each.name for each in scholar.spells],
        "Pigmentations": [each.name for each in scholar.talents_of(Talent.Kind.PIGMENTATION)],
        "Blood Marks": [str(scholar.blood_marks)] if scholar.blood_marks else [],
    }
    facts = tuple((label, ", ".join(names)) for label, names in lists.items() if names)
    return Profile(fate, scholar.concept, scholar.about, facts)


def _writable_row(action: Recording, uid: str, field: str) -> Row:
    return inquiries.writable_row(action, uid) or sheet.writable_row(action, uid, field)


def _on_session_end(action: Recording, xp: int) -> None:
    tracks = {scholar.uid: tracks_of(scholar) for scholar in Party(action.table)}
    timekeeping.on_session_end(action, xp)
    action.create(SessionEnd(number=action.table.session, tracks=tracks))


def _is_public_inquiry(table: Table, uid: str) -> bool:
    return Inquiry.objects.filter(table=table, uid=uid, removed=False, hidden=False).exists()


def _prep_context(table: Table) -> dict[str, Any]:
    prepared = Inquiry.objects.filter(table=table, removed=False, hidden=True)
    return {
        "staged": staged_encounters(table),
        "inquiries": prepared.values("uid", "title"),
        "foe_names": [each.name for each in bestiary_entries(table)],
        **ask_choices(table),
    }


GAME = Game(
    urls=[
        *ink_urls.urlpatterns,
        path("scholars/<uid:scholar>/", player_page, name="play"),
        path("charts/", charts, name="charts"),
        path(
            "cards/<uid:card>/flashback/<uid:scholar>/", flashbacks.tell_flashback, name="flashback"
        ),
        *inquiry_urls.urlpatterns,
        *lesson_urls.urlpatterns,
    ],
    site_urls=[path("scholar/", new_solo_scholar, name="alone"), *lesson_urls.on_site],
    play_route="campaigns:play",
    memorial_route="campaigns:memorial",
    pack_tree=_pack_tree,
    describe_tree_entry=lambda node: describe_power(Pigmentation.model_validate(node).as_power("")),
    build_demo=demo.build_demo,
    basic_roll=BasicRoll("test", RollCard.kind, "ask"),
    spoiler_in=spoiler_in,
    spoilers_at=spoilers_at,
    has_prepared_mystery=has_prepared_mystery,
    switches={
        key: Switch(each.question, each.rule, each.answers, getattr(Switches, key))
        for key, each in HOUSE_RULES.items()
    },
    abilities=[(name, each.family.label, each.does) for name, each in sorted(ABILITIES.items())],
    character_model=Scholar,
    characters_in_play=Party,
    sheet=regions.sheet_of,
    print_context=_print_context,
    profile=_profile,
    writable_row=_writable_row,
    pages=regions.PAGES,
    lesson_regions=lesson_regions.REGIONS,
    changed_uids=regions.changed_uids,
    card_kinds={"test": "Tests", "harm": "Harm dealt", "guess": "Guesses", "clue": "Answers"},
    results=tuple(Band),
    card_buttons=regions.card_buttons,
    chat_text=chat_text,
    who_may_write_on=who_may_write_on,
    on_reveal=apply_revealed_roll,
    on_session_start=timekeeping.on_session_start,
    on_session_end=_on_session_end,
    renew_scene=lambda action, uids: timekeeping.renew_scene(action, Party(action.table), uids),
    scenes_with_fights=pausing.scenes_with_fights,
    move_fights=pausing.move_fights,
    foes=lambda snapshot: [(foe.named, foe.person_id or 0) for foe in snapshot.load(Party).foes],
    has_turns=True,
    current_turn=current_turn,
    passes_turn=passes_turn,
    plan_items=PLAN_ITEMS,
    follow_ups=follow_ups,
    clues=chronicle_facts.clues_at,
    bonds=chronicle_facts.bonds_at,
    fact_models=chronicle_facts.FACT_MODELS,
    loose_ends=chronicle_facts.loose_ends,
    recap_facts=chronicle_facts.recap_facts,
    hearsay_kinds=(GuessCard.kind, ClueCard.kind),
    stat_line=stat_line_of,
    shows_on_tv=_is_public_inquiry,
    sealed_texts=chronicle_facts.sealed_texts,
    prep_context=_prep_context,
    markdown=markdown_export.sections,
    campaign_records=CAMPAIGN_RECORDS,
    character_records=CHARACTER_RECORDS,
    export_character=character_files.export_character,
    check_and_describe=character_files.check_and_describe,
    import_character=character_files.import_character,
)

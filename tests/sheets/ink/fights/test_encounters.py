import re

import pytest
from django.test import Client

from campaigns.sessions import actions as sessions
from campaigns.story.scenes.cutting import begin_scene
from rules.engine.dice import ScriptedDice
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Card, Table
from rules.packs.ink.loading import starter
from sheets.ink.amending import actions as amending
from sheets.ink.debts import actions as debts
from sheets.ink.fights import attacks, encounters, foes, turns
from sheets.ink.fights.bestiary import (
    bestiary_entries,
    find_in_bestiary,
    remove_from_bestiary,
    save_to_bestiary,
)
from sheets.ink.fights.display import turn_order
from sheets.ink.fights.forms import FoeForm
from sheets.ink.party import Party
from sheets.ink.rolling.choices import RollChoices
from sheets.models import BestiaryFoe, Encounter, Foe, Person
from tests.support.cast import character_state, client_for

pytestmark = pytest.mark.postgres


def strip(cast):
    party = Party(Table.objects.get(pk=cast.table.pk))
    order = turn_order(party, party.encounter)
    return order.round, [each.name for each in order.up]


def everything_sent_to_players(cast):
    player, tv = client_for(cast.player), f"/tv/{cast.campaign.screen_key}/"
    paths = [cast.url("play", cast.margot), cast.url("history", cast.margot)]
    paths += [cast.url("roll", cast.margot) + "?attack=on&skill=usual"]
    paths += [cast.url("new_debt", cast.margot)]
    paths += [cast.url("live") + f"?page=play&scholar={cast.margot}&since=0&away=0"]
    for card in Card.objects.filter(table=cast.table):
        paths += [cast.url(name, card.uid) for name in ("card", "correct", "serendipity")]
    return "".join(player.get(path).text for path in paths) + Client().get(tv).text


def test_f1_the_sides_alternate_and_the_smaller_goes_round_again(cast):
    hound = cast.foe()
    assert strip(cast) == (1, ["Margot", "Corvin"])
    cast.attack(hound, 2)
    assert strip(cast) == (1, ["Ink Hound"])
    cast.foe_attacks(hound, cast.margot, 2)
    assert strip(cast) == (1, ["Margot"])
    turns.end_turn(cast.player, cast.margot)
    assert strip(cast) == (2, ["Ink Hound"])
    cast.foe("A porter")
    assert strip(cast) == (2, ["Ink Hound", "A porter"])


def test_f1_the_foes_open_if_the_scholars_are_surprised(cast):
    cast.foe()
    turns.set_surprise(cast.dean, surprised=True)
    assert strip(cast) == (1, ["Ink Hound"])


def test_f1_nothing_is_enforced_and_a_fighter_who_is_out_is_passed_over(cast):
    hound, porter = cast.foe(), cast.foe("A porter")
    cast.attack(hound, 2)
    cast.attack(hound, 2)
    foes.take_out(cast.dean, hound, "Fled")
    assert strip(cast) == (1, ["A porter"])
    turns.begin_turn(cast.dean, cast.margot)
    assert strip(cast) == (1, ["Margot"])
    with pytest.raises(Refusal, match="not one of your"):
        turns.end_turn(cast.player, porter)


def test_f1_two_taps_on_end_turn_end_one_turn(cast):
    cast.foe()
    turns.end_turn(cast.player, cast.margot, seen=0)
    with pytest.raises(AlreadyDone):
        turns.end_turn(cast.dean, cast.margot, seen=0)


def test_an_attack_can_be_undone_after_others_have_had_their_turns(cast):
    hound, porter = cast.foe(), cast.foe("A porter")
    wrong = cast.attack(porter, 8)
    cast.foe_attacks(hound, cast.margot, 2)
    cast.undo(wrong)
    assert (character_state(porter).stress, strip(cast)) == (0, (1, ["Margot", "Corvin"]))


def test_a_fight_outlasts_a_session_and_pauses_for_a_new_scene(cast):
    cast.hit(cast.foe(), cast.margot, 3)
    sessions.start_session(cast.dean)
    assert (strip(cast)[0], character_state(cast.margot).tally[0].amount) == (1, 3)
    begin_scene(cast.dean, "The morning after")
    assert Party(cast.table).encounter is None
    assert Encounter.objects.get().stage == Encounter.Stage.PAUSED


def test_three_of_these_are_numbered_and_are_one_person(cast):
    debts.record_debt(cast.player, cast.margot, "college porter", "A key", owes=True)
    made = encounters.add_foes(cast.dean, "COLLEGE PORTER", 3)
    made += encounters.add_foes(cast.dean, "College Porter")
    assert [foe.name for foe in made] == [f"College Porter {number}" for number in (1, 2, 3, 4)]
    assert {foe.figures for foe in made} == {starter().foes[0].figures.as_figures()}
    assert {foe.person for foe in made} == {Person.objects.get(table=cast.table)}


def test_the_bestiary_keeps_the_deans_foes_before_the_packs(cast):
    save_to_bestiary(cast.dean, "college porter", Figures(competence=5))
    assert encounters.add_foes(cast.dean, "College Porter")[0].figures.competence == 5
    remove_from_bestiary(cast.dean, find_in_bestiary(cast.table, "college porter").uid)
    assert find_in_bestiary(cast.table, "college porter").figures.competence == 1


def test_the_bestiary_knows_a_name_however_it_is_spelt(cast):
    save_to_bestiary(cast.dean, "The college-porter", Figures(competence=4))
    save_to_bestiary(cast.dean, "College  Porter!", Figures(competence=5))
    porters = [each for each in bestiary_entries(cast.table) if "orter" in each.name]
    assert [(each.name, each.figures.competence) for each in porters] == [("The college-porter", 5)]
    assert encounters.add_foes(cast.dean, "College Porter")[0].figures.competence == 5


def test_two_spellings_that_were_saved_apart_can_both_be_used(cast):
    for name, competence in (("Eel", 2), ("The Eel", 7)):
        save_to_bestiary(cast.dean, "New", Figures(competence=competence))
        BestiaryFoe.objects.filter(name="New").update(name=name)
    assert [each.name for each in bestiary_entries(cast.table)[:2]] == ["Eel", "The Eel"]
    assert find_in_bestiary(cast.table, "eel").figures.competence == 2
    assert find_in_bestiary(cast.table, "the eel").figures.competence == 7


def test_the_starter_pack_has_twelve_foes_and_several_deal_ink_stain():
    assert len({foe.name for foe in starter().foes}) == 12
    assert sum(bool(foe.figures.ink_stain) for foe in starter().foes) >= 4


def test_a_staged_encounter_is_hidden_until_it_is_revealed(cast):
    staged = encounters.stage_encounter(cast.dean, "Ambush in the zqxsecret").uid
    (lurker,) = encounters.add_foes(cast.dean, "A zqxsecret lurker", staged_in=staged)
    foes.change_foe(cast.dean, lurker.uid, "A zqxsecret lurker", Figures(armor=1))
    save_to_bestiary(cast.dean, "A zqxsecret horror", Figures())
    assert "zqxsecret" not in everything_sent_to_players(cast).casefold()
    assert "zqxsecret" not in client_for(cast.dean).get(cast.url("table")).text.casefold()
    with pytest.raises(Refusal, match="no longer at the table"):
        cast.attack(lurker.uid, 8)

    encounters.reveal_encounter(cast.dean, staged)
    assert "A zqxsecret lurker" in everything_sent_to_players(cast)


def test_staged_foes_join_a_fight_that_is_running(cast):
    cast.foe()
    staged = encounters.stage_encounter(cast.dean, "More").uid
    encounters.add_foes(cast.dean, "Ink Hound", staged_in=staged)
    encounters.reveal_encounter(cast.dean, staged)
    assert [foe.name for foe in Party(cast.table).foes] == ["Ink Hound", "Ink Hound 2"]


def fight_a_remarkable_foe(cast):
    figures = {"competence": 17, "armor": 1, "attack_die": 12, "damage_dice": (12,)}
    horror = cast.foe("A horror", **figures, max_stress=19, defends=True)
    yield horror
    foes.set_foe_track(cast.dean, horror, "stress", 13)
    own = cast.roll(8, attack=True, targets=(horror,))
    attacks.foe_defends(cast.dean, own.uid, horror, ScriptedDice(1, 1))
    attack = cast.foe_attacks(horror, cast.margot, 5, 11)
    amending.correct_face(cast.dean, attack.uid, "skill-d12-1", [9])
    attacks.take_hit(cast.player, attack.uid, cast.margot, ScriptedDice(3))
    amending.amend_test(cast.dean, attack.uid, RollChoices(ruling=1), ScriptedDice())
    cast.foe_attacks(horror, cast.corvin, 5, 2)
    yield everything_sent_to_players(cast)


TELLTALES = ("Attack d12", "Damage d12", "d12 showing", ">17</b> Competence", "13 → 15", "Armor 1")
TELLTALES += ("of 19", "marks 2", "Rest 10 → 9", "<b>Depravity</b>")


@pytest.mark.parametrize("shown", [False, True])
def test_players_see_a_foes_figures_only_if_the_dean_shows_them(cast, shown):
    fight = fight_a_remarkable_foe(cast)
    foes.show_figures(cast.dean, next(fight), shown=shown)
    sent = re.sub(r"</?a\b[^>]*>", "", next(fight))
    assert [each for each in TELLTALES if each in sent] == (list(TELLTALES) if shown else [])
    assert "Badly hurt" in sent
    assert "Margot marks 10" in sent


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("", (4,)),
        ("D6", (6,)),
        (" 2d4 ", (4, 4)),
        ("d8+ d4", (8, 4)),
        ("1d6, d6", (6, 6)),
        ("None", ()),
    ],
)
def test_damage_dice_are_read_as_people_type_them(typed, dice):
    form = FoeForm({"name": "A porter", "damage_dice": typed})
    assert form.is_valid()
    assert form.figures(Figures()).damage_dice == dice


@pytest.mark.parametrize("typed", ["d7", "5d6", "d6+2", "six", "d6d6", "0d6"])
def test_other_damage_is_refused_with_a_reason(typed):
    assert "dice" in FoeForm({"name": "A porter", "damage_dice": typed}).errors["damage_dice"][0]


def test_an_encounter_holds_only_so_many_foes(cast):
    encounters.add_foes(cast.dean, "A rat", 12)
    encounters.add_foes(cast.dean, "A rat", 12)
    with pytest.raises(Refusal, match="at most 24"):
        encounters.add_foes(cast.dean, "A rat")
    assert Foe.objects.values("name").distinct().count() == 24

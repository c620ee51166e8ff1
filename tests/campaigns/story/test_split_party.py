"""Cutting away ends nothing, and ending a scene affects only those in it."""

import pytest

from campaigns.sessions import actions as sessions
from campaigns.story.scenes.actions import move_character
from campaigns.story.scenes.cutting import begin_scene, cut_to, end_scene
from rules.engine.dice import ScriptedDice
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Offer
from sheets.ink.abilities import actions as abilities
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.fights import attacks, encounters, turns
from sheets.ink.fights.display import turn_order
from sheets.ink.party import Party
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.rolling.tray_options import is_spent
from sheets.models import Encounter, Talent
from sheets.salt.crew import Crew
from tests.support.cast import character_state, client_for, states
from tests.support.generated_story import check_story
from tests.support.salt_cast import sailor
from tests.support.setups.story import (
    begin,
    newest_card,
    on_screen,
    page,
    stages,
    table_of,
    tap,
    undo_last,
)


def split(cast, stays):
    """One stays in the quad, and the other is in the crypt, on screen."""
    return begin(cast, "The quad"), begin(cast, "The crypt", absent=[stays])


def fight_stages():
    return list(Encounter.objects.filter(removed=False).values_list("stage", flat=True))


def order(cast):
    party = Party(table_of(cast))
    now = turn_order(party, party.encounter)
    return now.round, [[each.name for each in part] for part in (now.acted, now.up, now.later)]


def test_whoever_is_not_ticked_stays_and_rejoins_when_the_other_scene_ends(either):
    quad, both = begin(either, "The quad"), [either.hero, either.friend]
    tap(either, either.dean, "new_scene", name="The crypt", listed=both, going=either.hero)
    crypt = on_screen(either).uid
    assert stages(either) == {"The quad": "paused", "The crypt": "on screen"}
    assert table_of(either).elsewhere == [either.friend]
    assert f'id="paused-{quad}"' in page(either, either.dean)
    cut_to(either.dean, quad)
    assert table_of(either).elsewhere == [either.hero]
    with pytest.raises(AlreadyDone):
        cut_to(either.dean, quad)
    end_scene(either.dean, crypt)
    assert stages(either) == {"The quad": "on screen", "The crypt": "over"}
    assert table_of(either).elsewhere == []


def test_ending_the_scene_on_screen_returns_to_the_last_one_shown(either):
    quad, crypt = split(either, either.friend)
    tower = begin(either, "The tower", keep_open=True)
    cut_to(either.dean, quad)
    cut_to(either.dean, tower)
    end_scene(either.dean, tower)
    assert (on_screen(either).uid, stages(either)["The crypt"]) == (quad, "paused")
    end_scene(either.dean, quad)
    assert (on_screen(either).uid, table_of(either).elsewhere) == (crypt, [])


def test_someone_who_arrives_leaves_their_other_scene_and_nothing_renews(either):
    quad, crypt = split(either, either.friend)
    before = table_of(either).scene_of(either.friend)
    tap(either, either.dean, "scene_presence", scene=crypt, arrives=either.friend)
    assert (table_of(either).elsewhere, table_of(either).scene_of(either.friend)) == ([], before)
    cut_to(either.dean, quad)
    assert set(table_of(either).elsewhere) == {either.hero, either.friend}


def test_a_move_is_not_undone_past_a_later_change_of_scene(either):
    quad = begin(either, "The quad")
    move_character(either.dean, quad, either.friend, is_here=False)
    moved = newest_card(either)
    heading = begin_scene(either.dean, "The crypt")
    with pytest.raises(Refusal, match="First undo: The crypt"):
        either.undo(moved)
    either.undo(heading)
    either.undo(moved)
    assert (table_of(either).elsewhere, on_screen(either).absent) == ([], [])


def test_a_once_a_scene_power_returns_only_when_its_own_scene_ends(cast):
    cast.choose("class", "gambler")
    pigmentations.take_pigmentation(cast.dean, cast.margot, "long-odds", ruling=True)
    talent = Talent.objects.get()

    def spent():
        return is_spent(table_of(cast), Talent.objects.get(pk=talent.pk))

    quad, crypt = split(cast, cast.corvin)
    pigmentations.use_pigmentation(cast.player, talent.uid)
    cut_to(cast.dean, quad)
    assert spent()
    tower = begin(cast, "The tower")
    cast.foe()
    end_scene(cast.dean, tower, with_fight=True)
    assert (on_screen(cast).uid, spent()) == (crypt, True)
    end_scene(cast.dean, crypt)
    assert not spent()
    undo_last(cast)
    assert spent()


def test_b7_tallies_and_statuses_last_until_their_own_scene_ends(cast):
    quad, crypt = split(cast, cast.corvin)
    both = (cast.margot, cast.corvin)
    for uid in both:
        deal.deal_stress(cast.dean, uid, 2, "A ward")
        abilities.use_ability(cast.dean, cast.learn(uid, "Altruist"), "strangers")

    def lasting():
        return [(bool(character_state(uid).tally), bool(states(uid))) for uid in both]

    cut_to(cast.dean, quad)
    assert lasting() == [(True, True), (True, True)]
    end_scene(cast.dean, crypt)
    assert lasting() == [(False, False), (True, True)]
    undo_last(cast)
    begin(cast, "The tower")
    assert lasting() == [(True, True), (False, False)]


def test_b7_an_amended_attack_moves_the_tally_until_its_fight_ends(cast):
    def tally_after_correcting(face):
        amending.correct_face(cast.dean, attack.uid, "d10-d10-1", [face])
        return sum(each.amount for each in character_state(cast.margot).tally)

    quad, crypt = split(cast, cast.corvin)
    attack = cast.hit(cast.foe(), cast.margot, 3)
    cut_to(cast.dean, quad)
    assert tally_after_correcting(2) == 0
    undo_last(cast)
    end_scene(cast.dean, crypt, with_fight=True)
    deal.deal_stress(cast.dean, cast.margot, 4, "Ink Hound")
    assert tally_after_correcting(2) == 4


def test_z5_help_lasts_until_the_helped_sailors_scene_ends(ship):
    def helpers():
        return [each.name for each in Crew(table_of(ship)).helpers_of(sailor(ship.maren))]

    quad, crypt = split(ship, ship.joss)
    cut_to(ship.dean, quad)
    ship.joss_helps(5)
    assert helpers() == ["Joss"]
    tower = begin(ship, "The tower")
    end_scene(ship.dean, tower)
    assert helpers() == ["Joss"]
    ended = end_scene(ship.dean, crypt)
    assert (helpers(), ended.state["details"]) == ([], ["The Help for Maren lapses"])


def test_a_fight_resumes_at_the_turn_where_it_paused(cast):
    quad, crypt = split(cast, cast.corvin)
    cast.foe(), cast.foe("A porter")
    turns.end_turn(cast.player, cast.margot)
    before = order(cast)
    assert before == (1, [["Margot"], ["Ink Hound", "A porter"], []])
    cut_to(cast.dean, quad)
    assert (fight_stages(), Party(table_of(cast)).foes) == (["paused"], [])
    cast.foe("A swan")
    turns.end_turn(cast.other_player, cast.corvin)
    assert order(cast) == (1, [["Corvin"], ["A swan"], []])
    cut_to(cast.dean, crypt)
    assert (fight_stages(), order(cast)) == (["running", "paused"], before)


def test_someone_in_another_scene_takes_no_turn(cast):
    quad, crypt = split(cast, cast.corvin)
    hound = cast.foe()
    cut_to(cast.dean, quad)
    swan, before = cast.foe("A swan"), order(cast)
    cast.roll(7, attack=True, targets=(swan,))
    cast.foe_attacks(hound, cast.margot, 2)
    for act in (turns.begin_turn, turns.end_turn):
        for uid in (cast.margot, hound):
            with pytest.raises(Refusal, match="is not in this fight"):
                act(cast.dean, uid)
    assert order(cast) == before
    cut_to(cast.dean, crypt)
    assert order(cast) == (1, [[], ["Margot"], ["Ink Hound"]])


def test_a_hit_that_waits_when_the_dean_cuts_away_can_still_be_answered(cast):
    attack = cast.foe_attacks(cast.foe(), cast.margot, 7)
    defense = cast.attack(proctor := cast.foe("The Proctor", defends=True), 7)
    begin(cast)
    assert cast.url("take_hit", attack.uid, cast.margot) in page(cast, cast.player)
    assert client_for(cast.dean).get(cast.url("card", defense.uid)).status_code == 200
    attacks.take_hit(cast.player, attack.uid, cast.margot, ScriptedDice(3))
    attacks.foe_defends(cast.dean, defense.uid, proctor, ScriptedDice(9))
    assert character_state(cast.margot).stress == 3
    assert not Offer.objects.filter(removed=False, card=defense)


def test_a_scene_ends_its_fight_only_when_asked(cast):
    crypt = begin(cast)
    cast.attack(cast.foe(defends=True), 7)
    assert "A fight has begun there" in tap(cast, cast.dean, "end_scene", scene=crypt).text
    begin(cast, "The quad")
    sessions.start_session(cast.dean)
    assert fight_stages() == ["paused"]
    tap(cast, cast.dean, "end_scene", scene=crypt, with_fight="on")
    assert (fight_stages(), Offer.objects.filter(removed=False).count()) == (["over"], 0)
    undo_last(cast)
    assert (fight_stages(), Offer.objects.filter(removed=False).count()) == (["paused"], 1)


def test_a_new_session_renews_everyone_who_is_not_in_an_unfinished_fight(cast):
    quad, _ = split(cast, cast.corvin)
    cast.foe()
    cut_to(cast.dean, quad)
    for uid in (cast.margot, cast.corvin):
        deal.deal_stress(cast.dean, uid, 2, "A ward")
    sessions.start_session(cast.dean)
    assert [bool(character_state(uid).tally) for uid in (cast.margot, cast.corvin)] == [True, False]


def test_no_undo_makes_two_fights_run(cast):
    cast.foe()
    heading = begin_scene(cast.dean, "The quad")
    cast.foe("A swan")
    with pytest.raises(Refusal, match="First undo: A fight begins"):
        cast.undo(heading)
    ended = encounters.end_encounter(cast.dean)
    cut_to(cast.dean, Encounter.objects.first().scene)
    with pytest.raises(Refusal, match="First undo: Back to the last scene"):
        cast.undo(ended)
    assert fight_stages() == ["running", "over"]
    check_story(cast)

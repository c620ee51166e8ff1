import pytest

from campaigns.story.scenes.cutting import begin_scene
from rules.engine.ink.rolls.spec import Tag
from rules.engine.refusal import Refusal
from sheets.ink.abilities import actions as abilities
from sheets.ink.timekeeping import actions as timekeeping
from tests.support.cast import character_state, state_of, states


def test_charm_adds_a_d10_to_a_social_test_for_1_stress_on_top_of_advantage(cast):
    cast.learn(cast.margot, "Charm")
    card = cast.roll(
        4, 9, 2, 1, skill=cast.rhetoric, powers=("Charm",), ally=cast.corvin, seat=cast.dean
    )
    assert (state_of(card).roll.breakdown.total, character_state(cast.margot).stress) == (10, 1)


def test_charm_waits_to_be_asked_and_fits_only_social_tests(cast):
    cast.learn(cast.margot, "Charm")
    cast.roll(4, 1, skill=cast.rhetoric)
    cast.roll(4, powers=("Charm",))
    assert character_state(cast.margot).stress == 0


def test_illusionist_is_free_unless_it_makes_a_sound(cast):
    uid = cast.learn(cast.margot, "Illusionist")
    card = abilities.use_ability(cast.player, uid, "image")
    assert (card.state["details"], character_state(cast.margot).stress) == (
        ["An image, 2 feet a side"],
        0,
    )
    abilities.use_ability(cast.player, uid, "sound")
    assert character_state(cast.margot).stress == 1
    cast.set(cast.margot, stress=10)
    with pytest.raises(Refusal, match="Maxed"):
        abilities.use_ability(cast.player, uid, "sound")


def test_diminutive_lasts_until_its_holder_returns(cast):
    uid = cast.learn(cast.margot, "Diminutive")
    abilities.use_ability(cast.player, uid)
    timekeeping.new_day(cast.dean)
    begin_scene(cast.dean)
    assert (states(cast.margot), character_state(cast.margot).stress) == (["Mouse-sized"], 1)
    with pytest.raises(Refusal, match="just now"):
        abilities.use_ability(cast.player, uid)
    abilities.end_status(cast.player, cast.margot, character_state(cast.margot).statuses[0].key)
    assert states(cast.margot) == []


def test_sympathist_adds_half_competence_to_a_casting_for_1_stress(cast):
    cast.learn(cast.margot, "Sympathist")
    cast.set(cast.margot, competence=4)
    card = cast.roll(5, tags=(Tag.SPELLCASTING,), powers=("Sympathist",))
    assert (state_of(card).roll.breakdown.total, character_state(cast.margot).stress) == (7, 1)


def test_sympathist_fits_no_other_test(cast):
    cast.learn(cast.margot, "Sympathist")
    card = cast.roll(5, tags=(Tag.SOCIAL,), powers=("Sympathist",))
    assert (state_of(card).roll.breakdown.total, character_state(cast.margot).stress) == (5, 0)

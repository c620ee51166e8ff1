"""A sailor's named conditions."""

import pytest

from campaigns.story.scenes.cutting import begin_scene
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from sheets.salt.sailors.conditions import MAX_CONDITIONS, end_condition, give_condition
from tests.support.cast import client_for
from tests.support.salt_cast import sailor
from tests.support.setups.campaign_files import assert_survives_export
from tests.support.setups.story import page, tap, undo_last


def test_everyone_sees_a_condition_and_it_changes_no_die(ship):
    tap(ship, ship.dean, "sailors_conditions", ship.maren, name="Soaked")
    for seat in (ship.dean, ship.player, ship.screen):
        assert " Soaked</p>" in page(ship, seat)
    assert "Soaked" in client_for(ship.player).get(ship.url("throw", ship.maren)).text
    ship.roll(3)
    assert_survives_export(ship.dean)


def test_one_for_the_scene_ends_for_those_whose_scene_ends(ship):
    for uid in (ship.maren, ship.joss):
        give_condition(ship.dean, uid, "Soaked", for_scene=True)
    give_condition(ship.dean, ship.maren, "Cursed", for_scene=False)
    begin_scene(ship.dean, "Aloft", absent=[ship.joss])
    assert [list(sailor(uid).conditions) for uid in (ship.maren, ship.joss)] == [
        ["Cursed"],
        ["Soaked"],
    ]
    undo_last(ship)
    assert sailor(ship.maren).conditions == {"Soaked": True, "Cursed": False}


def test_only_the_gm_ends_one_and_only_once(ship):
    give_condition(ship.dean, ship.maren, "Soaked", for_scene=False)
    with pytest.raises(Refusal, match="Only the GM"):
        end_condition(ship.player, ship.maren, "Soaked")
    tap(ship, ship.dean, "sailors_conditions", ship.maren, end="Soaked")
    with pytest.raises(AlreadyDone):
        end_condition(ship.dean, ship.maren, "Soaked")
    undo_last(ship)
    assert list(sailor(ship.maren).conditions) == ["Soaked"]


def test_one_of_the_same_name_is_replaced_even_at_the_limit(ship):
    for number in range(MAX_CONDITIONS):
        give_condition(ship.dean, ship.maren, f"Soaked {number}", for_scene=False)
    with pytest.raises(Refusal, match="more than 10"):
        give_condition(ship.dean, ship.maren, "One more", for_scene=False)
    give_condition(ship.dean, ship.maren, "soaked 0", for_scene=True)
    assert sum(sailor(ship.maren).conditions.values()) == 1

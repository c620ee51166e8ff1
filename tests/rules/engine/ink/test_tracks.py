import pytest

from rules.engine.dice import ScriptedDice, ThrownDice
from rules.engine.ink.character import tokens, tracks
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat import mark_stress
from rules.engine.ink.combat.strikes import HarmTerm, Strike
from rules.engine.ink.house_rules import Switches
from rules.engine.ink.rolls.spec import BankedBonus, BonusKind, Cost
from rules.engine.named import Named
from rules.engine.refusal import Refusal

DEFAULTS = Switches()


def margot(aegis=0, **numbers):
    bank = tuple(BankedBonus(str(number), "Aegis", 1, BonusKind.AEGIS) for number in range(aegis))
    return CharacterStats("margot", "Margot", bank=bank, **numbers)


def suffer(scholar, amount):
    strike, terms = Strike(Named("", ""), amount, ()), (HarmTerm("A ward", amount),)
    return mark_stress.take_harm(scholar, strike, terms, (), DEFAULTS, ThrownDice(ScriptedDice()))


def pay_stress(scholar, amount, switches):
    return mark_stress.pay(scholar, Cost(amount), switches).after


def test_s1_stress_starts_empty_and_rest_full():
    new = margot()
    assert (new.stress, new.max_stress, new.rest) == (0, 10, 10)


@pytest.mark.parametrize(("track", "value"), [("rest", 11), ("stress", 11), ("stress", -1)])
def test_s1_tracks_hold_no_more_than_their_slots(track, value):
    with pytest.raises(Refusal, match="runs from 0 to 10"):
        tracks.set_by_dean(margot(), track, value)


@pytest.mark.parametrize(
    ("track", "least", "most"),
    [
        ("max_stress", 1, 20),
        ("serendipity", 0, 4),
        ("blood_marks", 0, 4),
        ("blood_stain", 0, 5),
        ("ink_stain", 0, 5),
        ("upgrades", 0, 99),
        ("competence", 0, 99),
        ("spell_slots", 0, 99),
        ("xp", 0, 9999),
        ("roaches", 0, 1_000_000),
        ("token", 0, 1),
    ],
)
def test_the_dean_sets_a_track_to_either_end_and_no_further(track, least, most):
    for end, beyond in ((least, least - 1), (most, most + 1)):
        assert tracks.set_by_dean(margot(), track, end).value(track) == end
        with pytest.raises(Refusal, match=f"runs from {least} to {most}"):
            tracks.set_by_dean(margot(), track, beyond)


def test_only_a_token_that_was_a_gift_brings_no_relief_when_given_on():
    switches, corvin = (
        Switches(regifting="through_dean"),
        CharacterStats("corvin", "Corvin", 2, token=0),
    )
    giver, taker = tokens.give(margot(stress=2), corvin, switches)
    assert (giver.stress, tokens.give(taker, giver, switches)[0].stress) == (1, 2)


def test_lowering_the_slots_cuts_the_stress():
    assert tracks.set_by_dean(margot(stress=9), "max_stress", 6).stress == 6


def test_harm_that_does_not_fit_is_dropped():
    result = suffer(margot(stress=8), 5)
    assert (result.harm.marked, result.harm.dropped, result.after.maxed) == (2, 3, True)


def test_s3_a_cost_may_fill_the_last_slot():
    assert pay_stress(margot(stress=9), 1, DEFAULTS).maxed


def test_s3_a_cost_is_paid_whole_or_refused():
    with pytest.raises(Refusal, match="too few free slots"):
        pay_stress(margot(stress=9), 2, DEFAULTS)
    with pytest.raises(Refusal, match="takes 2 Rest, and Margot has 1"):
        tracks.spend_rest(margot(rest=1), 2)


def test_s3_what_aegis_covers_needs_no_slot():
    assert pay_stress(margot(stress=10, aegis=1), 1, DEFAULTS) == margot(stress=10)


def test_t5_several_aegis_all_go_on_the_next_marking():
    assert suffer(margot(aegis=3), 1).after == margot()
    assert suffer(margot(aegis=2), 5).after == margot(stress=3)


def test_t5_aegis_is_kept_if_nothing_would_have_been_marked():
    assert suffer(margot(aegis=1), 0).after.aegis == 1
    assert suffer(margot(stress=10, aegis=1), 3).after.aegis == 1


def test_t5_switch_keeps_aegis_for_harm_only():
    paid = pay_stress(margot(aegis=1), 1, Switches(aegis_covers="harm_only"))
    assert paid == margot(stress=1, aegis=1)


def test_h3_a_player_cannot_regain_serendipity():
    with pytest.raises(Refusal, match="Only the Dean"):
        tracks.set_by_player(margot(serendipity=2), "serendipity", 3, DEFAULTS)


@pytest.mark.parametrize(("stress", "after"), [(0, 5), (2, 7), (8, 10)])
def test_h4_last_serendipity_marks_five_up_to_the_maximum_despite_aegis(stress, after):
    cursed = tracks.spend_serendipity(margot(serendipity=1, stress=stress, aegis=2))
    assert (cursed.cursed, cursed.stress, cursed.aegis) == (True, after, 2)


def test_h4_cursed_stress_never_falls_below_five():
    cursed = margot(serendipity=0, stress=7)
    assert tracks.clear_stress(cursed, 9, DEFAULTS).stress == 5
    with pytest.raises(Refusal, match="Cursed"):
        tracks.set_by_player(cursed, "stress", 4, DEFAULTS)


def test_h4_switch_lets_the_five_be_cleared():
    cursed = margot(serendipity=0, stress=7)
    assert tracks.clear_stress(cursed, 9, Switches(curse="clearable")).stress == 0


def test_h4_clearing_never_raises_stress_that_the_dean_set_below_five():
    lowered = tracks.set_by_dean(margot(serendipity=0, stress=7), "stress", 2)
    assert tracks.clear_stress(lowered, 1, DEFAULTS).stress == 2


@pytest.mark.parametrize(
    ("marks", "stain", "full"), [(4, 5, True), (4, 4, False), (3, 5, False), (0, 0, False)]
)
def test_b5_blood_is_full_only_with_every_mark_and_every_stain(marks, stain, full):
    assert margot(blood_marks=marks, blood_stain=stain).blood_is_full is full

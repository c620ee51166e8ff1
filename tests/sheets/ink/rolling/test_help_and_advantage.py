import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.refusal import Refusal
from rules.log.history import newest_roll
from rules.log.recording import AlreadyDone
from rules.models import Offer
from sheets.ink.amending import actions as amending
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.requests import actions as requests
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.roster import actions as roster
from tests.support.cast import character_state, state_of

pytestmark = pytest.mark.postgres


def tobias_helps(cast, target, face):
    tobias = roster.make_scholar(cast.dean, "Tobias", own=False).uid
    return rolling.roll_test(cast.dean, tobias, RollChoices(helps=target), ScriptedDice(face))


@pytest.mark.parametrize(
    ("faces", "total", "stress"), [((6,), 5, 1), ((7,), 6, 0), ((10, 1), 7, 0)]
)
@pytest.mark.parametrize("late", [False, True])
def test_h1_help_before_or_after_the_roll(cast, faces, total, stress, late):
    if late:
        main = cast.roll(5)
        cast.corvin_rolls(*faces, helps=main.uid)
    else:
        cast.corvin_rolls(*faces, helps=cast.margot)
        main = cast.roll(5)
    assert (state_of(main).roll.breakdown.total, character_state(cast.corvin).stress) == (
        total,
        stress,
    )
    assert character_state(cast.margot).bank == ()
    assert newest_roll.first(cast.table.pk) == main


def test_h1_late_help_can_make_a_triumph(cast):
    main = cast.roll(9)
    cast.corvin_rolls(7, helps=main.uid)
    assert Offer.objects.get(removed=False).card == main


def test_h1_a_maxed_helper_marks_nothing(cast):
    cast.set(cast.corvin, stress=10)
    cast.corvin_rolls(2, helps=cast.margot)
    assert character_state(cast.corvin).stress == 10


def test_h1_nobody_helps_themselves_or_a_help(cast):
    own = cast.corvin_rolls(3)
    for target in (cast.corvin, own.uid):
        with pytest.raises(Refusal, match="helps themselves"):
            cast.corvin_rolls(7, helps=target)
    help_card = cast.corvin_rolls(7, helps=cast.margot)
    with pytest.raises(Refusal, match="helps a Help"):
        cast.roll(7, helps=help_card.uid)


def test_h1_help_given_ahead_skips_the_scholars_own_help(cast):
    cast.corvin_rolls(7, helps=cast.margot)
    assert state_of(cast.roll(6, helps=cast.corvin)).verdict == "6, Failure"
    assert state_of(cast.roll(6)).verdict == "7, Success"


def test_h1_one_helper_even_if_they_failed(cast):
    cast.corvin_rolls(2, helps=cast.margot)
    with pytest.raises(Refusal, match="its one helper"):
        tobias_helps(cast, cast.margot, 7)
    with pytest.raises(Refusal, match="its one helper"):
        tobias_helps(cast, cast.roll(5).uid, 7)


def test_h1_switch_allows_any_number_once_each(cast):
    set_switch(cast.dean, "helpers", "any")
    cast.corvin_rolls(7, helps=cast.margot)
    main = cast.roll(5)
    tobias_helps(cast, main.uid, 7)
    assert state_of(main).verdict == "7, Success"
    with pytest.raises(Refusal, match="only once"):
        cast.corvin_rolls(7, helps=main.uid)


@pytest.mark.parametrize("rolled_yet", [False, True])
def test_h1_amending_the_help_carries_through(cast, rolled_yet):
    help_card = cast.corvin_rolls(2, helps=cast.margot)
    main = rolled_yet and cast.roll(5)
    amending.spend_serendipity(cast.other_player, help_card.uid)
    main = main or cast.roll(5)
    assert (state_of(main).verdict, character_state(cast.corvin).stress) == ("7, Success", 0)
    assert character_state(cast.margot).bank == ()


def test_h1_late_help_ends_with_the_scholars_next_test(cast):
    main = cast.roll(5)
    cast.roll(5)
    with pytest.raises(Refusal, match="too late"):
        cast.corvin_rolls(7, helps=main.uid)


def test_h2_an_ally_who_is_asked_spends_two_rest(cast):
    asked = requests.ask_for_advantage(cast.player, cast.margot, cast.corvin)
    assert character_state(cast.corvin).rest == 10
    requests.grant_request(cast.other_player, asked.uid, cast.corvin)
    with pytest.raises(AlreadyDone):
        requests.grant_request(cast.dean, asked.uid, cast.corvin)
    assert (state_of(cast.roll(3, 8)).verdict, character_state(cast.corvin).rest) == (
        "8, Success",
        8,
    )
    assert state_of(cast.roll(3)).verdict == "3, Failure"


def test_h2_a_player_cannot_spend_anothers_rest(cast):
    asked = requests.ask_for_advantage(cast.player, cast.margot, cast.corvin)
    with pytest.raises(Refusal, match="do not play Corvin"):
        requests.grant_request(cast.player, asked.uid, cast.corvin)
    with pytest.raises(Refusal, match="do not play Corvin"):
        cast.roll(3, 8, ally=cast.corvin)


def test_h2_a_request_lapses_when_the_scholar_rolls_anyway(cast):
    requests.ask_for_advantage(cast.player, cast.margot, cast.corvin)
    cast.roll(3)
    assert not Offer.objects.filter(removed=False)


def test_h2_once_a_test(cast):
    requests.give_advantage(cast.other_player, cast.corvin, cast.margot)
    with pytest.raises(Refusal, match="already has Advantage"):
        requests.give_advantage(cast.other_player, cast.corvin, cast.margot)
    with pytest.raises(Refusal, match="only once"):
        cast.roll(3, 8, seat=cast.dean, ally=cast.corvin)


def test_h2_needs_the_rest(cast):
    cast.set(cast.corvin, rest=1)
    with pytest.raises(Refusal, match="takes 2 Rest"):
        requests.give_advantage(cast.other_player, cast.corvin, cast.margot)


def test_h2_the_dean_allows_it_late_with_one_new_d10(cast):
    card = cast.roll(3)
    amending.amend_test(cast.dean, card.uid, RollChoices(ally=cast.corvin), ScriptedDice(7))
    assert (state_of(card).verdict, character_state(cast.corvin).rest) == ("7, Success", 8)

import pytest

from campaigns.actions import sessions, writing
from campaigns.games import game_of
from rules import packs
from rules.engine.dice import ScriptedDice, TypedDice
from rules.engine.refusal import Refusal
from rules.engine.salt import Hand, Outcome
from rules.models import Card, Offer
from rules.packs.salt import SaltList
from rules.recording import AlreadyDone
from sheets.models import Sailor
from sheets.salt.actions import bloodsalt, calls, lives, making, rolling
from sheets.salt.cards import Bargain
from tests.cast import owed
from tests.ship import BLOOD, SALT, rolled, sailor


def picks(uid):
    return [each.text for each in sailor(uid).picks.all()]


def clues(ship):
    return [(each.source, each.text) for each in game_of(ship.table).clues(ship.table)]


def test_z1_the_number_is_the_players_until_they_roll_and_then_the_gms(ship):
    making.choose_number(ship.player, ship.maren, 5)
    card = ship.roll(5)
    with pytest.raises(Refusal, match="only the GM"):
        making.choose_number(ship.player, ship.maren, 2)
    making.choose_number(ship.dean, ship.maren, 2)
    rolling.amend(ship.dean, card.uid, Hand(BLOOD, edge=True), ScriptedDice(4))
    assert (sailor(ship.maren).number, rolled(card).roll.outcome) == (2, Outcome.SUCCESS)


def test_z2_the_gm_names_the_dice_and_the_player_rolls_them_once(ship):
    call = calls.call_for_roll(ship.dean, [ship.maren, ship.joss], SALT, edge=True, purpose="Reef")
    card = ship.roll(5, 6, hand=Hand(BLOOD, prepared=True, extra=3), call=call.uid)
    assert (rolled(card).roll.hand, rolled(card).purpose) == (Hand(SALT, edge=True), "Reef")
    with pytest.raises(AlreadyDone):
        ship.roll(call=call.uid)
    calls.withdraw_call(ship.dean, call.uid, ship.joss)
    assert owed(call) == []
    ship.undo(card)
    assert owed(call) == ["roll"]


def test_z2_only_the_gm_adds_dice_of_their_own(ship):
    with pytest.raises(Refusal, match="Only the GM"):
        ship.roll(hand=Hand(BLOOD, extra=1))


def test_z2_an_amendment_keeps_the_dice_already_thrown(ship):
    card = ship.roll(2, 4, hand=Hand(BLOOD, prepared=True))
    rolling.amend(ship.dean, card.uid, Hand(SALT), ScriptedDice())
    assert (rolled(card).roll.outcome, owed(card)) == (Outcome.FAILURE, [])
    rolling.amend(ship.dean, card.uid, Hand(SALT, True, True), ScriptedDice(6))
    assert ([face.shows for face in rolled(card).roll.faces], owed(card)) == (
        [2, 4, 6],
        ["question"],
    )


def test_real_dice_can_be_retyped_until_the_next_roll_and_the_servers_never(ship):
    card = ship.roll(dice=TypedDice(6))
    rolling.retype(ship.player, card.uid, TypedDice(1))
    assert rolled(card).roll.outcome == Outcome.AT_A_COST
    for closed in (card, ship.roll(6)):
        with pytest.raises(Refusal, match="Those dice stand"):
            rolling.retype(ship.player, closed.uid, TypedDice(2))


def test_z4_two_equal_dice_earn_one_question_whose_answer_is_kept(ship):
    card = ship.roll(4, 4, hand=Hand(BLOOD, edge=True))
    assert owed(card) == ["question"]
    with pytest.raises(Refusal, match="You do not play"):
        bloodsalt.ask(ship.other_player, card.uid, "Mine?")
    bloodsalt.ask(ship.player, card.uid, "Who knocks?")
    with pytest.raises(Refusal, match="one question"):
        bloodsalt.ask(ship.player, card.uid, "And why?")
    assert owed(card) == ["answer"]
    for words in ("The bosun", "The last bosun"):
        bloodsalt.answer(ship.dean, card.uid, words)
    rolling.amend(ship.dean, card.uid, Hand(SALT), ScriptedDice())
    assert (owed(card), clues(ship)) == ([], [("Who knocks?", "The last bosun")])


def test_z4_without_an_equal_die_there_is_no_question(ship):
    with pytest.raises(Refusal, match="No die equals"):
        bloodsalt.ask(ship.player, ship.roll(3).uid, "Well?")


def test_z4_a_question_let_go_can_be_asked_later_and_answered_aloud(ship):
    card = ship.roll(4)
    bloodsalt.ask(ship.player, card.uid, "")
    assert owed(card) == []
    bloodsalt.ask(ship.player, card.uid, "Who knocks?")
    bloodsalt.answer(ship.dean, card.uid, "")
    assert (owed(card), clues(ship)) == ([], [])


def test_an_answer_that_is_undone_is_left_nowhere(ship):
    card = ship.roll(4)
    bloodsalt.ask(ship.player, card.uid, "Who knocks?")
    bloodsalt.answer(ship.dean, card.uid, "The bosun")
    ship.undo(card, revision=ship.revision)
    assert (owed(card), clues(ship)) == (["answer"], [])
    assert "bosun" not in str(list(Card.objects.filter(pk__gte=card.pk).values_list("state")))


def test_z5_each_helper_who_succeeds_adds_one_die_to_the_coming_roll_only(ship):
    ship.joss_helps(1)
    assert sailor(ship.maren).helped_by == []
    ship.joss_helps(3)
    with pytest.raises(Refusal, match="already has a die from Joss"):
        ship.joss_helps(3)
    annick = ship.sign_on(ship.dean, "Annick", 3)
    rolling.roll(ship.dean, annick, Hand(SALT, True), ScriptedDice(5, 6), helps=ship.maren)
    assert rolled(ship.roll(1, 2, 3)).roll.outcome == Outcome.WITH_STYLE
    assert len(rolled(ship.roll(1)).roll.faces) == 1


def test_z5_help_follows_an_amendment_until_it_is_used(ship):
    helped = ship.joss_helps(1)
    rolling.amend(ship.dean, helped.uid, Hand(BLOOD), ScriptedDice())
    card = ship.roll(1, 1)
    with pytest.raises(Refusal, match="First undo: Maren rolls"):
        ship.undo(helped)
    ship.undo(card)
    assert sailor(ship.maren).helped_by == [ship.joss]
    rolling.amend(ship.dean, helped.uid, Hand(SALT), ScriptedDice())
    assert sailor(ship.maren).helped_by == []


def test_z5_help_lapses_with_the_scene(ship):
    ship.joss_helps(5)
    game_of(ship.table).new_scene(ship.dean, "Dawn")
    assert sailor(ship.maren).helped_by == []


@pytest.mark.parametrize("taken", [True, False])
def test_z6_the_player_goes_ahead_or_backs_off_once(ship, taken):
    card = calls.name_cost(ship.dean, ship.maren, "The cook will know")
    with pytest.raises(Refusal, match="You do not play"):
        calls.weigh_cost(ship.other_player, card.uid, taken=taken)
    calls.weigh_cost(ship.player, card.uid, taken=taken)
    with pytest.raises(AlreadyDone):
        calls.weigh_cost(ship.dean, card.uid, taken=not taken)
    card.refresh_from_db()
    assert (Bargain.of(card).taken, owed(card)) == (taken, [])


def test_z7_the_4d6_are_shared_among_the_lists(ship):
    making.pick(ship.player, ship.maren, 0, 4)
    assert sailor(ship.maren).list_dice == [4, 2, 3, 1]
    assert picks(ship.maren)[::3] == ["An unfrocked priest", "Bells under the keel"]
    with pytest.raises(Refusal, match="None of your dice shows 6"):
        making.pick(ship.player, ship.maren, 0, 6)
    making.put_dice_down(ship.player, ship.maren)
    making.pick(ship.player, ship.maren, 0, 6)
    assert picks(ship.maren)[0] == "The only survivor"


def test_z7_the_number_comes_last_and_a_roll_needs_it(ship):
    uid = making.sign_on(ship.player, "Tam").uid
    for place in range(4):
        with pytest.raises(Refusal, match="comes last"):
            making.choose_number(ship.player, uid, 3)
        making.write_own(ship.player, uid, place, "My own")
    with pytest.raises(Refusal, match="Choose a number"):
        rolling.roll(ship.player, uid, Hand(SALT), ScriptedDice(1))
    making.choose_number(ship.player, uid, 3)
    assert Card.objects.filter(subject=uid).count() == 1


def test_z7_the_gm_rewrites_a_list_and_every_sheet_stays_whole(ship):
    line = sailor(ship.maren).picks.all()[0]
    writing.rewrite(ship.player, line.uid, "answer", "I lit the lamp", seen="")
    wanted = SaltList(title="Born", question="Where?", entries=tuple("ABCDEF"))
    with pytest.raises(Refusal, match="Only the GM"):
        making.rewrite_list(ship.player, 0, wanted)
    making.rewrite_list(ship.dean, 0, wanted)
    assert (picks(ship.maren)[0], packs.salt_starter().lists[0].title) == (
        "A wrecker’s child",
        "Once",
    )
    making.pick(ship.player, ship.maren, 0, 1)
    line.refresh_from_db()
    assert (line.title, line.text, line.question) == ("Born", "A", "Why can you never go back?")


def test_z7_a_tie_is_its_sailors_to_write(ship):
    tie = lives.tie(ship.player, ship.maren, ship.joss)
    with pytest.raises(Refusal, match="no longer yours"):
        writing.rewrite(ship.other_player, tie.uid, "answer", "Lies", seen="")
    writing.rewrite(ship.player, tie.uid, "answer", "My brother", seen="")
    [bond] = game_of(ship.table).bonds(ship.table)
    assert (bond.title, bond.about[-10:]) == ("Maren’s tie to Joss", "My brother")


def test_a_sailor_who_is_lost_owes_nothing_until_that_is_undone(ship):
    ship.roll(4)
    lives.seal_fate(ship.dean, ship.maren, Sailor.Fate.LOST)
    assert not Offer.objects.filter(removed=False).exists()
    ship.undo(Card.objects.latest("pk"))
    assert (sailor(ship.maren).fate, Offer.objects.filter(removed=False).count()) == ("", 1)


def test_a_player_takes_only_a_sailor_whom_nobody_plays(ship):
    with pytest.raises(Refusal, match="Someone else plays"):
        lives.claim(ship.player, ship.joss)
    lives.hand_over(ship.dean, ship.joss, "")
    lives.claim(ship.player, ship.joss)
    assert sailor(ship.joss).player == ship.player


def test_the_recap_tells_the_truths_the_costs_paid_and_the_fates(ship):
    sessions.start(ship.dean)
    card = ship.roll(4)
    bloodsalt.ask(ship.player, card.uid, "Who knocks?")
    bloodsalt.answer(ship.dean, card.uid, "The bosun.")
    for cost, taken in (("A finger", True), ("A hand", False)):
        calls.weigh_cost(ship.dean, calls.name_cost(ship.dean, ship.joss, cost).uid, taken=taken)
    lives.seal_fate(ship.dean, ship.joss, Sailor.Fate.LOST)
    assert sessions.end(ship.dean).text.splitlines() == [
        "- Maren asked “Who knocks?” The bosun.",
        "- Joss paid a cost: A finger",
        "- Joss was lost at sea.",
    ]

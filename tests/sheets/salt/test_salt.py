import re
from html import unescape

import pytest

from campaigns.access import actions as access
from campaigns.autosave import actions as autosave
from campaigns.editor import actions as editor
from campaigns.games.interface import game_of
from campaigns.sessions import actions as sessions
from campaigns.story.scenes.cutting import begin_scene
from rules.engine.dice import ScriptedDice, TypedDice
from rules.engine.refusal import Refusal
from rules.engine.salt import SaltOutcome, SaltPool
from rules.log import search_index
from rules.log.recording import AlreadyDone
from rules.models import Card
from rules.packs.salt import loading
from sheets.models.salt import Sailor
from sheets.salt.cards import SaltCostCard
from sheets.salt.crew import Crew
from sheets.salt.rolling import actions as rolling
from sheets.salt.rolling import bloodsalt, calls
from sheets.salt.sailors import actions as sailors
from sheets.salt.sailors import making, ties
from tests.support.cast import client_for, owed
from tests.support.salt_cast import BLOOD, SALT, rolled, sailor


def picks(uid):
    return [each.text for each in sailor(uid).picks.all()]


def helpers(ship):
    ship.table.refresh_from_db()
    return [each.name for each in Crew(ship.table).helpers_of(sailor(ship.maren))]


def clues(ship):
    return [(each.source, each.text) for each in game_of(ship.table).clues(ship.table)]


def test_z1_the_number_is_the_players_until_they_roll_and_then_the_gms(ship):
    making.choose_number(ship.player, ship.maren, 5)
    card = ship.roll(5)
    with pytest.raises(Refusal, match="only the GM"):
        making.choose_number(ship.player, ship.maren, 2)
    making.choose_number(ship.dean, ship.maren, 2)
    rolling.amend(ship.dean, card.uid, SaltPool(BLOOD, edge=True), ScriptedDice(4))
    assert (sailor(ship.maren).number, rolled(card).roll.outcome) == (2, SaltOutcome.SUCCESS)


@pytest.mark.parametrize(("word", "meaning"), [("BLOOD", "dice under"), ("SALT", "dice over")])
def test_z1_each_side_of_the_compass_explains_itself(ship, word, meaning):
    client = client_for(ship.player)
    page = client.get(ship.url("door"), follow=True).text
    [address] = re.findall(rf'hx-get="([^"]+)">{word}</a></b>', page)
    assert f"you want {meaning} the figure" in client.get(unescape(address)).text


def test_z2_the_gm_names_the_dice_and_the_player_rolls_them_once(ship):
    call = calls.call_for_roll(ship.dean, [ship.maren, ship.joss], SALT, edge=True, purpose="Reef")
    card = ship.roll(5, 6, 1, hand=SaltPool(BLOOD, prepared=True, extra=3), call=call.uid)
    assert (rolled(card).roll.hand, rolled(card).purpose) == (SaltPool(SALT, True, True), "Reef")
    with pytest.raises(AlreadyDone):
        ship.roll(call=call.uid)
    calls.withdraw_call(ship.dean, call.uid, ship.joss)
    assert owed(call) == []
    ship.undo(card)
    assert owed(call) == ["roll"]


def test_z2_a_withdrawn_call_says_so_until_that_is_undone(ship):
    call = calls.call_for_roll(ship.dean, [ship.maren, ship.joss])

    def shown():
        return client_for(ship.player).get(ship.url("card", call.uid)).text

    assert "Withdrawn" not in shown()
    calls.withdraw_call(ship.dean, call.uid, ship.joss)
    assert "Withdrawn for Joss<" in shown()
    calls.withdraw_call(ship.dean, call.uid, ship.maren)
    assert "Withdrawn<" in shown()
    ship.undo(call, revision=ship.revision)
    assert "Withdrawn for Joss<" in shown()


def test_z2_only_the_gm_adds_dice_of_their_own(ship):
    with pytest.raises(Refusal, match="Only the GM"):
        ship.roll(hand=SaltPool(BLOOD, extra=1))


def test_z2_an_amendment_keeps_the_dice_already_thrown(ship):
    card = ship.roll(2, 4, hand=SaltPool(BLOOD, prepared=True))
    rolling.amend(ship.dean, card.uid, SaltPool(SALT), ScriptedDice())
    assert (rolled(card).roll.outcome, owed(card)) == (SaltOutcome.FAILURE, [])
    rolling.amend(ship.dean, card.uid, SaltPool(SALT, True, True), ScriptedDice(6))
    assert ([face.shows for face in rolled(card).roll.faces], owed(card)) == (
        [2, 4, 6],
        ["question"],
    )


def test_real_dice_can_be_retyped_until_the_next_roll_and_the_servers_never(ship):
    card = ship.roll(dice=TypedDice(6))
    rolling.retype(ship.player, card.uid, TypedDice(1))
    assert rolled(card).roll.outcome == SaltOutcome.AT_A_COST
    for closed in (card, ship.roll(6)):
        with pytest.raises(Refusal, match="Those dice stand"):
            rolling.retype(ship.player, closed.uid, TypedDice(2))


def test_z4_two_equal_dice_earn_one_question_whose_answer_is_kept(ship):
    card = ship.roll(4, 4, hand=SaltPool(BLOOD, edge=True))
    assert owed(card) == ["question"]
    with pytest.raises(Refusal, match="You do not play"):
        bloodsalt.ask(ship.other_player, card.uid, "Mine?")
    bloodsalt.ask(ship.player, card.uid, "Who knocks?")
    with pytest.raises(Refusal, match="one question"):
        bloodsalt.ask(ship.player, card.uid, "And why?")
    assert owed(card) == ["answer"]
    for words in ("The bosun", "The last bosun"):
        bloodsalt.answer(ship.dean, card.uid, words)
    rolling.amend(ship.dean, card.uid, SaltPool(SALT), ScriptedDice())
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
    assert not search_index.search_log(ship.table, "bosun").exists()


def test_z5_each_helper_who_succeeds_adds_one_die_to_the_coming_roll_only(ship):
    ship.joss_helps(1)
    assert helpers(ship) == []
    ship.joss_helps(3)
    with pytest.raises(Refusal, match="already has a die from Joss"):
        ship.joss_helps(3)
    annick = ship.sign_on(ship.dean, "Annick", 3)
    rolling.roll(ship.dean, annick, SaltPool(SALT, True), ScriptedDice(5, 6), helps=ship.maren)
    assert rolled(ship.roll(1, 2, 3)).roll.outcome == SaltOutcome.WITH_STYLE
    assert len(rolled(ship.roll(1)).roll.faces) == 1


def test_z2_the_gm_strikes_out_a_helpers_die(ship):
    ship.joss_helps(3)
    card = ship.roll(1, 2)
    struck = {"approach": "BLOOD", "without": ship.joss}
    client_for(ship.dean).post(ship.url("amend_throw", card.uid), struck)
    assert ([face.shows for face in rolled(card).roll.faces], rolled(card).labels) == (
        [1],
        ["amended"],
    )


def test_z2_a_die_that_the_server_adds_is_not_called_the_players_own(ship):
    card = rolling.roll(ship.player, ship.maren, SaltPool(BLOOD), TypedDice(1))
    assert rolled(card).labels == ["own dice"]
    rolling.amend(ship.dean, card.uid, SaltPool(BLOOD, edge=True), ScriptedDice(2))
    assert rolled(card).labels == ["some own dice", "amended"]
    rolling.amend(ship.dean, card.uid, SaltPool(BLOOD), ScriptedDice())
    assert rolled(card).labels == ["own dice", "amended"]


def test_z5_help_follows_an_amendment_until_it_is_used(ship):
    helped = ship.joss_helps(1)
    rolling.amend(ship.dean, helped.uid, SaltPool(BLOOD), ScriptedDice())
    card = ship.roll(1, 1)
    with pytest.raises(Refusal, match="First undo: Maren rolls"):
        ship.undo(helped)
    ship.undo(card)
    assert helpers(ship) == ["Joss"]
    rolling.amend(ship.dean, helped.uid, SaltPool(SALT), ScriptedDice())
    assert helpers(ship) == []


def test_z5_help_lapses_with_the_scene(ship):
    ship.joss_helps(5)
    card = ship.roll(1, 1)
    begin_scene(ship.dean, "Dawn")
    ship.undo(card)
    assert helpers(ship) == []


@pytest.mark.parametrize("taken", [True, False])
def test_z6_the_player_goes_ahead_or_backs_off_once(ship, taken):
    card = calls.offer_cost(ship.dean, ship.maren, "The cook will know")
    with pytest.raises(Refusal, match="You do not play"):
        calls.decide_cost(ship.other_player, card.uid, taken=taken)
    calls.decide_cost(ship.player, card.uid, taken=taken)
    with pytest.raises(AlreadyDone):
        calls.decide_cost(ship.dean, card.uid, taken=not taken)
    card.refresh_from_db()
    assert (SaltCostCard.of(card).taken, owed(card)) == (taken, [])


def test_z7_the_4d6_are_shared_among_the_lists(ship):
    making.pick(ship.player, ship.maren, 0, 4)
    assert sailor(ship.maren).list_dice == [4, 2, 3, 1]
    assert picks(ship.maren)[::3] == ["An unfrocked priest", "Bells under the keel"]
    with pytest.raises(Refusal, match="None of your dice shows 6"):
        making.pick(ship.player, ship.maren, 0, 6)
    making.discard_list_dice(ship.player, ship.maren)
    making.pick(ship.player, ship.maren, 0, 6)
    assert picks(ship.maren)[0] == "The only survivor"


def test_z7_the_number_comes_last_and_a_roll_needs_it(ship):
    uid = making.make_sailor(ship.player, "Tam").uid
    for place in range(4):
        with pytest.raises(Refusal, match="comes last"):
            making.choose_number(ship.player, uid, 3)
        making.write_own(ship.player, uid, place, "My own")
    with pytest.raises(Refusal, match="Choose a number"):
        rolling.roll(ship.player, uid, SaltPool(SALT), ScriptedDice(1))
    making.choose_number(ship.player, uid, 3)
    assert Card.objects.filter(subject=uid).count() == 1


def test_z7_the_gm_rewrites_a_list_and_every_sheet_stays_whole(ship):
    line = sailor(ship.maren).picks.all()[0]
    autosave.save_text(ship.player, line.uid, "answer", "I lit the lamp", seen="")
    wanted = {"title": "Born", "question": "Where?"}
    with pytest.raises(Refusal, match="Only the GM"):
        editor.write_entry(ship.player, "about-1", "", wanted)
    editor.write_entry(ship.dean, "about-1", "", wanted)
    editor.paste_outline(ship.dean, "list-1", "\n".join("ABCDEF"), replace=True, together=False)
    assert (picks(ship.maren)[0], loading.salt_starter().lists[0].title) == (
        "A wrecker’s child",
        "Once",
    )
    making.pick(ship.player, ship.maren, 0, 1)
    line.refresh_from_db()
    assert (line.title, line.text, line.question) == ("Born", "A", "Why can you never go back?")


def test_z7_a_tie_is_its_sailors_to_write(ship):
    tie = ties.make_tie(ship.player, ship.maren, ship.joss)
    with pytest.raises(Refusal, match="no longer yours"):
        autosave.save_text(ship.other_player, tie.uid, "answer", "Lies", seen="")
    autosave.save_text(ship.player, tie.uid, "answer", "My brother", seen="")
    [bond] = game_of(ship.table).bonds(ship.table)
    assert (bond.title, bond.about[-10:]) == ("Maren’s tie to Joss", "My brother")


def test_a_sailor_who_is_lost_owes_nothing_until_they_are_brought_back(ship):
    ship.roll(4)
    for fate, owing in ((Sailor.Fate.LOST, False), (None, True)):
        sailors.set_sailor_fate(ship.dean, ship.maren, fate)
        assert bool(game_of(ship.table).loose_ends(ship.table)) == owing
        assert ("Maren: BLOODSALT" in client_for(ship.dean).get(ship.url("table")).text) == owing


def test_a_call_is_in_hand_and_whatever_else_is_owed_still_waits(ship):
    call = calls.call_for_roll(ship.dean, [ship.maren], SALT)
    calls.offer_cost(ship.dean, ship.maren, "A finger")
    page = client_for(ship.player).get(ship.url("sail", ship.maren)).text
    assert ("The GM asks for SALT" in page, "Waiting · 1" in page) == (True, True)
    assert f'?call={call.uid}">Roll for them' in client_for(ship.dean).get(ship.url("table")).text


def test_a_player_takes_only_a_sailor_whom_nobody_plays(ship):
    with pytest.raises(Refusal, match="Someone else plays"):
        sailors.claim_sailor(ship.player, ship.joss)
    sailors.hand_over(ship.dean, ship.joss, "")
    sailors.claim_sailor(ship.player, ship.joss)
    assert sailor(ship.joss).player == ship.player


def test_the_recap_tells_the_truths_the_costs_paid_and_the_fates(ship):
    card = ship.roll(4)
    bloodsalt.ask(ship.player, card.uid, "Who knocks?")
    sessions.start_session(ship.dean)
    bloodsalt.answer(ship.dean, card.uid, "The bosun.")
    for cost, taken in (("A finger", True), ("A hand", False)):
        named = calls.offer_cost(ship.dean, ship.joss, cost, "Pick the lock")
        calls.decide_cost(ship.dean, named.uid, taken=taken)
    autosave.save_text(ship.dean, ship.roll(1).uid, "words", "The mast goes", seen="")
    sailors.set_sailor_fate(ship.dean, ship.joss, Sailor.Fate.LOST)
    assert sessions.end_session(ship.dean).text.splitlines() == [
        "- Maren asked “Who knocks?” The bosun.",
        "- Joss paid a cost (Pick the lock): A finger",
        "- Maren, success at a cost: The mast goes",
        "- Joss was lost at sea.",
    ]


def test_the_player_of_a_lost_sailor_is_shown_the_way_to_the_memorial(ship):
    sailors.set_sailor_fate(ship.dean, ship.maren, Sailor.Fate.LOST)
    page = client_for(ship.player).get(ship.url("door")).text
    assert ship.url("remember", ship.maren) in page
    assert "story has ended" not in client_for(ship.seat("Nia")).get(ship.url("door")).text


def test_z1_undo_changes_no_number_behind_a_roll_but_undoing_the_roll_frees_it(ship):
    making.choose_number(ship.player, ship.maren, 5)
    chosen, signed_on = ship.revision, Card.objects.get(subject=ship.maren)
    card = ship.roll(1)
    with pytest.raises(Refusal, match="A later entry"):
        ship.undo(signed_on, ship.player, chosen)
    ship.undo(card)
    making.choose_number(ship.player, ship.maren, 2)
    assert sailor(ship.maren).number == 2


def test_z7_a_pair_can_go_to_any_two_lists(ship):
    making.roll_for_lists(ship.player, ship.maren, ScriptedDice(5, 6, 3, 3))
    for place in (0, 1):
        making.pick(ship.player, ship.maren, place, 3)
    assert sailor(ship.maren).list_dice == [3, 3, 5, 6]


def test_z4_an_answer_goes_only_to_the_question_that_the_gm_saw(ship):
    card = ship.roll(4)
    bloodsalt.ask(ship.player, card.uid, "Is he the killer?")
    with pytest.raises(Refusal, match="The question is now"):
        bloodsalt.answer(ship.dean, card.uid, "Yes", to="Is he loyal?")


def test_a_call_that_was_answered_does_not_open_as_a_free_roll(ship):
    call = calls.call_for_roll(ship.dean, [ship.maren])
    ship.roll(1, call=call.uid)
    reply = client_for(ship.dean).get(ship.url("throw", ship.maren), {"call": call.uid}).text
    assert ("has been made" in reply, "<form" in reply) == (True, False)


def test_undo_makes_no_second_tie_and_a_leavers_sailor_can_be_taken(ship):
    ties.remove_tie(ship.player, ties.make_tie(ship.player, ship.maren, ship.joss).uid)
    cut = Card.objects.latest("pk")
    ties.make_tie(ship.player, ship.maren, ship.joss)
    with pytest.raises(Refusal, match="another tie"):
        ship.undo(cut)
    access.leave_table(ship.other_player)
    sailors.claim_sailor(ship.player, ship.joss)
    assert sailor(ship.joss).player == ship.player

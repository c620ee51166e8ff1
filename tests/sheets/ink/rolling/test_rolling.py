import pytest

from campaigns.autosave import actions as autosave
from campaigns.log.actions import reveal_roll
from rules.engine.dice import TypedDice
from rules.engine.ink.rolls.spec import AdditionalEffect, Tag
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Change, Entry, Offer
from sheets.ink.amending import actions as amending
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.sheet import tracks
from tests.support.cast import character_state, state_of


def owed():
    return Offer.objects.filter(removed=False).count()


def test_a_roll_is_one_entry_with_its_faces_and_changes(cast):
    before = cast.revision
    card = cast.roll(5, 2, push=True)
    entry = Entry.objects.get(table=cast.table, revision__gt=before)
    assert (entry.card, entry.seat, entry.subject) == (card, cast.player, cast.margot)
    assert [die["faces"] for die in entry.payload["roll"]["throws"]] == [[5], [2]]
    changed = entry.changes.filter(kind=Change.Kind.SET)
    assert list(changed.values_list("field", "before", "after")) == [("stress", 0, 1)]


def test_t3_push_marks_one_stress(cast):
    assert state_of(cast.roll(5, 2, push=True)).verdict == "7, Success"
    assert character_state(cast.margot).stress == 1


def test_t3_no_push_with_a_skill(cast):
    with pytest.raises(Refusal, match="no relevant Skill"):
        cast.roll(5, 2, push=True, skill=cast.rhetoric)


def test_s3_maxed_scholar_cannot_push_and_nothing_is_rolled(cast):
    cast.set(cast.margot, stress=10)
    before = cast.revision
    with pytest.raises(Refusal, match="Margot is Maxed"):
        cast.roll(push=True)
    assert cast.revision == before


@pytest.mark.parametrize(
    ("effect", "stress", "aegis", "banked"),
    [
        (AdditionalEffect.SYCOPHANT, 1, 0, []),
        (AdditionalEffect.MOMENTUM, 2, 0, ["Momentum"]),
        (AdditionalEffect.AEGIS, 2, 1, ["Aegis"]),
        (AdditionalEffect.STORY_TELL, 2, 0, []),
    ],
)
def test_t4_a_triumph_owes_one_additional_effect(cast, effect, stress, aegis, banked):
    cast.set(cast.margot, stress=2)
    card = cast.roll(10, 1)
    assert owed() == 1
    amending.choose_effect(cast.player, card.uid, effect)
    now = character_state(cast.margot)
    assert (now.stress, now.aegis, [item.source for item in now.bank]) == (stress, aegis, banked)
    assert owed() == 0


def test_t4_a_success_gives_no_effect(cast):
    card = cast.roll(9)
    with pytest.raises(Refusal, match="Only a Triumph"):
        amending.choose_effect(cast.player, card.uid, AdditionalEffect.AEGIS)
    assert owed() == 0


def test_t4_effect_comes_after_the_cost(cast):
    card = cast.roll(9, 1, push=True)
    amending.choose_effect(cast.player, card.uid, AdditionalEffect.AEGIS)
    assert (character_state(cast.margot).stress, character_state(cast.margot).aegis) == (1, 1)


def test_t4_a_late_second_answer_is_shown_the_first(cast):
    card = cast.roll(10, 1)
    amending.choose_effect(cast.dean, card.uid, AdditionalEffect.AEGIS)
    with pytest.raises(AlreadyDone, match="Aegis was already chosen"):
        amending.choose_effect(cast.player, card.uid, AdditionalEffect.MOMENTUM)
    assert [item.source for item in character_state(cast.margot).bank] == ["Aegis"]


def test_t4_changing_the_effect_takes_the_first_back(cast):
    card = cast.roll(10, 1)
    amending.choose_effect(cast.player, card.uid, AdditionalEffect.MOMENTUM)
    amending.choose_effect(cast.player, card.uid, AdditionalEffect.AEGIS, replaces="Momentum")
    assert [item.source for item in character_state(cast.margot).bank] == ["Aegis"]


def test_t5_banked_bonuses_add_up_and_are_spent_together(cast):
    first, second = cast.roll(10, 1), cast.roll(10, 1)
    for card in (first, second):
        amending.choose_effect(cast.player, card.uid, AdditionalEffect.MOMENTUM)
    assert state_of(cast.roll(5)).verdict == "7, Success"
    assert state_of(cast.roll(5)).verdict == "5, Failure"


def test_t5_a_bonus_with_a_condition_waits_until_claimed(cast):
    tracks.bank_bonus(cast.dean, cast.margot, 2, "The map", "in the crypt")
    assert state_of(cast.roll(5)).verdict == "5, Failure"
    (waiting,) = character_state(cast.margot).bank
    assert state_of(cast.roll(5, claimed=(waiting.key,))).verdict == "7, Success"
    assert character_state(cast.margot).bank == ()


def test_t6_the_skill_sets_the_tags_unless_the_player_changes_them(cast):
    assert state_of(cast.roll(5, 2, skill=cast.rhetoric)).roll.spec.tags == (Tag.SOCIAL,)
    changed = cast.roll(5, 2, skill=cast.rhetoric, tags=(Tag.ATTACK,))
    assert state_of(changed).roll.spec.tags == (Tag.COMBAT, Tag.ATTACK)


def test_t8_typed_dice_are_labelled(cast):
    card = rolling.roll_test(cast.player, cast.margot, RollChoices(), TypedDice(7))
    assert state_of(card).labels == ["own dice"]


def test_t8_switch_has_the_server_roll_everything(cast):
    set_switch(cast.dean, "real_dice", "server_only")
    with pytest.raises(Refusal, match="server rolls everything"):
        rolling.roll_test(cast.player, cast.margot, RollChoices(), TypedDice(7))


def test_t8_a_face_too_many_is_refused(cast):
    with pytest.raises(Refusal, match="more faces than dice"):
        rolling.roll_test(cast.player, cast.margot, RollChoices(), TypedDice(7, 3))


def test_the_log_says_when_the_dean_rolled(cast):
    assert state_of(cast.roll(5, seat=cast.dean)).labels == ["rolled by the Dean"]


def test_a_card_keeps_the_names_of_its_time(cast):
    card = cast.roll(5, 2, skill=cast.rhetoric)
    autosave.save_text(cast.player, cast.rhetoric, "name", "Oratory", seen="Rhetoric")
    assert state_of(card).title == "Margot tests Rhetoric"


@pytest.mark.parametrize("choices", [{"secret": True}, {"ruling": 3}])
def test_a_player_cannot_use_the_deans_chips(cast, choices):
    with pytest.raises(Refusal, match="Only the Dean"):
        cast.roll(5, **choices)


def test_a_player_cannot_use_anothers_skill(cast):
    with pytest.raises(Refusal, match="no longer on the sheet"):
        cast.roll(5, 2, skill=cast.duelling)


def test_a_secret_test_changes_no_sheet_until_it_is_revealed(cast):
    tracks.bank_bonus(cast.dean, cast.margot, 1, "Luck")
    open_test, before = cast.corvin_rolls(3), character_state(cast.margot)
    card = cast.roll(10, 1, seat=cast.dean, secret=True)
    rolling.roll_test(cast.dean, cast.corvin, RollChoices(secret=True), TypedDice(2))
    assert (character_state(cast.margot), owed(), state_of(card).verdict) == (
        before,
        0,
        "11, Triumph",
    )
    reveal_roll(cast.dean, card.uid)
    assert owed() == 1
    # The other secret test has not closed Corvin's window, which would give it away.
    assert state_of(amending.spend_serendipity(cast.other_player, open_test.uid)).roll.owes_effect


def test_a_secret_test_cannot_have_a_cost(cast):
    with pytest.raises(Refusal, match="can change no sheet"):
        cast.roll(5, 2, seat=cast.dean, secret=True, push=True)

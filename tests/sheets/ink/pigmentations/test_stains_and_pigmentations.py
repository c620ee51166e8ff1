import pytest

from campaigns.log.actions import reveal_roll
from campaigns.sessions import actions as sessions
from campaigns.story.scenes.cutting import begin_scene
from rules import packs
from rules.engine.dice import ScriptedDice
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.rolls.spec import PowerKind, RollAnswer, SpecialRoll, Tag
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.models import Offer
from rules.packs.ink import loading
from sheets.ink.amending import actions as amending
from sheets.ink.deal import actions as deal
from sheets.ink.fights import attacks
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.making import actions as making
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.sheet import tracks
from sheets.ink.timekeeping import actions as timekeeping
from sheets.models import Flaw, Talent
from tests.support.cast import character_state, client_for, state_of
from tests.support.dice import LoadedDice


def blood(cast):
    now = character_state(cast.margot)
    return now.blood_stain, now.blood_marks


def owed():
    return Offer.objects.filter(removed=False).count()


@pytest.mark.parametrize(("said", "stain"), [(RollAnswer.TAKE, 1), (RollAnswer.LEAVE, 0)])
def test_b2_revelling_offers_a_stain_on_the_same_card(cast, said, stain):
    main = cast.roll(3, background=True)
    assert cast.roll(7, revels=main.uid) == main
    assert (state_of(main).verdict, blood(cast), owed()) == ("4, Failure", (0, 0), 1)
    assert amending.answer(cast.player, state_of(main).revel.key, said) == main
    assert (blood(cast), owed()) == ((stain, 0), 0)
    assert "Blood History: 7, Success" in state_of(main).outcomes


def test_b2_only_after_the_bonus_once_and_without_it(cast):
    with pytest.raises(Refusal, match="used their Background"):
        cast.roll(7, revels=cast.roll(3).uid)
    main = cast.roll(3, background=True)
    with pytest.raises(Refusal, match="without the Background"):
        cast.roll(7, revels=main.uid, background=True)
    cast.roll(2, revels=main.uid)
    with pytest.raises(AlreadyDone):
        cast.roll(9, revels=main.uid)
    assert owed() == 0


def test_t7_its_own_blood_history_does_not_end_a_tests_amendments(cast):
    main = cast.roll(3, background=True)
    cast.roll(2, revels=main.uid)
    assert state_of(amending.spend_serendipity(cast.player, main.uid)).verdict == "10, Triumph"


def test_b3_a_one_on_the_bonus_die_stains_despite_serendipity(cast):
    cast.set(cast.margot, blood_marks=1)
    amending.spend_serendipity(cast.player, cast.roll(2, 1, background=True).uid)
    assert blood(cast) == (1, 1)


def test_b3_not_for_the_flat_bonus_a_later_face_or_a_flaw(cast):
    cast.roll(1, background=True)
    cast.set(cast.margot, blood_marks=1)
    cast.roll(2, 4, 1, background=True)
    cast.roll(2, 1, 2, flaws=(cast.pride,))
    assert blood(cast) == (0, 1)


def test_b4_aegis_does_not_reduce_stain(cast):
    tracks.give_aegis(cast.dean, cast.margot)
    deal.deal_stain(cast.dean, cast.margot, "ink_stain", 2, eldritch=True)
    assert (character_state(cast.margot).ink_stain, character_state(cast.margot).aegis) == (2, 1)


@pytest.mark.parametrize(("switch", "left", "gained"), [("lost", 0, 1), ("carries", 2, 2)])
def test_b5_the_fifth_stain_fills_a_mark_or_gives_an_upgrade(cast, switch, left, gained):
    set_switch(cast.dean, "stain_overflow", switch)
    for track in ("blood_stain", "ink_stain"):
        deal.deal_stain(cast.dean, cast.margot, track, 12)
    now = character_state(cast.margot)
    assert (blood(cast), now.ink_stain, now.upgrades) == ((left, gained), left, gained)


def test_b5_a_stain_marked_by_hand_fills_a_mark_too(cast):
    tracks.set_track(cast.player, cast.margot, "blood_stain", 5)
    assert blood(cast) == (0, 1)


def test_b5_with_four_marks_the_counter_holds_and_the_dean_is_told(cast):
    cast.set(cast.margot, blood_marks=4)
    deal.deal_stain(cast.dean, cast.margot, "blood_stain", 7)
    assert blood(cast) == (5, 4)
    assert "Every Blood Mark filled" in client_for(cast.dean).get(cast.url("table")).text


def test_b5_a_new_mark_counts_from_the_next_test_and_goes_with_an_amendment(cast):
    cast.set(cast.margot, blood_marks=1, blood_stain=4)
    card = cast.roll(2, 1, background=True)
    assert (blood(cast), state_of(card).roll.breakdown.throws[-1].sides) == ((0, 2), 4)
    amending.amend_test(cast.dean, card.uid, RollChoices(), ScriptedDice())
    assert blood(cast) == (4, 1)


def test_b6_an_upgrade_unlocks_one_pigmentation_in_order(cast):
    cast.choose("class", "occultist")
    with pytest.raises(Refusal, match="takes an upgrade"):
        pigmentations.take_pigmentation(cast.player, cast.margot, "marginalia")
    cast.set(cast.margot, upgrades=2)
    with pytest.raises(Refusal, match="needs"):
        pigmentations.take_pigmentation(cast.player, cast.margot, "black-mirror")
    pigmentations.take_pigmentation(cast.player, cast.margot, "marginalia")
    with pytest.raises(Refusal, match="taken already"):
        pigmentations.take_pigmentation(cast.player, cast.margot, "marginalia")
    assert character_state(cast.margot).upgrades == 1
    assert ".svg#stain-1" in client_for(cast.player).get(cast.url("play", cast.margot)).text


def test_a_sheet_keeps_its_pigmentation_when_the_pack_changes(cast):
    cast.choose("class", "occultist")
    pigmentations.take_pigmentation(cast.dean, cast.margot, "marginalia", ruling=True)
    packs.install(cast.table, loading.starter().model_copy(update={"classes": ()}))
    assert state_of(cast.roll(5, tags=(Tag.SEARCH,))).verdict == "6, Failure"
    assert "Marginalia" in client_for(cast.player).get(cast.url("play", cast.margot)).text


PIGMENTATIONS = [
    (each.key, node) for each in loading.starter().classes for node in each.pigmentations
]


@pytest.mark.parametrize(
    ("calling", "node"), PIGMENTATIONS, ids=[node.key for _, node in PIGMENTATIONS]
)
def test_every_starter_pigmentation_does_what_its_data_says(cast, calling, node):
    cast.choose("class", calling)
    pigmentations.take_pigmentation(cast.dean, cast.margot, node.key, ruling=True)
    uid, power = Talent.objects.get().uid, node.as_power("")

    def works(tags=power.tags):
        if power.kind is PowerKind.NOTE:
            try:
                return node.name in pigmentations.use_pigmentation(cast.player, uid).state["title"]
            except Refusal:
                return False
        stress = character_state(cast.margot).stress
        card = cast.roll(
            dice=LoadedDice(), tags=tags, powers=(uid,), push=power.kind is PowerKind.LESS_STRESS
        )
        breakdown = state_of(card).roll.breakdown
        return {
            PowerKind.BONUS: breakdown.total == 2 + power.amount,
            PowerKind.EXTRA_D10: len(breakdown.throws) == 2,
            PowerKind.LESS_STRESS: character_state(cast.margot).stress == stress,
        }[power.kind]

    assert works()
    now = character_state(cast.margot)
    assert (now.stress, now.rest) == (node.cost.stress, 10 - node.cost.rest)
    assert works() == (node.limit is None)
    sessions.start_session(cast.dean)
    timekeeping.new_day(cast.dean)
    assert works()
    assert power.kind is PowerKind.NOTE or not works(tags=())


def test_b7_five_stress_from_one_source_calls_for_a_resist_once_a_scene(cast):
    for amount, source in ((3, "The Hound"), (2, "The Proctor"), (1, "")):
        deal.deal_stress(cast.dean, cast.margot, amount, source)
    assert owed() == 0
    for _ in range(2):
        deal.deal_stress(cast.dean, cast.margot, 2, "the hound")
    assert owed() == 1
    begin_scene(cast.dean)
    cast.set(cast.margot, stress=0)
    deal.deal_stress(cast.dean, cast.margot, 5, "The Hound")
    assert owed() == 2


def test_b7_counts_only_stress_really_marked(cast):
    cast.set(cast.margot, stress=6)
    deal.deal_stress(cast.dean, cast.margot, 9, "The Hound")
    assert owed() == 0


def test_b7_a_failed_resist_leaves_a_flaw_which_an_amendment_can_lift(cast):
    dealt = deal.deal_stress(cast.dean, cast.margot, 5)
    with pytest.raises(Refusal, match="Only the Dean"):
        attacks.waive_resist(cast.player, dealt.uid, cast.margot)
    card = cast.roll(4, ask=dealt.uid)
    assert state_of(card).roll.spec.special_roll is SpecialRoll.RESIST_FLAW
    with pytest.raises(Refusal, match="Name the new Flaw"):
        amending.answer(cast.player, card.uid, RollAnswer.TAKE)
    amending.answer(cast.player, card.uid, RollAnswer.TAKE, "Hounds")
    assert (Flaw.objects.filter(name="Hounds", removed=False).count(), owed()) == (1, 0)
    amending.amend_test(cast.dean, card.uid, RollChoices(ruling=3), ScriptedDice())
    assert Flaw.objects.get(name="Hounds").removed


def test_xenoth_takes_one_off_eldritch_stress_only(cast):
    making.spend_xp(cast.player, cast.margot, PurchaseKind.AFFINITY, "Xenoth")
    deal.deal_stress(cast.dean, cast.margot, 2, eldritch=True)
    deal.deal_stress(cast.dean, cast.margot, 2)
    assert character_state(cast.margot).stress == 3


@pytest.mark.parametrize(("stain", "dealt", "after"), [(4, 2, (1, 2)), (3, 1, (4, 1))])
def test_b5_stain_is_taken_back_across_a_mark(cast, stain, dealt, after):
    cast.set(cast.margot, blood_marks=1, blood_stain=stain)
    card = cast.roll(2, 1, background=True)
    deal.deal_stain(cast.dean, cast.margot, "blood_stain", dealt)
    amending.amend_test(cast.dean, card.uid, RollChoices(), ScriptedDice())
    assert blood(cast) == after


def test_b3_a_secret_test_stains_when_it_is_revealed(cast):
    cast.set(cast.margot, blood_marks=1)
    card = cast.roll(2, 1, background=True, seat=cast.dean, secret=True)
    assert blood(cast) == (0, 1)
    reveal_roll(cast.dean, card.uid)
    assert blood(cast) == (1, 1)
    cast.undo(card)
    assert blood(cast) == (0, 1)


def test_b7_neither_late_help_nor_a_revel_gets_round_it(cast):
    dealt, main = deal.deal_stress(cast.dean, cast.margot, 5), cast.roll(3, background=True)
    with pytest.raises(Refusal, match="by itself"):
        cast.roll(3, revels=main.uid, ask=dealt.uid)
    card = amending.answer(cast.player, cast.roll(6, ask=dealt.uid).uid, RollAnswer.TAKE, "Hounds")
    with pytest.raises(Refusal, match="too late"):
        cast.corvin_rolls(8, helps=card.uid)


def test_b6_a_drafts_change_of_class_returns_its_upgrades(cast):
    cast.choose("class", "occultist")
    cast.set(cast.margot, upgrades=1)
    pigmentations.take_pigmentation(cast.player, cast.margot, "marginalia")
    cast.choose("class", "orator")
    assert (Talent.objects.get().removed, character_state(cast.margot).upgrades) == (True, 1)

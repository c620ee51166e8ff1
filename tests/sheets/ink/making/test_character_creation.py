import random

import pytest

from campaigns.autosave import actions as autosave
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.refusal import Refusal
from rules.log.history import log_page
from rules.packs.ink.loading import starter
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.making import actions as making
from sheets.ink.making.holdings import Holdings, MakingStep
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import actions as sheet
from sheets.ink.timekeeping import actions as timekeeping
from sheets.models import Advance, Flaw, Item, Scholar, Skill, Talent
from tests.support.cast import character_state, client_for


def holdings(uid):
    return Holdings(Scholar.objects.get(uid=uid), starter())


def skills(cast):
    return {skill.name: skill for skill in holdings(cast.margot).all(Skill)}


def buy(cast, what, key="", **more):
    making.spend_xp(cast.player, cast.margot, what, key, **more)


@pytest.fixture
def occultist(cast):
    sheet.remove_trait(cast.dean, cast.rhetoric)
    cast.choose("class", "occultist")
    cast.choose("class_skill", "ciphers", "forbidden-lore")
    cast.choose("custom_skill", "forgery")
    return cast


@pytest.mark.parametrize("seed", range(12))
def test_m1_surprise_me_makes_a_legal_scholar_in_one_action(cast, seed):
    before = cast.revision
    uid = making.make_random_scholar(cast.player, random.Random(seed)).uid
    made, now = holdings(uid), character_state(uid)
    assert cast.revision == before + 1
    assert made.steps_done() == dict.fromkeys(MakingStep, True)
    assert [len(made.all(model)) for model in (Advance, Flaw, Item)] == [3, 2, 2]
    assert len({skill.name for skill in made.all(Skill)}) == len(made.all(Skill))
    assert (now.serendipity, now.token, now.roaches) == (4, 1, 100)


def test_surprise_keeps_what_was_chosen(occultist):
    making.fill_at_random(occultist.player, occultist.margot, random.Random(1))
    assert {"Ciphers", "Forbidden Lore", "Forgery"} <= set(skills(occultist))
    assert all(holdings(occultist.margot).steps_done().values())


def test_m1_two_class_skills_and_one_custom_each_at_d4(occultist):
    third = starter().scholar_class("occultist").skills[-1].key
    with pytest.raises(Refusal, match="two Class Skills"):
        occultist.choose("class_skill", third)
    making.invent_skill(occultist.player, occultist.margot, "Bell-ringing")
    dice = {name: skill.die for name, skill in skills(occultist).items()}
    assert dice == {"Ciphers": 4, "Forbidden Lore": 4, "Bell-ringing": 4}


def test_an_invented_skill_that_the_pack_knows_is_that_skill(occultist):
    making.invent_skill(occultist.player, occultist.margot, "pistols")
    assert skills(occultist)["Pistols"].tags == ["Attack"]
    with pytest.raises(Refusal, match="already on the sheet"):
        making.invent_skill(occultist.player, occultist.margot, "CIPHERS")


def test_making_does_not_flood_the_log(cast):
    before = len(log_page(cast.dean).cards)
    cast.choose("class", "orator", "scribe")
    cast.choose("flaw", "cannot-lie")
    assert len(log_page(cast.dean).cards) == before


def test_m2_a_skill_rises_to_d8_and_no_further(occultist):
    uid = skills(occultist)["Ciphers"].uid
    buy(occultist, PurchaseKind.RAISE, uid)
    buy(occultist, PurchaseKind.RAISE, uid)
    with pytest.raises(Refusal, match="not on offer"):
        buy(occultist, PurchaseKind.RAISE, uid)
    assert (skills(occultist)["Ciphers"].die, character_state(occultist.margot).xp) == (8, 1)


def test_m2_a_custom_skill_waits_for_every_class_skill(occultist):
    with pytest.raises(Refusal, match="every Class Skill: 4 to go"):
        buy(occultist, PurchaseKind.CUSTOM_SKILL, name="Chess")
    timekeeping.award_xp(occultist.dean, 2)
    for skill in holdings(occultist.margot).build().class_skills:
        buy(occultist, PurchaseKind.CLASS_SKILL, skill.key)
    buy(occultist, PurchaseKind.CUSTOM_SKILL, name="Chess")
    assert (len(skills(occultist)), character_state(occultist.margot).xp) == (8, 0)

    occultist.choose("class_skill", "ciphers")
    assert ("Chess" in skills(occultist), character_state(occultist.margot).xp) == (False, 1)


def test_m2_one_affinity_no_feature_twice_and_nothing_without_xp(cast):
    buy(cast, PurchaseKind.AFFINITY, "Savant")
    buy(cast, PurchaseKind.SYNTHESIS, "Charm")
    for what, key, reason in (
        (PurchaseKind.AFFINITY, "Xenoth", "only ever has one"),
        (PurchaseKind.SYNTHESIS, "Charm", "not on offer"),
        (PurchaseKind.SYNTHESIS, "Xenoth", "not on offer"),
        (PurchaseKind.SPELL_MASTERY, "", "needs a Spell"),
        (PurchaseKind.PIGMENTATION, "marginalia", "XP cannot buy it"),
    ):
        with pytest.raises(Refusal, match=reason):
            buy(cast, what, key)
    buy(cast, PurchaseKind.SPELL_SLOT)
    with pytest.raises(Refusal, match="no XP"):
        buy(cast, PurchaseKind.COMPETENCE)


def test_m2_mastery_runs_from_d4_to_d12(cast):
    timekeeping.award_xp(cast.dean, 3)
    for _ in range(5):
        buy(cast, PurchaseKind.MASTERY, "blades")
    with pytest.raises(Refusal, match="not on offer"):
        buy(cast, PurchaseKind.MASTERY, "blades")
    assert [talent.die for talent in holdings(cast.margot).all(Talent)] == [12]


def test_m2_switch_caps_competence_except_by_the_deans_ruling(cast):
    set_switch(cast.dean, "competence_cap", "3")
    buy(cast, PurchaseKind.COMPETENCE)
    with pytest.raises(Refusal, match="stops it at 3"):
        buy(cast, PurchaseKind.COMPETENCE)
    with pytest.raises(Refusal, match="Only the Dean"):
        buy(cast, PurchaseKind.COMPETENCE, ruling=True)
    making.spend_xp(cast.dean, cast.margot, PurchaseKind.COMPETENCE, ruling=True)
    assert (character_state(cast.margot).competence, character_state(cast.margot).xp) == (4, 2)


def test_m3_competence_is_shown_as_armor(cast):
    buy(cast, PurchaseKind.COMPETENCE)
    assert "Armor 3" in client_for(cast.dean).get(cast.url("table")).text


def test_m2_a_drafts_xp_comes_back_whole(occultist):
    before = character_state(occultist.margot)
    buy(occultist, PurchaseKind.MASTERY, "blades")
    buy(occultist, PurchaseKind.COMPETENCE)
    buy(occultist, PurchaseKind.RAISE, skills(occultist)["Forgery"].uid)
    occultist.choose("refund", *(each.uid for each in holdings(occultist.margot).all(Advance)))
    assert (character_state(occultist.margot), holdings(occultist.margot).all(Talent)) == (
        before,
        [],
    )
    assert skills(occultist)["Forgery"].die == 4


def test_m4_a_change_of_class_takes_its_skills_and_kit_and_refunds_them(occultist):
    occultist.choose("kit", "0-0", "0-1", "1-0")
    sheet.add_item(occultist.player, occultist.margot, "A locket")
    assert len(holdings(occultist.margot).all(Item)) == 3
    buy(occultist, PurchaseKind.RAISE, skills(occultist)["Ciphers"].uid)
    occultist.choose("class", "orator")
    assert (list(skills(occultist)), character_state(occultist.margot).xp) == (["Forgery"], 3)
    assert [item.name for item in holdings(occultist.margot).all(Item)] == ["A locket"]


def test_m2_a_finished_sheet_changes_only_by_xp_or_the_dean(cast):
    making.set_draft(cast.player, cast.margot, draft=False)
    for act, reason in (
        (lambda: cast.choose("class", "orator"), "finished"),
        (lambda: making.set_draft(cast.player, cast.margot, draft=True), "Only the Dean"),
        (lambda: sheet.change_skill(cast.player, cast.rhetoric, 8, ()), "costs 1 XP"),
        (lambda: sheet.add_skill(cast.player, cast.margot, "Chess"), "Only the Dean"),
        (lambda: sheet.remove_trait(cast.player, cast.pride), "Only the Dean"),
    ):
        with pytest.raises(Refusal, match=reason):
            act()
    buy(cast, PurchaseKind.RAISE, cast.rhetoric)
    making.choose(cast.dean, cast.margot, "class", "orator")
    assert (skills(cast)["Rhetoric"].die, holdings(cast.margot).scholar.class_key) == (6, "orator")


@pytest.mark.parametrize("step", [*MakingStep, "Finish"])
@pytest.mark.parametrize("filled", [False, True])
def test_every_step_opens_in_any_order(cast, step, filled):
    if filled:
        making.fill_at_random(cast.player, cast.margot, random.Random(0))
    tray = client_for(cast.player).get(cast.url("make", cast.margot), {"step": step}).text
    assert f"tray-making-{cast.margot}-{step}" in tray


def test_a_prepared_scholar_is_claimed_once(cast):
    uid = making.make_random_scholar(cast.dean, random.Random(0), own=False).uid
    with pytest.raises(Refusal, match="not open"):
        roster.claim_scholar(cast.player, uid)
    roster.set_claimable(cast.dean, uid, claimable=True)
    roster.claim_scholar(cast.player, uid)
    with pytest.raises(Refusal, match="not open"):
        roster.claim_scholar(cast.other_player, uid)
    assert Scholar.objects.get(uid=uid).player == cast.player


def test_s2_only_the_dean_says_dead_and_the_sheet_stays_as_a_memorial(cast):
    with pytest.raises(Refusal, match="Only the Dean"):
        roster.set_scholar_fate(cast.player, cast.margot, Scholar.Fate.DEAD)
    roster.set_scholar_fate(cast.dean, cast.margot, Scholar.Fate.DEAD)
    for act in (
        lambda: cast.roll(5),
        lambda: autosave.save_text(cast.player, cast.rhetoric, "name", "X", seen=""),
    ):
        with pytest.raises(Refusal, match="no longer"):
            act()
    page = client_for(cast.player).get(cast.url("memorial", cast.margot)).text
    assert ("In memoriam" in page, "Rhetoric" in page) == (True, True)


def test_m2_an_advance_that_has_been_rolled_with_cannot_be_undone(cast):
    making.set_draft(cast.player, cast.margot, draft=False)
    buy(cast, PurchaseKind.RAISE, cast.rhetoric)
    advance = log_page(cast.player).cards[0]
    cast.roll(5, 5, skill=cast.rhetoric)
    with pytest.raises(Refusal, match="First undo: Margot tests Rhetoric"):
        cast.undo(advance, cast.player)


def test_m1_two_flaws_with_invented_ones_counted(cast):
    cast.choose("flaw", "cannot-lie")
    with pytest.raises(Refusal, match="two Flaws"):
        cast.choose("flaw", "an-old-wound")


def test_surprise_me_keeps_a_name_that_was_typed(cast):
    client_for(cast.player).post(cast.url("new_scholar"), {"surprise": "on", "name": "Ives"})
    assert Scholar.objects.get(name="Ives").class_key

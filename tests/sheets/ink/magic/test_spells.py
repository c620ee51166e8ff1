from dataclasses import replace

import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.magic.spells import Family
from rules.engine.ink.rolls.spec import AdditionalEffect, Tag
from rules.engine.refusal import Refusal
from rules.log.recording import AlreadyDone
from rules.packs.ink.loading import starter
from sheets.ink.amending import actions as amending
from sheets.ink.fights import attacks
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.magic import actions as magic
from sheets.ink.making import actions as making
from sheets.ink.party import Party
from sheets.ink.rolling.planning import choices_of
from sheets.ink.sheet import actions as sheet
from sheets.models import Advance, Talent
from tests.support.cast import character_state, harm_terms, owed, state_of


def grant(cast, **terms):
    return magic.grant_spell(cast.dean, cast.margot, "A Spell", **terms).uid


def test_g1_a_spell_has_four_elements_which_its_card_shows(cast):
    spell = magic.grant_spell(cast.dean, cast.margot, key="stet").uid
    card = state_of(cast.roll(8, spell=spell, targets=(cast.corvin,)))
    assert (card.title, str(card.elements)) == (
        "Margot casts Stet on Corvin",
        "Meditative · Touched · Written · Healing",
    )


def test_g2_only_the_dean_grants_a_spell_and_it_takes_or_brings_a_slot(cast):
    with pytest.raises(Refusal, match="Only the Dean"):
        magic.grant_spell(cast.player, cast.margot, key="stet")
    making.spend_xp(cast.player, cast.margot, PurchaseKind.SPELL_SLOT)
    grant(cast)
    assert character_state(cast.margot).spell_slots == 1
    with pytest.raises(Refusal, match="has a Spell in it"):
        making.choose(cast.player, cast.margot, "refund", Advance.objects.get().uid)
    grant(cast)
    assert character_state(cast.margot).spell_slots == 2


@pytest.mark.parametrize(
    ("faces", "says", "owes"),
    [
        ((6,), ["The Spell fizzles"], []),
        ((7,), ["Misspell: the Dean is to say what"], ["misspell"]),
        ((10, 1), [], [""]),
    ],
)
def test_g3_a_casting_fizzles_misspells_or_gives_an_effect_and_is_free(cast, faces, says, owes):
    spell = grant(cast)
    before = character_state(cast.margot)
    card = cast.roll(*faces, spell=spell)
    assert (state_of(card).outcomes, owed(card), character_state(cast.margot)) == (
        says,
        owes,
        before,
    )


def test_g3_the_dean_rolls_picks_or_writes_the_misspell_once(cast):
    spell, table = grant(cast), starter().misspells
    cards = [cast.roll(8, spell=spell) for _ in range(3)]
    with pytest.raises(Refusal, match="Only the Dean"):
        magic.misspell(cast.player, cards[2].uid, ScriptedDice(1))
    magic.misspell(cast.dean, cards[0].uid, ScriptedDice(20))
    magic.misspell(cast.dean, cards[1].uid, ScriptedDice(), table[1].name)
    magic.misspell(cast.dean, cards[2].uid, ScriptedDice(), "It rains indoors")
    assert [state_of(card).spec.casting.misspell for card in cards] == [
        f"{table[19].name}. {table[19].text}",
        f"{table[1].name}. {table[1].text}",
        "It rains indoors",
    ]
    with pytest.raises(AlreadyDone):
        magic.misspell(cast.dean, cards[0].uid, ScriptedDice(1))


def test_g3_serendipity_takes_the_misspell_away(cast):
    card = cast.roll(8, spell=grant(cast))
    amending.spend_serendipity(cast.player, card.uid)
    assert (owed(card), state_of(card).outcomes) == ([""], ["Serendipity 4 → 3"])


def test_g3_a_potent_spells_penalty_stacks_with_the_deans(cast):
    spell = grant(cast, penalty=6)
    assert state_of(cast.roll(9, 3, spell=spell)).roll.breakdown.total == 6
    assert (
        state_of(cast.roll(9, 7, spell=spell, penalties=(4,))).roll.breakdown.lines[-1].part.sides
        == 8
    )


def test_g3_healing_clears_competence_from_each_target_unless_it_fizzles(cast):
    spell, hound = grant(cast, effect="Healing"), cast.foe()
    cast.attack(hound, 7)
    cast.set(cast.corvin, stress=9)
    with pytest.raises(Refusal, match="whom it heals"):
        cast.roll(8, spell=spell)
    cast.roll(3, spell=spell, targets=(cast.corvin,))
    card = cast.roll(8, spell=spell, targets=(cast.corvin, hound))
    assert (character_state(cast.corvin).stress, character_state(hound).stress) == (7, 0)
    assert "Ink Hound: Stress" not in state_of(card).for_players().gist
    cast.roll(8, spell=grant(cast, effect="a slow healing", heals=5), targets=(cast.corvin,))
    assert character_state(cast.corvin).stress == 2


def test_g3_a_casting_takes_no_other_purpose_from_its_skill(cast):
    lore = sheet.add_skill(cast.dean, cast.margot, "Lore", 4, (Tag.SEARCH, Tag.SPELLCASTING)).uid
    cast.learn(cast.margot, "Savant")
    spec = state_of(cast.roll(3, 2, spell=grant(cast), skill=lore)).spec
    assert (spec.tags, spec.powers) == ((Tag.SPELLCASTING,), ())


def test_g4_the_starter_tables_hold_the_books_elements_and_its_spells_use_them():
    pack = starter()
    names = {element: {row.name for row in rows} for element, rows in pack.elements}
    assert names["preparation"] >= {"Ritual", "Meditative"}
    assert names["target"] >= {"Area", "Array"}
    assert names["component"] >= {"Sacrificial"}
    assert names["effect"] >= {"Healing", "Guarding", "Concealing", "Influencing"}
    assert (len(pack.misspells), len(pack.spells)) == (20, 8)
    assert all(getattr(spell, each) in names[each] for spell in pack.spells for each in names)


def test_f9_a_spell_attack_is_one_roll_with_armor_and_defense_for_each_target(cast):
    spell = grant(cast, harms=True)
    making.spend_xp(cast.player, cast.margot, PurchaseKind.SPELL_MASTERY, spell)
    hound, proctor = cast.foe(penalty=4, armor=0), cast.foe("The Proctor", penalty=4, defends=True)
    card = cast.roll(9, 2, 3, spell=spell, targets=(hound, proctor, cast.corvin))
    assert state_of(card).roll.breakdown.lines[-1].part.sides == 6
    assert (harm_terms(card), owed(card)) == (
        [("Competence", 2), ("Mastery d4", 3)],
        ["defense", "defense", "misspell"],
    )
    attacks.foe_defends(cast.dean, card.uid, proctor, ScriptedDice(8))
    attacks.take_hit(cast.other_player, card.uid, cast.corvin, ScriptedDice())
    assert [character_state(uid).stress for uid in (hound, proctor, cast.corvin)] == [5, 0, 3]
    assert owed(card) == ["misspell"]


def test_m2_spell_mastery_needs_a_spell_that_inflicts_stress_and_is_no_weapons(cast):
    with pytest.raises(Refusal, match="inflicts Stress"):
        making.spend_xp(cast.player, cast.margot, PurchaseKind.SPELL_MASTERY, grant(cast))
    making.spend_xp(cast.player, cast.margot, PurchaseKind.SPELL_MASTERY, grant(cast, harms=True))
    assert len(state_of(cast.roll(8, attack=True, targets=(cast.foe(),))).roll.damage) == 1


def test_cursed_strike_and_crippling_blow_are_for_weapons_but_vampiric_is_not(cast):
    cast.learn(cast.margot, "Cursed Strike", "Crippling Blow", "Vampiric")
    card = cast.roll(8, spell=grant(cast, harms=True), targets=(cast.foe(),))
    assert list(cast.reactions(card)) == ["Vampiric"]


def test_g5_glam_adds_an_effect_on_a_final_total_of_8(cast):
    cast.learn(cast.margot, "Charm")
    card = cast.roll(7, spell=grant(cast))
    with pytest.raises(Refusal, match="8 or more"):
        magic.add_glamour(cast.player, card.uid, "Concealing")
    cast.corvin_rolls(7, helps=card.uid)
    magic.add_glamour(cast.player, card.uid, "Concealing")
    assert "Glam: it is also Concealing" in state_of(card).outcomes


def test_g5_gore_takes_a_sacrifice_even_on_a_fizzle_and_adds_it_to_healing(cast):
    cast.learn(cast.margot, "Sunder")
    spell = grant(cast, effect="Healing")
    cast.roll(2, spell=spell, targets=(cast.margot,))
    assert character_state(cast.margot).stress == 1
    cast.set(cast.margot, stress=8)
    both = (cast.margot, cast.corvin)
    card = cast.roll(8, spell=spell, targets=both, victim=cast.corvin, sacrifice=2)
    assert state_of(card).spec.casting.victim.name == "Margot"
    with pytest.raises(Refusal, match="do not play"):
        magic.bear_sacrifice(cast.player, card.uid, cast.corvin)
    magic.bear_sacrifice(cast.other_player, card.uid, cast.corvin)
    assert (character_state(cast.margot).stress, character_state(cast.corvin).stress) == (4, 0)
    choices = choices_of(Party(cast.table), state_of(card))
    amending.amend_test(cast.dean, card.uid, replace(choices, ruling=-5), ScriptedDice())
    assert (character_state(cast.margot).stress, character_state(cast.corvin).stress) == (8, 2)


def test_g5_gore_takes_nothing_from_a_scholar_who_is_not_a_target(cast):
    cast.learn(cast.margot, "Sunder")
    cast.roll(8, spell=grant(cast), victim=cast.corvin)
    assert (character_state(cast.margot).stress, character_state(cast.corvin).stress) == (1, 0)


@pytest.mark.parametrize(("faces", "bonus"), [((7,), 1), ((8,), 1), ((9,), 2), ((10, 1), 2)])
def test_g5_gift_banks_a_bonus_for_an_ally(cast, faces, bonus):
    cast.learn(cast.margot, "Medic")
    card = cast.roll(*faces, spell=grant(cast))
    with pytest.raises(Refusal, match="to an ally"):
        magic.give_gift(cast.player, card.uid, cast.margot)
    magic.give_gift(cast.player, card.uid, cast.corvin)
    assert [item.amount for item in character_state(cast.corvin).bank] == [bonus]
    if bonus == 2 and len(faces) == 2:
        amending.choose_effect(cast.player, card.uid, AdditionalEffect.AEGIS)
    amending.correct_face(cast.dean, card.uid, "d10-d10-1", [2])
    assert character_state(cast.corvin).bank == character_state(cast.margot).bank == ()


def test_g5_a_caster_has_one_picked_passive_or_every_one_or_none(cast):
    spell = grant(cast)

    def passives():
        return state_of(cast.roll(2, spell=spell)).spec.casting.passives

    cast.learn(cast.margot, "Savant")
    assert passives() == ()
    cast.learn(cast.margot, "Charm", "Medic")
    assert passives() == ("Glam",)
    with pytest.raises(Refusal, match="Gore family"):
        magic.pick_passive(cast.player, cast.margot, Family.GORE)
    magic.pick_passive(cast.player, cast.margot, Family.GIFT)
    making.set_draft(cast.player, cast.margot, draft=False)
    with pytest.raises(Refusal, match="picked once"):
        magic.pick_passive(cast.player, cast.margot, Family.GLAM)
    assert passives() == ("Gift",)
    set_switch(cast.dean, "passives", "every")
    assert passives() == ("Glam", "Gift")


@pytest.mark.parametrize(("effect", "total"), [("Healing", 5), ("Guarding", 5), ("Moving", 3)])
def test_warden_adds_2_only_to_healing_and_guarding(cast, effect, total):
    cast.learn(cast.margot, "Warden")
    card = cast.roll(3, spell=grant(cast, effect=effect), targets=(cast.corvin,))
    assert state_of(card).roll.breakdown.total == total


@pytest.mark.parametrize(
    ("written", "powers", "cast_as"),
    [
        ("Ritual", ("Ritualist",), "Meditative"),
        ("Ritual", (), "Ritual"),
        ("Sudden", ("Ritualist",), "Sudden"),
    ],
)
def test_ritualist_may_cast_only_a_ritual_as_meditative(cast, written, powers, cast_as):
    cast.learn(cast.margot, "Ritualist")
    card = cast.roll(8, spell=grant(cast, preparation=written), powers=powers)
    assert state_of(card).elements.preparation == cast_as


@pytest.mark.parametrize(("written", "cast_as"), [("Area", "Array"), ("Touched", "Touched")])
def test_abjurative_sculpting_may_cast_only_an_area_as_array(cast, written, cast_as):
    cast.learn(cast.margot, "Abjurative Sculpting")
    card = cast.roll(8, spell=grant(cast, target=written), powers=("Abjurative Sculpting",))
    assert state_of(card).elements.target == cast_as


def test_bloody_caster_turns_a_fizzle_into_a_hit_with_a_misspell(cast):
    cast.learn(cast.margot, "Bloody Caster")
    hound = cast.foe()
    card = cast.roll(2, spell=grant(cast, harms=True), targets=(hound,))
    cast.react(card, "Bloody Caster", seat=cast.player)
    assert (character_state(hound).stress, owed(card)) == (2, ["misspell"])


def test_g5_a_gift_that_has_been_used_is_not_given_again(cast):
    cast.learn(cast.margot, "Medic")
    card = cast.roll(7, spell=grant(cast))
    magic.give_gift(cast.player, card.uid, cast.corvin)
    cast.corvin_rolls(3)
    amending.spend_serendipity(cast.player, card.uid)
    assert character_state(cast.corvin).bank == ()


def test_a_spells_mastery_goes_with_it(cast):
    spell = grant(cast, harms=True)
    making.spend_xp(cast.player, cast.margot, PurchaseKind.SPELL_MASTERY, spell)
    sheet.remove_trait(cast.dean, spell)
    assert not Talent.objects.filter(removed=False).exists()

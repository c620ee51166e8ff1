"""Cards of version 1, each with what the code that wrote it showed. Never write them afresh."""

import gzip
import json
from pathlib import Path

import pytest

from rules.engine.dice import ScriptedDice, ThrownDice
from rules.engine.ink.rolls.breakdown import roll_pool
from rules.engine.ink.rolls.spec import AdditionalEffect
from rules.log.cards import CardState, validate_imported_state
from rules.models import Card, Change
from sheets.ink.abilities import actions as abilities
from sheets.ink.amending import actions as amending
from sheets.ink.log.cards import RollCard
from sheets.ink.sheet import tracks
from sheets.models import Scholar
from tests.support.cast import character_state, state_of

SAMPLES = json.loads(
    gzip.decompress((Path(__file__).parent / "cards_version_1.json.gz").read_bytes())
)


def load(kind, state):
    return CardState.of(Card(kind=kind, state=state))


def lines_of(terms):
    return [[term.source, term.amount, term.note, term.rule] for term in terms]


def shown(state):
    seen = {
        "harm": [lines_of(result.harm.terms) for result in state.target_results if result.harm],
        "marked": [result.marked for result in state.target_results],
        "outcomes": state.outcomes,
        "headline": state.headline,
    }
    if isinstance(state, RollCard):
        parts = [line.part for line in state.roll.breakdown.lines]
        seen["lines"] = [[part.source, part.rule(state.spec)] for part in parts]
        seen["damage"] = lines_of(state.roll.damage)
        seen["minimum"] = state.roll.breakdown.lifted_by_rule
    return seen


def without_labels(seen):
    return (
        [[(amount, rule) for _, amount, _, rule in terms] for terms in seen["harm"]],
        [rule for _, rule in seen.get("lines", ())],
        seen["marked"],
        seen.get("minimum"),
    )


def relabelled(stored, label):
    if isinstance(stored, list):
        return [relabelled(each, label) for each in stored]
    if not isinstance(stored, dict):
        return stored
    changed = {key: relabelled(value, label) for key, value in stored.items()}
    for key in ("source", "name", "lifted_by"):
        if isinstance(changed.get(key), str):
            changed[key] = label
    return changed


def test_an_old_card_shows_hides_and_cites_what_it_did():
    for sample in SAMPLES:
        validate_imported_state(sample["kind"], sample["state"], "A card")
        state = load(sample["kind"], sample["state"])
        assert shown(state) == sample["dean"]
        assert shown(state.for_players()) == sample["players"]
        assert load(sample["kind"], state.dump()) == state


def test_the_samples_hide_each_kind_of_figure():
    def labels(sample, viewer):
        return {term[0] for terms in sample[viewer]["harm"] for term in terms}

    hidden = set().union(*(labels(each, "dean") - labels(each, "players") for each in SAMPLES))
    assert hidden >= {"Armor", "The floor", "Does not fit", "Competence", "Damage d4"}


def test_an_old_breakdown_equals_a_new_one_so_an_amendment_finds_no_false_change():
    for sample in SAMPLES:
        if sample["kind"] == RollCard.kind:
            roll = load(sample["kind"], sample["state"]).roll
            assert roll_pool(roll.spec, ThrownDice(ScriptedDice(), roll.throws)) == roll.breakdown


@pytest.mark.parametrize("label", ["Rüstung", "Armor", "Competence", "Sunder"])
def test_hiding_and_citing_do_not_depend_on_labels(label):
    for sample in SAMPLES:
        stored = load(sample["kind"], sample["state"]).dump()
        state = load(sample["kind"], relabelled(stored, label))
        assert without_labels(shown(state)) == without_labels(sample["dean"])
        assert without_labels(shown(state.for_players())) == without_labels(sample["players"])


def without_key(stored, key):
    return [{name: value for name, value in each.items() if name != key} for each in stored]


def test_an_old_status_and_bonus_on_a_sheet_still_count_and_cite_their_rules(cast):
    amending.choose_effect(cast.player, cast.roll(10, 1).uid, AdditionalEffect.MOMENTUM)
    abilities.use_ability(cast.dean, cast.learn(cast.margot, "Altruist"), allies=[cast.corvin])
    now = [character_state(each) for each in (cast.margot, cast.corvin)]
    for scholar in Scholar.objects.all():
        scholar.bank = without_key(scholar.bank, "rule")
        scholar.states = without_key(scholar.states, "ability")
        scholar.save()
    assert [character_state(each) for each in (cast.margot, cast.corvin)] == now
    assert shown(state_of(cast.roll(3)))["lines"][1:] == [
        ["Altruist", "Altruist"],
        ["Momentum", "T4"],
    ]


def test_marking_stress_does_not_block_undoing_an_old_bonus(cast):
    card = tracks.bank_bonus(cast.dean, cast.margot, 1, "Luck")
    old = without_key(Scholar.objects.get(uid=cast.margot).bank, "rule")
    Scholar.objects.filter(uid=cast.margot).update(bank=old)
    Change.objects.filter(field="bank").update(after=old)
    cast.set(cast.margot, stress=2)
    cast.undo(card)
    assert (character_state(cast.margot).bank, character_state(cast.margot).stress) == ((), 2)

"""Upgrades card states, banked bonuses and statuses that were stored with labels and no keys.

The words here are those that were stored. They must not follow a later change of wording.
"""

from typing import Any

from rules.engine.ink.abilities import ABILITIES

Stored = dict[str, Any]

# Fields that a card stores under another key than their name. A type that sheets store too
# (Power, BankedBonus, StatusEffect) gives its key as an "alias" in the field's metadata.
STORED_KEYS = {
    "at_roll": "stood",
    "bonuses_spent": "drawn",
    "breakdown": "working",
    "holder": "user",
    "misspell_harm": "toll",
    "redacted": "veiled",
    "spec": "claim",
    "special_roll": "trial",
    "statuses": "states",
    "statuses_added": "begun",
    "track_changes": "shifts",
}

_TERM_KINDS = {
    "Competence": "competence",
    "Armor": "armor",
    "The floor": "floor",
    "Critical Hit": "critical_hit",
    "Aegis": "aegis",
    "Does not fit": "overflow",
}
_STEP_KINDS_BY_PREFIX = {
    "harm": "harm",
    "draw": "bonus_spent",
    "effect": "additional_effect",
    "serendipity": "serendipity",
    "heal": "healing",
    "gift": "gift",
    "hormetic": "hormetic",
}
_STATUS_ABILITIES = {
    "Altruist": "Altruist",
    "Cursed Stress": "Cursed Strike",
    "Cursed Strike spent": "Cursed Strike",
    "Flying": "Holy Wings",
    "Mouse-sized": "Diminutive",
    "Soulbound failed": "Soulbound",
    "Speed zero": "Crippling Blow",
    "Well fed": "Comforting Meal",
}
_MINIMUM_RULES = {"Serendipity": "H3", "A Token": "K6"}


def add_keys_to_test(card: Stored) -> Stored:
    for roll in (card["roll"], card.get("revel"), *card.get("defenses", ())):
        if roll:
            _add_keys_to_consequences(roll)
            _add_rules_to_breakdown(roll["working"], roll["claim"])
    if card.get("gain") and card["roll"]["claim"].get("wanted"):
        card["gain_note"] = "With a defect"
    return card


def add_keys_to_deal(card: Stored) -> Stored:
    _add_keys_to_consequences(card["effect"])
    return card


def upgrade_bonus(bonus: Stored) -> Stored:
    """Add `rule`. Sheets are read with this too, since undo or an import can restore old values."""
    rule = "T5"
    if bonus.get("boon") == "help":
        rule = "H1"
    elif bonus["source"] in ABILITIES:
        rule = bonus["source"]
    elif bonus["source"].endswith("’s Gift"):
        rule = "G5"
    elif bonus["source"] == "Momentum":
        rule = "T4"
    return {"rule": rule, **bonus}


def upgrade_status(status: Stored) -> Stored:
    """Add `ability`. Sheets are read with this too, as with `upgrade_bonus`."""
    ability = ""
    if status.get("armor"):
        ability = "Altruist"
    elif not status.get("out"):
        ability = _STATUS_ABILITIES.get(status["name"], "")
    return {"ability": ability, **status}


def _add_keys_to_consequences(roll: Stored) -> None:
    """Upgrade every consequence, term, bonus and status inside a stored Roll or DirectHarm."""
    spec, characters = roll["claim"], [*roll.get("stood", ())]
    terms, statuses = [*roll.get("damage", ())], []
    bonuses = [*spec.get("banked", ()), *spec.get("late_help", ())]
    if strike := spec.get("strike"):
        terms += [term for target in strike["targets"] for term in target.get("armor", ())]
    for each in roll.get("consequences", ()):
        each["kind"] = _STEP_KINDS_BY_PREFIX.get(each["key"].partition("-")[0], "other")
        bonuses += (*each.get("banked", ()), *each.get("drawn", ()))
        statuses += each.get("begun", ())
        if each.get("harm"):
            terms += each["harm"]["terms"]
        if each.get("last_slot"):
            terms.append(each["last_slot"])
        if each.get("stood"):
            characters.append(each["stood"])
    for character in characters:
        bonuses += character.get("bank", ())
        statuses += character.get("states", ())
    for term in terms:
        term.update(_term_keys(term))
    for bonus in bonuses:
        bonus.update(upgrade_bonus(bonus))
    for status in statuses:
        status.update(upgrade_status(status))


def _term_keys(term: Stored) -> Stored:
    label = term["source"]
    if label in ABILITIES:
        return {"kind": "ability", "ability": label}
    if label.startswith("Shielded by "):
        return {"kind": "ability", "ability": "Altruist"}
    return {"kind": _TERM_KINDS.get(label, "damage_die" if term.get("thrown") else "dealt")}


def _add_rules_to_breakdown(breakdown: Stored, spec: Stored) -> None:
    lifted_by = breakdown.get("lifted_by", "")
    breakdown["lifted_by_rule"] = _MINIMUM_RULES.get(lifted_by, lifted_by)
    # The flat lines are in this order, after Depravity if it applies.
    rules = [_power_rule(each) for each in spec.get("powers", ()) if each["gift"] == "bonus"]
    bonuses = (*spec.get("banked", ()), *spec.get("late_help", ()))
    rules += [each["rule"] for each in bonuses if each.get("boon") != "advantage"]
    if spec.get("ruling"):
        rules.append("Amendments")
    for line in reversed(breakdown["lines"]):
        if line["part"]["role"] == "flat":
            line["part"]["flat_rule"] = rules.pop() if rules else "F5"


def _power_rule(power: Stored) -> str:
    if power["key"] in ABILITIES:
        return str(power["key"])
    extras = (*power["cost"].values(), power["tags"], power["limit"], power["automatic"])
    return "B6" if power["amount"] != 1 or power["also"] or any(extras) else "E3"

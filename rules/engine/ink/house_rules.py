"""House rules. Each default is the book's reading, where the book has one."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Switches:
    aegis_covers: Literal["costs_and_harm", "harm_only"] = "costs_and_harm"
    real_dice: Literal["allowed", "server_only"] = "allowed"
    helpers: Literal["one", "any"] = "one"
    curse: Literal["permanent", "clearable"] = "permanent"
    recovery_spends: Literal["cleared", "total"] = "cleared"
    hormetic_lasts: Literal["session", "day"] = "session"
    hormetic_ink: Literal["stains", "none"] = "stains"
    regifting: Literal["always", "through_dean"] = "always"
    # A number, or "none".
    competence_cap: str = "none"
    stain_overflow: Literal["lost", "carries"] = "lost"
    strike_lands: Literal["next_attack", "overflow"] = "next_attack"
    damage_explodes: Literal["yes", "no"] = "yes"
    damage_floor: Literal["scholars", "none", "everyone"] = "scholars"
    passives: Literal["one", "every"] = "one"
    learning_a_spell: Literal["four_searches", "three_searches"] = "four_searches"


@dataclass(frozen=True)
class HouseRule:
    question: str
    rule: str
    answers: dict[str, str]


HOUSE_RULES = {
    "aegis_covers": HouseRule(
        "Aegis covers", "T5", {"costs_and_harm": "Costs and harm", "harm_only": "Harm only"}
    ),
    "real_dice": HouseRule(
        "Real dice", "T8", {"allowed": "Allowed", "server_only": "The server rolls everything"}
    ),
    "helpers": HouseRule("Helpers on one test", "H1", {"one": "One", "any": "Any number"}),
    "curse": HouseRule(
        "The Curse",
        "H4",
        {"permanent": "Stress never falls below 5", "clearable": "The five can be cleared"},
    ),
    "recovery_spends": HouseRule(
        "Recovery spends",
        "S5",
        {"cleared": "As much Rest as it clears", "total": "The whole total"},
    ),
    "hormetic_lasts": HouseRule(
        "A hormetic stressor lasts", "S6", {"session": "The session", "day": "The day"}
    ),
    "hormetic_ink": HouseRule(
        "A hormetic stressor gives", "S6", {"stains": "Ink Stain", "none": "No Ink Stain"}
    ),
    "regifting": HouseRule(
        "Giving a Token clears 1 Stress",
        "K4",
        {"always": "Every time", "through_dean": "Not if it was a gift"},
    ),
    "competence_cap": HouseRule(
        "Competence stops at",
        "M2",
        {"none": "No cap"} | {str(cap): str(cap) for cap in range(2, 11)},
    ),
    "stain_overflow": HouseRule(
        "Stain past the fifth", "B5", {"lost": "Is lost", "carries": "Carries over"}
    ),
    "strike_lands": HouseRule(
        "A strike lands",
        "S2",
        {
            "next_attack": "On the next Attack, once Maxed",
            "overflow": "As soon as Stress overflows",
        },
    ),
    "damage_explodes": HouseRule("Damage dice explode", "F3", {"yes": "Yes", "no": "No"}),
    "damage_floor": HouseRule(
        "A hit deals at least Competence",
        "F8",
        {"scholars": "A Scholar’s does", "everyone": "Everyone’s does", "none": "Nobody’s does"},
    ),
    "passives": HouseRule(
        "A caster has the passive of",
        "G5",
        {"one": "One family, which they pick", "every": "Every family they have a feature in"},
    ),
    "learning_a_spell": HouseRule(
        "Learning a Spell takes",
        "C1",
        {
            "four_searches": "Four searches, then 8 Rest",
            "three_searches": "Three searches, and 8 Rest for the last",
        },
    ),
}


def changed_rules(switches: Switches) -> list[tuple[HouseRule, str]]:
    """Each that is not at its default, with the answer chosen."""
    return [
        (rule, rule.answers[chosen])
        for key, rule in HOUSE_RULES.items()
        if (chosen := getattr(switches, key)) != getattr(Switches, key)
    ]

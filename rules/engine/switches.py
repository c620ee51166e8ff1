"""House rules. Each default is the book's reading, where the book has one."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Switches:
    aegis_covers: Literal["costs_and_harm", "harm_only"] = "costs_and_harm"
    real_dice: Literal["allowed", "server_only"] = "allowed"
    helpers: Literal["one", "any"] = "one"
    curse: Literal["permanent", "clearable"] = "permanent"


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
}

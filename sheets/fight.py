"""What a Seat may see of a fight: its Foes and the turn order."""

from dataclasses import dataclass

from rules.engine.abilities import held_by
from rules.engine.tracks import Standing
from rules.engine.turns import Fighter, Order, order_of
from rules.models import Seat
from sheets.models import Character, Encounter, Foe
from sheets.party import Party


@dataclass(frozen=True)
class FoeSeen:
    key: str
    name: str
    condition: str
    states: tuple[str, ...]
    is_out: bool
    is_unhurt: bool
    # None for players, unless the Dean has shown this Foe's figures.
    standing: Standing | None


def foe_for(seat: Seat, foe: Foe) -> FoeSeen:
    standing = foe.standing
    return FoeSeen(
        foe.uid,
        foe.name,
        next((state.name for state in standing.states if state.out), standing.condition),
        tuple(state.name for state in standing.states if not state.out),
        standing.is_out,
        not (standing.stress or standing.is_out),
        standing if seat.is_dean or foe.shown else None,
    )


def fighter(encounter: Encounter, character: Character) -> Fighter:
    turn = dict(character.turn)
    is_this_encounter = turn.pop("encounter", "") == encounter.uid
    is_foe = isinstance(character, Foe)
    return Fighter(character.uid, character.name, is_foe, **(turn if is_this_encounter else {}))


def turn_order(party: Party, encounter: Encounter) -> Order:
    """A Scholar whom no player has claimed yet takes no turn."""
    everyone = [*(each for each in party if not each.claimable), *party.foes]
    out = [each for each in everyone if each.standing.is_out]
    return order_of(
        [fighter(encounter, each) for each in everyone if each not in out],
        [fighter(encounter, each) for each in out],
        surprised=encounter.surprised,
    )


def surprise_reminders(party: Party) -> list[str]:
    return [
        f"{ability.name}: {scholar.name} {ability.on_surprise}."
        for scholar in party.standings.values()
        for ability in held_by(scholar)
        if ability.on_surprise
    ]

"""What a Seat may see of a fight: its Foes and the turn order."""

from dataclasses import dataclass

from rules.engine.ink.abilities import abilities_of
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.turn_order import Combatant, TurnOrder, order_of
from rules.models import Seat
from sheets.ink.party import Party
from sheets.models import Character, Encounter, Foe, Person


@dataclass(frozen=True)
class FoeView:
    key: str
    name: str
    condition: str
    statuses: tuple[str, ...]
    is_out: bool
    is_unhurt: bool
    # None unless the Dean has shown this Foe's figures, or nobody else can see the Dean's screen.
    stats: CharacterStats | None


def foe_for(foe: Foe, *, uncovered: bool) -> FoeView:
    stats = foe.stats
    return FoeView(
        foe.uid,
        foe.name,
        next((status.name for status in stats.statuses if status.out), stats.condition),
        tuple(status.name for status in stats.statuses if not status.out),
        stats.is_out,
        not (stats.stress or stats.is_out),
        stats if uncovered or foe.shown else None,
    )


def as_combatant(encounter: Encounter, character: Character) -> Combatant:
    turn = dict(character.turn)
    is_this_encounter = turn.pop("encounter", "") == encounter.uid
    is_foe = isinstance(character, Foe)
    return Combatant(character.uid, character.name, is_foe, **(turn if is_this_encounter else {}))


def turn_order(party: Party, encounter: Encounter) -> TurnOrder:
    """A Scholar whom no player has claimed yet takes no turn, nor one in another scene."""
    here = (each for each in party if not (each.claimable or each.uid in party.table.elsewhere))
    everyone = [*here, *party.foes]
    out = [each for each in everyone if each.states and each.stats.is_out]
    return order_of(
        [as_combatant(encounter, each) for each in everyone if each not in out],
        [as_combatant(encounter, each) for each in out],
        surprised=encounter.surprised,
    )


def surprise_reminders(party: Party) -> list[str]:
    return [
        f"{ability.name}: {scholar.name} {ability.on_surprise}."
        for scholar in party.all_stats.values()
        for ability in abilities_of(scholar)
        if ability.on_surprise
    ]


def stat_line_of(seat: Seat, person: Person) -> str:
    foe = Foe.objects.filter(person=person, removed=False).last()
    stats = foe_for(foe, uncovered=seat.sees_sealed).stats if foe else None
    return stats.figures.stat_line if stats and stats.figures else ""

"""Passing time: sessions, scenes, hours and days, and awarding XP."""

from collections.abc import Collection
from dataclasses import replace

from rules.engine import bank, resting, tracks
from rules.engine.states import Ending
from rules.engine.tracks import Standing
from rules.models import Card, Seat
from rules.recording import Recording, recording, require_dean
from sheets.actions.asking import withdraw_all
from sheets.models import Encounter
from sheets.party import Party


def after_opening(entry: Recording) -> Card:
    party, table = _party_for_dean(entry), entry.table
    # Keep the scene if a fight from the last session is still running.
    ended = [] if party.encounter else change_scene(entry, party, "")
    return party.record(entry, "play", f"Session {table.session} begins", details=ended)


def after_closing(entry: Recording, xp: int) -> Card:
    party, table = _party_for_dean(entry), entry.table
    after = [_with_xp(each, xp) for each in _states_after(entry, party, "session")]
    return party.record(entry, "book-open", f"Session {table.session} ends", *after)


def award_xp(seat: Seat, amount: int, scholar_uids: Collection[str] = ()) -> Card:
    """With no Scholar named, to everyone."""
    with recording(seat) as entry:
        party = _party_for_dean(entry)
        scholars = [party.scholar(uid) for uid in dict.fromkeys(scholar_uids)] or list(party)
        after = [_with_xp(each.standing, amount) for each in scholars]
        who = after[0].name if len(after) == 1 else "each"
        return party.record(entry, "sparkles", f"The Dean awards {amount} XP to {who}", *after)


def pass_hours(seat: Seat, hours: int, resting_uids: Collection[str]) -> Card:
    with recording(seat) as entry:
        party = _party_for_dean(entry)
        sleepers = [party.scholar(uid) for uid in dict.fromkeys(resting_uids)]
        entry.set(entry.table, hours=entry.table.hours + hours)
        title = "An hour passes" if hours == 1 else f"{hours} hours pass"
        who = f"Resting: {', '.join(each.name for each in sleepers) or 'nobody'}"
        ended = party.end_statuses(entry, lambda each: each.expire_statuses(Ending.HOURS))
        after = [resting.rest(each.standing, hours) for each in sleepers]
        return party.record(entry, "clock", title, *after, details=[who, *ended])


def new_day(seat: Seat) -> Card:
    with recording(seat) as entry:
        party = _party_for_dean(entry)
        entry.set(entry.table, day=entry.table.day + 1, hours=0)
        ended = party.end_statuses(
            entry, lambda each: each.expire_statuses(Ending.HOURS).expire_statuses(Ending.DAY)
        )
        after = map(bank.at_dawn, _states_after(entry, party, "day"))
        return party.record(entry, "sunrise", f"Day {entry.table.day} dawns", *after, details=ended)


def new_scene(seat: Seat, name: str = "") -> Card:
    with recording(seat) as entry:
        party = _party_for_dean(entry)
        ended = ["The encounter ends"] if party.encounter else []
        ended += change_scene(entry, party, name)
        return party.record(entry, "book-open", name or "A new scene", details=ended)


def _party_for_dean(entry: Recording) -> Party:
    require_dean(entry.seat)
    return Party(entry.table)


def change_scene(entry: Recording, party: Party, name: str) -> list[str]:
    """Start a new scene, ending any fight. Return log lines for the statuses that end."""
    ended = party.end_statuses(entry, lambda each: each.expire_statuses(Ending.SCENE))
    if party.encounter:
        entry.set(party.encounter, stage=Encounter.Stage.OVER.value)
    for foe in party.foes:
        withdraw_all(entry, foe.uid)
    entry.set(entry.table, scene_name=name)
    next_scene(entry, party)
    return ended


def next_scene(entry: Recording, party: Party) -> None:
    entry.set(entry.table, scene=entry.table.scene + 1)
    party.update(entry, *(replace(each, tally=()) for each in party.standings.values()))


def _states_after(entry: Recording, party: Party, period: str) -> list[Standing]:
    """Every Scholar's state once a "session" or a "day" ends, which may end Hormetic."""
    lapses = entry.switches.hormetic_lasts == period
    return [resting.lapse(each) if lapses else each for each in party.standings.values()]


def _with_xp(scholar: Standing, xp: int) -> Standing:
    return tracks.set_by_dean(scholar, "xp", scholar.xp + xp)

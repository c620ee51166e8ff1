"""Passing time: sessions, scenes, hours and days, and awarding XP."""

from collections.abc import Collection
from dataclasses import replace

from rules.engine.ink.character import resting, tracks
from rules.engine.ink.character.status_effects import Expiry
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.rolls import banked_bonuses
from rules.log.recording import Recording, recording, require_dean
from rules.log.scene_counter import advance_scene_counter
from rules.models import Card, Offer, Seat
from sheets.ink.fights.pausing import foes_still_fighting
from sheets.ink.log.queries import FLASHBACK
from sheets.ink.party import Party
from sheets.ink.table import switches_at


def on_session_start(action: Recording, renewed: Collection[str]) -> Card:
    party, table = _party_for_dean(action), action.table
    ended = renew_scene(action, party, renewed)
    return party.record(action, "play", f"Session {table.session} begins", details=ended)


def on_session_end(action: Recording, xp: int) -> Card:
    party, table = _party_for_dean(action), action.table
    after = [_with_xp(each, xp) for each in _stats_after(action, party, "session")]
    return party.record(action, "book-open", f"Session {table.session} ends", *after)


def award_xp(seat: Seat, amount: int, scholar_uids: Collection[str] = ()) -> Card:
    """With no `scholar_uids`, every Scholar gets it."""
    with recording(seat) as action:
        party = _party_for_dean(action)
        scholars = [party.scholar(uid) for uid in dict.fromkeys(scholar_uids)] or list(party)
        after = [_with_xp(each.stats, amount) for each in scholars]
        who = after[0].name if len(after) == 1 else "each"
        return party.record(action, "sparkles", f"The Dean awards {amount} XP to {who}", *after)


def pass_hours(seat: Seat, hours: int, resting_uids: Collection[str]) -> Card:
    with recording(seat) as action:
        party = _party_for_dean(action)
        sleepers = [party.scholar(uid) for uid in dict.fromkeys(resting_uids)]
        action.set(action.table, hours=action.table.hours + hours)
        title = "An hour passes" if hours == 1 else f"{hours} hours pass"
        who = f"Resting: {', '.join(each.name for each in sleepers) or 'nobody'}"
        ended = party.end_statuses(action, lambda each: each.expire_statuses(Expiry.HOURS))
        after = [resting.rest(each.stats, hours) for each in sleepers]
        return party.record(action, "clock", title, *after, details=[who, *ended])


def new_day(seat: Seat) -> Card:
    with recording(seat) as action:
        party = _party_for_dean(action)
        action.set(action.table, day=action.table.day + 1, hours=0)
        ended = party.end_statuses(
            action, lambda each: each.expire_statuses(Expiry.HOURS).expire_statuses(Expiry.DAY)
        )
        after = map(banked_bonuses.start_new_day, _stats_after(action, party, "day"))
        title = f"Day {action.table.day} dawns"
        return party.record(action, "sunrise", title, *after, details=ended)


def renew_scene(action: Recording, party: Party, uids: Collection[str]) -> list[str]:
    """End the scene for these characters. Return log lines for the statuses that end."""
    ended = party.end_statuses(action, lambda each: each.expire_statuses(Expiry.SCENE), uids)
    clear_tallies(action, party, uids)
    for offer in Offer.objects.filter(
        table=action.table, removed=False, kind=FLASHBACK, subject__in=uids
    ):
        action.set(offer, removed=True)
    return ended


def clear_tallies(action: Recording, party: Party, uids: Collection[str]) -> None:
    # A Foe keeps its scene too, or amending its Attack after a cut would not move the tally.
    advance_scene_counter(action, [*party.all_stats, *foes_still_fighting(action.table)], uids)
    renewed = [stats for uid, stats in party.all_stats.items() if uid in uids]
    party.update(action, *(replace(each, tally=()) for each in renewed))


def _stats_after(action: Recording, party: Party, period: str) -> list[CharacterStats]:
    """Every Scholar's stats once a "session" or a "day" ends, which may end Hormetic."""
    if switches_at(action.table).hormetic_lasts == period:
        return [resting.remove_hormetic_slots(each) for each in party.all_stats.values()]
    return list(party.all_stats.values())


def _with_xp(stats: CharacterStats, xp: int) -> CharacterStats:
    return tracks.set_by_dean(stats, "xp", stats.xp + xp)


def _party_for_dean(action: Recording) -> Party:
    require_dean(action.seat)
    return Party(action.table)

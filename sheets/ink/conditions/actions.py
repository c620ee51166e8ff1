"""Giving a Scholar or a Foe a condition. It ends like any other status."""

from rules.engine.ink.character.status_effects import Condition, Expiry, StatusEffect
from rules.engine.ink.rolls.spec import Tag
from rules.engine.refusal import Refusal
from rules.log.recording import recording, require_dean
from rules.log.search_index import name_key
from rules.models import Card, Seat, Undo, new_uid
from sheets.ink.party import Party

MAX_CONDITIONS = 10
ENDS = {
    None: "until the Dean ends it",
    Expiry.SCENE: "for this scene",
    Expiry.HOURS: "until time passes",
    Expiry.DAY: "until tomorrow",
}


def give_condition(
    seat: Seat,
    uid: str,
    name: str,
    *,
    bonus: int = 0,
    penalty: int = 0,
    tags: tuple[Tag, ...] = (),
    ends: Expiry | None = None,
) -> Card:
    """It replaces a condition of the same name."""
    with recording(seat) as action:
        require_dean(seat)
        party = Party(action.table)
        character = party.character(uid)
        stats = character.stats.without_statuses(
            lambda each: each.condition is not None and name_key(each.name) == name_key(name)
        )
        if sum(each.condition is not None for each in stats.statuses) >= MAX_CONDITIONS:
            raise Refusal(f"Nobody can have more than {MAX_CONDITIONS} conditions.", "name")
        condition = Condition(f"condition-{new_uid()}", name, bonus, penalty, tags)
        effect = (
            f"{condition.effect} on {', '.join(tags) or 'any test'}" if condition.effect else ""
        )
        lasts = ", ".join(filter(None, (effect, ENDS[ends])))
        status = StatusEffect(
            condition.key, name, lasts, (ends,) if ends else (), condition=condition
        )
        party.update(action, stats.with_status(status))
        action.depend_on(character, field="person")
        return action.note("scale", f"{character.name}: {name}", lasts, undo=Undo.DEAN, subject=uid)

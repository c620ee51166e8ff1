"""Changing one house rule."""

from dataclasses import asdict

from rules.engine.ink.house_rules import HOUSE_RULES
from rules.engine.refusal import Refusal
from rules.log.recording import recording, require_dean
from rules.models import Seat, Undo
from sheets.ink.table import switches_at


def set_switch(seat: Seat, switch: str, answer: str) -> None:
    with recording(seat) as action:
        require_dean(seat)
        rule = HOUSE_RULES.get(switch)
        if rule is None or answer not in rule.answers:
            raise Refusal("There is no such house rule.")
        if asdict(switches_at(action.table))[switch] != answer:
            action.set(action.table, house_rules={**action.table.house_rules, switch: answer})
            detail = f"{rule.question}: {rule.answers[answer]}"
            action.note("scale", "The Dean sets a house rule", detail, undo=Undo.DEAN)

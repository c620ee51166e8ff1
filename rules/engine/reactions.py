"""Reactions: the abilities that a Scholar can use on a card after its roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.abilities import held_by
from rules.engine.abilities.ability import Moment, Window
from rules.engine.claims import Cost
from rules.engine.marking import can_pay
from rules.engine.strikes import Blow, Reaction
from rules.engine.tracks import Standing


@dataclass(frozen=True)
class Opening:
    reaction: Reaction
    does: str
    cost: Cost
    window: Window


def openings(holder: Standing, context: Moment, results: tuple[Blow, ...]) -> Iterator[Opening]:
    taken = {each.key for each in context.claim.reactions}
    per_target = [replace(context, result=result) for result in results]
    for ability in held_by(holder):
        for now in (context, *per_target):
            if not (does := ability.reaction(holder, now)):
                continue
            target = now.result.target.key if now.result else ""
            reaction = Reaction(ability.name, holder.named, target, holder.competence)
            if reaction.key not in taken and can_pay(holder, ability.cost, context.switches):
                yield Opening(reaction, does, ability.cost, ability.window)

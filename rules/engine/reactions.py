"""The abilities that can be taken up on a card."""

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


def openings(holder: Standing, moment: Moment, blows: tuple[Blow, ...]) -> Iterator[Opening]:
    taken = {each.key for each in moment.claim.reactions}
    moments = [replace(moment, blow=blow) for blow in blows]
    for ability in held_by(holder):
        for now in (moment, *moments):
            if not (does := ability.reaction(holder, now)):
                continue
            target = now.blow.target.key if now.blow else ""
            reaction = Reaction(ability.name, holder.named, target, holder.competence)
            if reaction.key not in taken and can_pay(holder, ability.cost, moment.switches):
                yield Opening(reaction, does, ability.cost, ability.window)

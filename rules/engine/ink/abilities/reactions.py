"""Reactions: the abilities that a Scholar can use on a card after its roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.ink.abilities import abilities_of
from rules.engine.ink.abilities.ability import ReactionContext, ReactionWindow
from rules.engine.ink.character.tracks import CharacterStats
from rules.engine.ink.combat.mark_stress import can_pay
from rules.engine.ink.combat.strikes import Reaction, TargetResult
from rules.engine.ink.rolls.spec import Cost


@dataclass(frozen=True)
class AvailableReaction:
    reaction: Reaction
    does: str
    cost: Cost
    window: ReactionWindow


def reactions_available_to(
    holder: CharacterStats, context: ReactionContext, results: tuple[TargetResult, ...]
) -> Iterator[AvailableReaction]:
    taken = {each.key for each in context.spec.reactions}
    per_target = [replace(context, result=result) for result in results]
    for ability in abilities_of(holder):
        for now in (context, *per_target):
            if not (does := ability.reaction(holder, now)):
                continue
            target = now.result.target.key if now.result else ""
            reaction = Reaction(ability.name, holder.named, target, holder.competence)
            if reaction.key not in taken and can_pay(holder, ability.cost, context.switches):
                yield AvailableReaction(reaction, does, ability.cost, ability.window)

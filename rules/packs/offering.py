"""A pack without what the Dean has hidden."""

from collections.abc import Iterable
from typing import Any, TypeVar

from rules.packs.schema import Content, Hideable, Pack, Pigmentation, ScholarClass

C = TypeVar("C", bound=Content)


def offered(pack: Pack) -> Pack:
    """A hidden Class stays, for the Scholars who have it: see `Pack.open_classes`."""
    families = {each.key for each in pack.weapon_families if not each.hidden}
    classes = tuple(_offered_class(each, families) for each in pack.classes)
    return _shown(pack).model_copy(update={"classes": classes})


def _offered_class(calling: ScholarClass, families: set[str]) -> ScholarClass:
    # A choice that is emptied keeps its place, since a sheet's kit is keyed by it.
    kit = tuple(
        tuple(
            item if item.family in families else item.model_copy(update={"family": ""})
            for item in _without_hidden(options)
        )
        for options in calling.equipment
    )
    tree = tuple(closed_up(calling.pigmentations))
    return _shown(calling).model_copy(update={"equipment": kit, "pigmentations": tree})


def closed_up(tree: Iterable[Pigmentation]) -> Iterable[Pigmentation]:
    """Whatever needed a hidden Pigmentation needs what that one did."""
    stand_ins: dict[str, tuple[str, ...]] = {}
    for node in tree:
        needs = tuple(dict.fromkeys(key for each in node.needs for key in stand_ins[each]))
        stand_ins[node.key] = needs if node.hidden else (node.key,)
        if not node.hidden:
            yield node.model_copy(update={"needs": needs})


def _shown(content: C) -> C:
    return content.model_copy(update={field: _without_hidden(value) for field, value in content})


def _without_hidden(value: Any) -> Any:
    if isinstance(value, tuple):
        kept = (each for each in value if not (isinstance(each, Hideable) and each.hidden))
        return tuple(map(_without_hidden, kept))
    return _shown(value) if isinstance(value, Content) else value

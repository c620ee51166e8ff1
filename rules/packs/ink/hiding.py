"""Filtering out the pack entries that the Dean has hidden."""

from collections.abc import Iterable
from typing import Any, TypeVar

from rules.packs.improv import ImprovTables
from rules.packs.ink.schema import Pack, Pigmentation, ScholarClass
from rules.packs.schema import Hideable, PackModel

C = TypeVar("C", bound=PackModel)


def without_hidden(pack: Pack) -> Pack:
    """A hidden Class stays, for the Scholars who have it: see `Pack.open_classes`."""
    families = {each.key for each in pack.weapon_families if not each.hidden}
    classes = tuple(_filtered_class(each, families) for each in pack.classes)
    # The improvising tables are long, and are filtered when they are drawn on.
    rest = _filtered_model(pack.model_copy(update={"improv": ImprovTables()}))
    return rest.model_copy(update={"classes": classes, "improv": pack.improv})


def _filtered_class(scholar_class: ScholarClass, families: set[str]) -> ScholarClass:
    # Keep empty choices, since a sheet refers to each choice by its index.
    kit = tuple(
        tuple(
            item if item.family in families else item.model_copy(update={"family": ""})
            for item in _filtered(options)
        )
        for options in scholar_class.equipment
    )
    tree = tuple(without_hidden_nodes(scholar_class.pigmentations))
    return _filtered_model(scholar_class).model_copy(
        update={"equipment": kit, "pigmentations": tree}
    )


def without_hidden_nodes(tree: Iterable[Pigmentation]) -> Iterable[Pigmentation]:
    """Drop hidden Pigmentations. Their dependants inherit their prerequisites."""
    stand_ins: dict[str, tuple[str, ...]] = {}
    for node in tree:
        needs = tuple(dict.fromkeys(key for each in node.needs for key in stand_ins[each]))
        stand_ins[node.key] = needs if node.hidden else (node.key,)
        if not node.hidden:
            yield node.model_copy(update={"needs": needs})


def _filtered_model(content: C) -> C:
    return content.model_copy(update={field: _filtered(value) for field, value in content})


def _filtered(value: Any) -> Any:
    if isinstance(value, tuple):
        kept = (each for each in value if not (isinstance(each, Hideable) and each.hidden))
        return tuple(map(_filtered, kept))
    return _filtered_model(value) if isinstance(value, PackModel) else value

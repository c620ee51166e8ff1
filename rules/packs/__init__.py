"""What the book leaves blank, as data. Each Table keeps its own copy."""

from functools import cache, lru_cache
from importlib.resources import files

import yaml

from rules.models import PackCopy, Table
from rules.packs.schema import Pack


@cache
def starter() -> Pack:
    return Pack.model_validate(yaml.safe_load((files(__name__) / "starter.yaml").read_bytes()))


def install(table: Table, pack: Pack) -> None:
    PackCopy.objects.update_or_create(table=table, defaults={"content": pack.model_dump_json()})


def pack_of(table: Table) -> Pack:
    return _parsed(PackCopy.objects.values_list("content", flat=True).get(table=table))


@lru_cache(maxsize=32)
def _parsed(content: str) -> Pack:
    return Pack.model_validate_json(content)

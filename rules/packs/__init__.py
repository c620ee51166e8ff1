"""What the book leaves blank, as data. Each Table keeps its own copy."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import yaml

from rules.models import PackCopy, Table
from rules.packs.salt import SaltPack
from rules.packs.schema import Content, Pack

COPIES_KEPT = 30


@cache
def starter() -> Pack:
    return Pack.model_validate(_shipped("starter.yaml"))


@cache
def salt_starter() -> SaltPack:
    return SaltPack.model_validate(_shipped("salt.yaml"))


def install(table: Table, pack: Content, summary: str = "") -> None:
    PackCopy.objects.create(table=table, content=pack.model_dump_json(), summary=summary)
    copies = PackCopy.objects.filter(table=table).order_by("-pk").values_list("pk", flat=True)
    PackCopy.objects.filter(pk__in=list(copies[COPIES_KEPT:])).delete()


def pack_of(table: Table) -> Pack:
    return _parsed(_stored(table))


def salt_pack_of(table: Table) -> SaltPack:
    return SaltPack.model_validate_json(_stored(table))


def _shipped(name: str) -> Any:
    return yaml.safe_load((files(__name__) / name).read_bytes())


def _stored(table: Table) -> str:
    return PackCopy.objects.values_list("content", flat=True).filter(table=table).latest("pk")


@lru_cache(maxsize=32)
def _parsed(content: str) -> Pack:
    return Pack.model_validate_json(content)

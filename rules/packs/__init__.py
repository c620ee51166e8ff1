"""What the book leaves blank, as data. Each Table keeps its own copy."""

from functools import cache, lru_cache
from importlib import resources

from rules.models import PackCopy, Table
from rules.packs.checking import MODELS, AnyPack
from rules.packs.files import read_pack
from rules.packs.offering import offered
from rules.packs.salt import SaltPack
from rules.packs.schema import Content, Pack

COPIES_KEPT = 30


@cache
def starter() -> Pack:
    pack = _shipped("starter.yaml")
    assert isinstance(pack, Pack)
    return pack


@cache
def salt_starter() -> SaltPack:
    pack = _shipped("salt.yaml")
    assert isinstance(pack, SaltPack)
    return pack


def install(table: Table, pack: Content, summary: str = "") -> None:
    PackCopy.objects.create(table=table, content=pack.model_dump_json(), summary=summary)
    copies = PackCopy.objects.filter(table=table).order_by("-pk").values_list("pk", flat=True)
    PackCopy.objects.filter(pk__in=list(copies[COPIES_KEPT:])).delete()


def pack_of(table: Table, *, with_hidden: bool = False) -> Pack:
    return _parsed(_stored(table), with_hidden)


def salt_pack_of(table: Table) -> SaltPack:
    return SaltPack.model_validate_json(_stored(table))


def whole_pack_of(table: Table) -> AnyPack:
    """Of either game, as the Dean edits it."""
    return MODELS[table.game].model_validate_json(_stored(table))


def version_of(table: Table) -> int:
    return PackCopy.objects.values_list("pk", flat=True).filter(table=table).latest("pk")


def _shipped(name: str) -> AnyPack:
    return read_pack((resources.files(__name__) / name).read_bytes())


def _stored(table: Table) -> str:
    return PackCopy.objects.values_list("content", flat=True).filter(table=table).latest("pk")


@lru_cache(maxsize=32)
def _parsed(content: str, with_hidden: bool) -> Pack:
    pack = Pack.model_validate_json(content)
    return pack if with_hidden else offered(pack)

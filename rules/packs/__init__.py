"""Loading and storing packs: the content that the rulebook leaves blank. Each Table has a copy."""

from functools import cache, lru_cache
from importlib import resources
from itertools import accumulate

from django.db.models.functions import Length

from rules.models import PackCopy, Table
from rules.packs.checking import MODELS, AnyPack
from rules.packs.files import read_pack
from rules.packs.offering import offered
from rules.packs.salt import SaltPack
from rules.packs.schema import Content, Pack

COPIES_KEPT = 30
# The total size of a Table's stored copies. The latest two are kept whatever their size.
CHARACTERS_KEPT = 10_000_000
# In characters. Parsed, a pack takes over ten times as many bytes, so few large ones are cached.
LARGE = 200_000


@cache
def starter() -> Pack:
    pack = _read_bundled("starter.yaml")
    assert isinstance(pack, Pack)
    return pack


@cache
def salt_starter() -> SaltPack:
    pack = _read_bundled("salt.yaml")
    assert isinstance(pack, SaltPack)
    return pack


def install(table: Table, pack: Content, summary: str = "") -> None:
    PackCopy.objects.create(table=table, content=pack.model_dump_json(), summary=summary)
    copies = PackCopy.objects.filter(table=table).order_by("-pk")
    pks, sizes = zip(*copies.values_list("pk", Length("content"))[:COPIES_KEPT], strict=True)
    kept = max(sum(total <= CHARACTERS_KEPT for total in accumulate(sizes)), 2)
    copies.exclude(pk__in=pks[:kept]).delete()


def pack_of(table: Table, *, with_hidden: bool = False) -> Pack:
    content = _latest_json(table)
    parse = _parsed_large if len(content) > LARGE else _parsed_small
    return parse(content, with_hidden)


def salt_pack_of(table: Table) -> SaltPack:
    return SaltPack.model_validate_json(_latest_json(table))


def whole_pack_of(table: Table) -> AnyPack:
    """The Table's pack for either game, including hidden entries."""
    return latest(table)[1]


def pack_at(table: Table, version: int) -> AnyPack | None:
    """None if that version is no longer kept."""
    copy = PackCopy.objects.filter(table=table, pk=version).first()
    return MODELS[table.game].model_validate_json(copy.content) if copy else None


def latest(table: Table) -> tuple[int, AnyPack]:
    """The whole pack with its version, read together."""
    copy = PackCopy.objects.filter(table=table).latest("pk")
    return copy.pk, MODELS[table.game].model_validate_json(copy.content)


def version_of(table: Table) -> int:
    return PackCopy.objects.values_list("pk", flat=True).filter(table=table).latest("pk")


def _read_bundled(name: str) -> AnyPack:
    return read_pack((resources.files(__name__) / name).read_bytes())


def _latest_json(table: Table) -> str:
    return PackCopy.objects.values_list("content", flat=True).filter(table=table).latest("pk")


def _parsed(content: str, with_hidden: bool) -> Pack:
    pack = Pack.model_validate_json(content)
    return pack if with_hidden else offered(pack)


_parsed_small = lru_cache(maxsize=32)(_parsed)
_parsed_large = lru_cache(maxsize=6)(_parsed)

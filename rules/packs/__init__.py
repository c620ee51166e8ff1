"""Loading and storing packs: the content that the rulebook leaves blank. Each Table has a copy."""

from importlib import resources
from itertools import accumulate

from django.db.models.functions import Length

from rules.models import PackVersion, Table
from rules.packs.files import read_pack
from rules.packs.schema import PackModel
from rules.packs.validation import PACK_MODELS, AnyPack

COPIES_KEPT = 30
# The total size of a Table's stored copies. The latest two are kept whatever their size.
CHARACTERS_KEPT = 10_000_000


def install(table: Table, pack: PackModel, summary: str = "") -> None:
    PackVersion.objects.create(table=table, content=pack.model_dump_json(), summary=summary)
    copies = PackVersion.objects.filter(table=table).order_by("-pk")
    pks, sizes = zip(*copies.values_list("pk", Length("content"))[:COPIES_KEPT], strict=True)
    kept = max(sum(total <= CHARACTERS_KEPT for total in accumulate(sizes)), 2)
    copies.exclude(pk__in=pks[:kept]).delete()


def whole_pack_of(table: Table) -> AnyPack:
    """The Table's pack for either game, including hidden entries."""
    return latest_pack(table)[1]


def pack_at(table: Table, version: int) -> AnyPack | None:
    """None if that version is no longer kept."""
    copy = PackVersion.objects.filter(table=table, pk=version).first()
    return PACK_MODELS[table.game].model_validate_json(copy.content) if copy else None


def latest_pack(table: Table) -> tuple[int, AnyPack]:
    """The whole pack with its version, read together."""
    copy = PackVersion.objects.filter(table=table).latest("pk")
    return copy.pk, PACK_MODELS[table.game].model_validate_json(copy.content)


def version_of(table: Table) -> int:
    return PackVersion.objects.values_list("pk", flat=True).filter(table=table).latest("pk")


def read_bundled(name: str) -> AnyPack:
    return read_pack((resources.files(__name__) / name).read_bytes())


def latest_json(table: Table) -> str:
    return PackVersion.objects.values_list("content", flat=True).filter(table=table).latest("pk")

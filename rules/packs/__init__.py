"""Loading and storing packs: the content that the rulebook leaves blank. Each Table has a copy."""

from itertools import accumulate

from django.db.models.functions import Length

from rules.models import PackVersion, Table
from rules.packs.improv import ImprovTables, starter_tables
from rules.packs.schema import AnyPack, pack_model

VERSIONS_KEPT = 30
# The total size of a Table's stored versions. The latest two are kept whatever their size.
CHARACTERS_KEPT = 10_000_000


def install(table: Table, pack: AnyPack, summary: str = "") -> None:
    # The starter's improvising tables are most of a pack's size, and need not be stored.
    unchanged = {"improv"} if improv_tables(pack) == starter_tables(table.game) else None
    content = pack.model_dump_json(exclude=unchanged)
    PackVersion.objects.create(table=table, content=content, summary=summary)
    versions = PackVersion.objects.filter(table=table).order_by("-pk")
    pks, sizes = zip(*versions.values_list("pk", Length("content"))[:VERSIONS_KEPT], strict=True)
    kept = max(sum(total <= CHARACTERS_KEPT for total in accumulate(sizes)), 2)
    versions.exclude(pk__in=pks[:kept]).delete()


def improv_tables(pack: AnyPack) -> ImprovTables:
    tables: ImprovTables = vars(pack)["improv"]
    return tables


def whole_pack_of(table: Table) -> AnyPack:
    """The Table's pack for either game, including hidden entries."""
    return latest_pack(table)[1]


def pack_at(table: Table, version: int) -> AnyPack | None:
    """None if that version is no longer kept."""
    stored = PackVersion.objects.filter(table=table, pk=version).first()
    return pack_model(table.game).model_validate_json(stored.content) if stored else None


def latest_pack(table: Table) -> tuple[int, AnyPack]:
    """The whole pack with its version, read together."""
    stored = PackVersion.objects.filter(table=table).latest("pk")
    return stored.pk, pack_model(table.game).model_validate_json(stored.content)


def version_of(table: Table) -> int:
    return PackVersion.objects.values_list("pk", flat=True).filter(table=table).latest("pk")


def latest_json(table: Table) -> str:
    return PackVersion.objects.values_list("content", flat=True).filter(table=table).latest("pk")

"""The starter pack of Blood & Salt, and the pack that a Table has now."""

from functools import cache

from rules.models import Table
from rules.packs import latest_json, read_bundled
from rules.packs.salt.schema import SaltPack


@cache
def salt_starter() -> SaltPack:
    pack = read_bundled("salt.yaml")
    assert isinstance(pack, SaltPack)
    return pack


def salt_pack_of(table: Table) -> SaltPack:
    return SaltPack.model_validate_json(latest_json(table))

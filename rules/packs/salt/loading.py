"""The starter pack of Blood & Salt, and the pack that a Table has now."""

from rules.models import Table
from rules.packs import latest_json
from rules.packs.salt.schema import SaltPack

salt_starter = SaltPack.starter


def salt_pack_of(table: Table) -> SaltPack:
    return SaltPack.model_validate_json(latest_json(table))

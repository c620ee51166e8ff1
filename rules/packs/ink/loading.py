"""The starter pack of Blood & Ink, and the pack that a Table has now."""

from functools import lru_cache

from rules.models import Table
from rules.packs import latest_json
from rules.packs.ink.hiding import without_hidden
from rules.packs.ink.schema import Pack

# Characters of JSON. Parsed, a pack takes over ten bytes for each, so few large ones are cached.
LARGE_PACK = 200_000

starter = Pack.starter


def pack_of(table: Table, *, with_hidden: bool = False) -> Pack:
    content = latest_json(table)
    parse = _parsed_large if len(content) > LARGE_PACK else _parsed_small
    return parse(content, with_hidden)


def _parsed(content: str, with_hidden: bool) -> Pack:
    pack = Pack.model_validate_json(content)
    return pack if with_hidden else without_hidden(pack)


_parsed_small = lru_cache(maxsize=32)(_parsed)
_parsed_large = lru_cache(maxsize=6)(_parsed)

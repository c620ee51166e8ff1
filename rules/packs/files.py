"""Reading and writing a pack as a YAML file."""

import re
from contextlib import suppress
from typing import Any

import yaml
from yaml.reader import Reader, ReaderError

from rules.engine.refusal import Refusal
from rules.packs.normalizing import slug
from rules.packs.schema import VERSION, AnyPack
from rules.packs.validation import validate_pack
from rules.packs.yaml_document import MAX_BYTES, MAX_VALUES, YamlDocument
from rules.packs.yaml_repair import repaired_versions
from rules.terms import INK, TERMS

# A truncated file can still be valid YAML, so every pack must end with this field.
END = "end"
FIRST_FIELDS = ("version", "game", "key", "name", "title")


def read_pack(data: bytes) -> AnyPack:
    """Parse and validate a file, or raise a Refusal that says where and what the problem is."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"That file is too large: a pack can be {MAX_BYTES // 10**6} MB.")
    refusals = []
    for text in repaired_versions(_decoded(data)):
        try:
            return _pack_in(YamlDocument(text))
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _decoded(data: bytes) -> str:
    try:
        return str(Reader(data).prefix(len(data))).rstrip("\0")
    except ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        if error.reason == "unexpected end of data":
            raise Refusal(f"Line {line}: the file is cut off within a letter.") from error
        raise Refusal(
            f"Line {line}: this is not plain UTF-8 text. Unzip the file, or save it as UTF-8."
        ) from error


def _pack_in(document: YamlDocument) -> AnyPack:
    fields, lines = document.root, document.lines
    if not (isinstance(fields, dict) and "version" in fields):
        raise Refusal(f"That is not a pack: it has no line “version: {VERSION}”.")
    version = re.fullmatch(r"(\d{1,9})(\.\d+)?", str(fields["version"]))
    if version and float(version[0]) > VERSION:
        raise Refusal(
            f"Line {lines['version',]}: this pack is in version {version[0]} of the format, "
            f"which is newer than this app reads ({VERSION}). Update the app."
        )
    if fields.pop(END, None) is None:
        raise Refusal(
            f"Line {max(lines.values())}: the file is cut off here. "
            f"If it is whole, add the last line that every pack has: “{END}: true”."
        )
    game = slug(str(fields.get("game") or INK.key)).split("-")[-1]
    if game not in TERMS:
        raise Refusal(f"Line {lines['game',]}: this app has no game called “{game[:60]}”.")
    fields |= {"game": game, "version": int(version[1]) if version else fields["version"]}
    return validate_pack(game, fields, lines)


def write_pack(pack: AnyPack) -> str:
    fields = {"game": pack.game} | pack.model_dump(mode="json", exclude_defaults=True)
    return yaml.dump(
        fields | {END: True}, Dumper=_Writer, allow_unicode=True, sort_keys=False, width=10_000
    )


def check_fits(pack: AnyPack) -> None:
    """Refuse a pack whose download would be too large to upload again."""
    text = write_pack(pack)
    with suppress(Refusal):
        if len(text.encode()) <= MAX_BYTES and YamlDocument(text):
            return
    limit = f"{MAX_BYTES // 10**6} MB and {MAX_VALUES:,} values"
    raise Refusal(f"That would take the pack past its limit of {limit}.")


class _Writer(yaml.CSafeDumper):
    pass


def _represent_dict(writer: _Writer, fields: dict[str, Any]) -> yaml.Node:
    if list(fields) == ["name"]:
        return _represent_str(writer, fields["name"])
    first = {name: fields[name] for name in FIRST_FIELDS if name in fields}
    return writer.represent_dict(first | fields)


def _represent_str(writer: _Writer, text: str) -> yaml.Node:
    # Quote text with curly quotes or no-break spaces, or `yaml_repair` would alter it.
    style = "|" if "\n" in text else None
    if re.search("[“\u2018\xa0]", text):
        style = '"'
    return writer.represent_scalar("tag:yaml.org,2002:str", text, style)


_Writer.add_representer(dict, _represent_dict)
_Writer.add_representer(str, _represent_str)

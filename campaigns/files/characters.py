"""Writing and reading one character's JSON file, which holds nothing of their Table."""

import json
from typing import Annotated, Any

from pydantic import Field, ValidationError

from campaigns.files.formats import CHARACTER, as_json, refuse_nul, validation_refusal
from campaigns.files.records.fields import (
    Base64Image,
    CharacterExport,
    ExportedBond,
    Record,
    StrictModel,
    by_type,
)
from campaigns.games.interface import game_of
from rules.engine.refusal import Refusal
from rules.models import Row, Table, new_uid
from rules.terms import TERMS

MAX_BYTES = 1_000_000
MAX_LINES = 1000
MAX_BONDS = 200


class _CharacterFile(StrictModel):
    # Each record is checked by itself, once it has been upgraded.
    character: Any
    lines: Annotated[list[Any], Field(max_length=MAX_LINES)]
    bonds: Annotated[list[ExportedBond], Field(max_length=MAX_BONDS)]
    portrait: Base64Image | None


def write_character(table: Table, exported: CharacterExport, indent: int | None = 2) -> bytes:
    kinds = {each.stored_in: each for each in game_of(table).character_records}

    def record(row: Row) -> dict[str, Any]:
        kind = kinds[type(row)]
        values = {name: getattr(row, name) for name in kind.model_fields}
        return {"type": kind.type_name(), **values}

    content = {
        "format": CHARACTER.name,
        "version": CHARACTER.version,
        "game": table.game,
        "character": record(exported.character),
        "lines": list(map(record, exported.lines)),
        "bonds": [each.model_dump() for each in exported.bonds],
        "portrait": exported.portrait,
    }
    return json.dumps(content, indent=indent, default=as_json, ensure_ascii=False).encode() + b"\n"


def read_character(data: bytes, table: Table) -> CharacterExport:
    """Return unsaved rows with new uids, since one file may be imported twice at a Table."""
    wrong_file = Refusal("That is not a character’s file, whose name ends in .json.", "file")
    try:
        content = json.loads(data)
    except json.JSONDecodeError as error:
        if CHARACTER.name not in error.doc:
            raise wrong_file from error
        cause = "the file is cut off" if _ends_early(error) else error.msg.lower()
        raise Refusal(f"Line {error.lineno}, column {error.colno}: {cause}.", "file") from error
    except UnicodeDecodeError as error:
        if CHARACTER.name.encode() not in data:
            raise wrong_file from error
        raise Refusal("That file is no longer in UTF-8. Save it again as UTF-8.", "file") from error
    except (ValueError, RecursionError) as error:
        raise wrong_file from error
    if not isinstance(content, dict) or content.pop("format", "") != CHARACTER.name:
        raise wrong_file
    version = CHARACTER.check_version(content.pop("version", None))
    if (game := content.pop("game", "")) != table.game:
        theirs = TERMS[game].game if game in list(TERMS) else "another game"
        raise Refusal(f"That is a character for {theirs}.", "file")
    try:
        text = json.dumps(content)
        refuse_nul(text, "The file")
        file = _CharacterFile.model_validate_json(text)
    except ValidationError as error:
        raise validation_refusal(error, "The file") from error
    except RecursionError as error:
        raise wrong_file from error
    own, *others = game_of(table).character_records
    character = CHARACTER.read(file.character, version, by_type([own]), "The file › character")
    records = [
        CHARACTER.read(each, version, by_type(others), f"The file › lines › {number}")
        for number, each in enumerate(file.lines)
    ]
    # One line can name another by its uid, as an Advance names the Skill that it raised.
    uids = {uid: new_uid() for each in records if (uid := getattr(each, "uid", ""))}
    lines = [_unsaved_row(each, uids) for each in records]
    if len({each.uid for each in lines}) < len(lines):
        raise Refusal("Two of the file’s lines have the same uid.", "file")
    return CharacterExport(_unsaved_row(character, {}), lines, file.bonds, file.portrait)


def _ends_early(error: json.JSONDecodeError) -> bool:
    is_on_last_line = "\n" not in error.doc[error.pos :].strip()
    return is_on_last_line and not error.doc.rstrip().endswith("\n}")


def _with_new_uids(value: Any, new_uids: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {name: _with_new_uids(each, new_uids) for name, each in value.items()}
    return new_uids.get(value, value) if isinstance(value, str) else value


def _unsaved_row(record: Record, new_uids: dict[str, str]) -> Any:
    model, values = record.stored_in, _with_new_uids(dict(record), new_uids)
    for name, text in values.items():
        if not isinstance(text, str):
            continue
        most = getattr(model._meta.get_field(name), "max_length", 0)
        if len(text) > most or (name == "name" and not text.strip()):
            cause = f"is over {most:,} characters" if text.strip() else "is empty"
            raise Refusal(f"The file › {record.type_name()} › {name}: it {cause}.", "file")
    return model(**values)

"""One character as a file of JSON: what is theirs, without what belongs to their table."""

import json
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field, ValidationError, create_model

from campaigns.files.contents import TYPES
from campaigns.files.shapes import (
    Picture,
    Shape,
    check_version,
    plain,
    record_shape,
    refusal_of,
    refuse_nul,
)
from campaigns.games import GAMES, game_of
from rules.engine.refusal import Refusal
from rules.models import NAME_LENGTH, Row, Table, new_uid
from rules.terms import TERMS

FORMAT, VERSION = "bloodink-character", 1
MOST_BYTES = 1_000_000
MOST_LINES = 1000
MOST_BONDS = 200


class KeptBond(Shape):
    """A Debt or a tie, with the other party as a name."""

    other: Annotated[str, Field(min_length=1, max_length=NAME_LENGTH)]
    # Whether it runs from the character: they owe it, or wrote it.
    outward: bool
    words: Annotated[str, Field(max_length=1500)]


@dataclass(frozen=True)
class Luggage:
    character: Row
    lines: list[Row]
    bonds: list[KeptBond]
    portrait: bytes | None = None


def write_character(table: Table, luggage: Luggage, indent: int | None = 2) -> bytes:
    travels = game_of(table).travels

    def record(row: Row) -> dict[str, Any]:
        values = {name: getattr(row, name) for name in travels[type(row)].split()}
        return {"type": row._meta.model_name, **values}

    content = {
        "format": FORMAT,
        "version": VERSION,
        "game": table.game,
        "character": record(luggage.character),
        "lines": list(map(record, luggage.lines)),
        "bonds": [each.model_dump() for each in luggage.bonds],
        "portrait": luggage.portrait,
    }
    return json.dumps(content, indent=indent, default=plain, ensure_ascii=False).encode() + b"\n"


def read_character(data: bytes, table: Table) -> Luggage:
    """Its rows are unsaved, and have new uids, since it may come to one table twice."""
    not_ours = Refusal("That is not a character’s file, whose name ends in .json.", "file")
    try:
        content = json.loads(data)
    except json.JSONDecodeError as error:
        if FORMAT not in error.doc:
            raise not_ours from error
        cause = "the file is cut off" if _ends_early(error) else error.msg.lower()
        raise Refusal(f"Line {error.lineno}, column {error.colno}: {cause}.", "file") from error
    except (ValueError, RecursionError) as error:
        raise not_ours from error
    if not isinstance(content, dict) or content.pop("format", "") != FORMAT:
        raise not_ours
    check_version(content.pop("version", None), VERSION)
    if (game := content.pop("game", "")) != table.game:
        theirs = TERMS[game].game if game in list(TERMS) else "another game"
        raise Refusal(f"That is a character for {theirs}.", "file")
    try:
        text = json.dumps(content)
        refuse_nul(text, "The file")
        checked: Any = _shape(table.game).model_validate_json(text)
        for uid in {each.uid for each in checked.lines if hasattr(each, "uid")}:
            text = text.replace(f'"{uid}"', f'"{new_uid()}"')
        checked = _shape(table.game).model_validate_json(text)
    except ValidationError as error:
        raise refusal_of(error, "The file") from error
    except RecursionError as error:
        raise not_ours from error
    lines = list(map(_row, checked.lines))
    if len({each.uid for each in lines}) < len(lines):
        raise Refusal("Two of the file’s lines have the same uid.", "file")
    return Luggage(_row(checked.character), lines, checked.bonds, checked.portrait)


def _ends_early(error: json.JSONDecodeError) -> bool:
    return error.doc[error.pos :].strip().count("\n") == 0 and not error.doc.rstrip().endswith(
        "\n}"
    )


def _row(record: Any) -> Any:
    values = dict(vars(record))
    model = TYPES[values.pop("type")]
    for name, text in ((name, text) for name, text in values.items() if isinstance(text, str)):
        most = getattr(model._meta.get_field(name), "max_length", 0)
        if len(text) > most or (name == "name" and not text.strip()):
            cause = f"is over {most:,} characters" if text.strip() else "is empty"
            raise Refusal(f"The file › {model._meta.model_name} › {name}: it {cause}.", "file")
    return model(**values)


@cache
def _shape(game: str) -> type[Shape]:
    character, *lines = (record_shape(model, n.split()) for model, n in GAMES[game].travels.items())
    line: Any = reduce(or_, lines)
    line = Annotated[line, Field(discriminator="type")]
    return create_model(
        "Character",
        __base__=Shape,
        character=(character, ...),
        lines=(list[line], Field(max_length=MOST_LINES)),
        bonds=(list[KeptBond], Field(max_length=MOST_BONDS)),
        portrait=(Picture | None, ...),
    )

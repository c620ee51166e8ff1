"""A campaign's file, as checked records. Nothing here touches the database."""

import gzip
import json
import zlib
from collections.abc import Iterator
from functools import cache, partial, reduce
from operator import or_
from typing import IO, Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from campaigns.files.contents import EXPORTED, fields_of
from campaigns.files.exporting import FORMAT, VERSION
from campaigns.files.shapes import check_version, record_shape, refusal_of, refuse_nul
from rules.engine.refusal import Refusal

MB = 2**20
MOST_BYTES = 200 * MB
MOST_UNPACKED = 500 * MB
MOST_LINES = 1_000_000
LONGEST_LINE = 4 * MB
NOT_OURS = (
    "That is not a campaign’s file, whose name ends in .bloodink. A character’s file is brought "
    "in from inside a campaign, and a Markdown export cannot be loaded."
)


def unpack(file: IO[bytes]) -> tuple[str, Iterator[tuple[str, dict[str, Any]]]]:
    """The uid of the Seat that wrote it, and each record with its place."""
    _measure(file)
    lines = iter(partial(gzip.GzipFile(fileobj=file, mode="rb").readline, LONGEST_LINE + 1), b"")
    try:
        header = json.loads(next(lines, b"")[:1000])
    except (ValueError, RecursionError) as error:
        raise Refusal(NOT_OURS, "file") from error
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise Refusal(NOT_OURS, "file")
    check_version(header.get("version"), VERSION)
    return str(header.get("seat")), _records(lines)


def _measure(file: IO[bytes]) -> None:
    """A first reading, so that a file which is too large or not whole costs little."""
    size = lines = 0
    try:
        for chunk in iter(partial(gzip.GzipFile(fileobj=file, mode="rb").read, MB), b""):
            size, lines = size + len(chunk), lines + chunk.count(b"\n")
            if size > MOST_UNPACKED or lines > MOST_LINES:
                limits = f"{MOST_UNPACKED // MB} MB or {MOST_LINES:,} lines"
                raise Refusal(f"Unpacked, that file is over the limit of {limits}.", "file")
    except EOFError as error:
        raise Refusal("That file is cut off before its end. Download it again.", "file") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        ours = isinstance(error, zlib.error) or "Not a gzipped" not in str(error) or size
        damaged = "That file is damaged. Download it again."
        raise Refusal(damaged if ours else NOT_OURS, "file") from error
    file.seek(0)


def _records(lines: Iterator[bytes]) -> Iterator[tuple[str, dict[str, Any]]]:
    for number, line in enumerate(lines, 2):
        place = f"Line {number:,}"
        if len(line) > LONGEST_LINE:
            raise Refusal(f"{place} is over the limit of {LONGEST_LINE // MB} MB.", "file")
        if not line.strip():
            continue
        if line.replace(b" ", b"").strip() == b'{"end":true}':
            if any(rest.strip() for rest in lines):
                raise Refusal(f"{place} ends the file, but more follows.", "file")
            return
        try:
            record = _any_record().validate_json(line)
        except ValidationError as error:
            raise refusal_of(error, place) from error
        refuse_nul(line.decode(), place)
        yield place, vars(record)
    raise Refusal("That file is cut off: its last line is not the end.", "file")


@cache
def _any_record() -> TypeAdapter[Any]:
    shapes: Any = reduce(or_, (record_shape(model, fields_of(model)) for model in EXPORTED))
    return TypeAdapter(Annotated[shapes, Field(discriminator="type")])

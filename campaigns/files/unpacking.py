"""A campaign's file, as checked records. Nothing here touches the database."""

import gzip
import json
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO

from pydantic_core import from_json

from campaigns.files.formats import CAMPAIGN
from campaigns.files.records import TYPES
from campaigns.files.records.fields import Record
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


def unpack(file: IO[bytes]) -> tuple[str, Iterator[tuple[str, Record]]]:
    """The uid of the Seat that wrote it, and each record with its place."""
    _measure(file)
    lines = iter(partial(gzip.GzipFile(fileobj=file, mode="rb").readline, LONGEST_LINE + 1), b"")
    try:
        header = json.loads(next(lines, b"")[:1000])
    except (ValueError, RecursionError) as error:
        raise Refusal(NOT_OURS, "file") from error
    if not isinstance(header, dict) or header.get("format") != CAMPAIGN.name:
        raise Refusal(NOT_OURS, "file")
    version = CAMPAIGN.check_version(header.get("version"))
    return str(header.get("seat")), _records(lines, version)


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


def _records(lines: Iterator[bytes], version: int) -> Iterator[tuple[str, Record]]:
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
            raw = from_json(line, allow_inf_nan=False)
        except ValueError as error:
            raise Refusal(f"{place}: invalid JSON: {error}.", "file") from error
        yield place, CAMPAIGN.read(raw, version, TYPES, place)
    raise Refusal("That file is cut off: its last line is not the end.", "file")

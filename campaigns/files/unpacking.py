"""Decompressing a campaign's file into validated records, without touching the database."""

import gzip
import json
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, NamedTuple

from pydantic_core import from_json

from campaigns.files.formats import CAMPAIGN
from campaigns.files.quota import MAX_STORED_BYTES, MB
from campaigns.files.records.all_types import record_types
from campaigns.files.records.fields import Record
from rules.engine.refusal import Refusal
from rules.scheduling import give_way

# The import page's limits fit a campaign that is full, and has a log of 500,000 entries besides.
MAX_BYTES = 2 * MAX_STORED_BYTES
MAX_UNPACKED_BYTES = 3000 * MB
MAX_LINES = 5_000_000
# The largest picture that can be stored is about 40 MB in base64.
MAX_LINE_BYTES = 48 * MB
GZIP_MAGIC = b"\x1f\x8b"
USE_THE_COMMAND = "The server’s host can import it with “bloodink import FILE”."
NOT_A_CAMPAIGN_FILE = (
    "That is not a campaign’s file, whose name ends in .bloodink. A character’s file is brought "
    "in from inside a campaign, and a Markdown export cannot be loaded."
)


class FileLine(NamedTuple):
    place: str
    size: int
    record: Record


def unpack(file: IO[bytes], *, any_size: bool = False) -> tuple[str, Iterator[FileLine]]:
    """Return the uid of the Seat that exported the file, and its lines."""
    _check_size_and_integrity(file, any_size=any_size)
    lines = iter(partial(gzip.GzipFile(fileobj=file, mode="rb").readline, MAX_LINE_BYTES + 1), b"")
    try:
        header = json.loads(next(lines, b"")[:1000])
    except (ValueError, RecursionError) as error:
        raise Refusal(NOT_A_CAMPAIGN_FILE, "file") from error
    if not isinstance(header, dict) or header.get("format") != CAMPAIGN.name:
        raise Refusal(NOT_A_CAMPAIGN_FILE, "file")
    version = CAMPAIGN.check_version(header.get("version"))
    return str(header.get("seat")), _records(lines, version)


def _check_size_and_integrity(file: IO[bytes], *, any_size: bool) -> None:
    """A quick first pass, so that an oversized or damaged file is refused before it is parsed."""
    size = lines = 0
    try:
        for chunk in iter(partial(gzip.GzipFile(fileobj=file, mode="rb").read, MB), b""):
            give_way()
            size, lines = size + len(chunk), lines + chunk.count(b"\n")
            if not any_size and (size > MAX_UNPACKED_BYTES or lines > MAX_LINES):
                limits = f"{MAX_UNPACKED_BYTES // MB:,} MB or {MAX_LINES:,} lines"
                cause = f"Unpacked, that file is over the limit of {limits}."
                raise Refusal(f"{cause} {USE_THE_COMMAND}", "file")
    except EOFError as error:
        raise Refusal("That file is cut off before its end. Download it again.", "file") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        file.seek(0)
        if file.read(len(GZIP_MAGIC)) != GZIP_MAGIC:
            raise Refusal(NOT_A_CAMPAIGN_FILE, "file") from error
        raise Refusal("That file is damaged. Download it again.", "file") from error
    file.seek(0)


def _records(lines: Iterator[bytes], version: int) -> Iterator[FileLine]:
    for number, line in enumerate(lines, 2):
        give_way()
        place = f"Line {number:,}"
        if len(line) > MAX_LINE_BYTES:
            raise Refusal(f"{place} is over the limit of {MAX_LINE_BYTES // MB} MB.", "file")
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
        yield FileLine(place, len(line), CAMPAIGN.read(raw, version, record_types(), place))
    raise Refusal("That file is cut off: its last line is not the end.", "file")

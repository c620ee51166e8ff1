"""Helpers that export, import, unpack and repack campaign files."""

import gzip
import io
import json

from campaigns.files.exporting import export_campaign
from campaigns.files.importing import import_campaign
from tests.support.cast import UserFactory


def exported(seat):
    export_campaign(seat, file := io.BytesIO())
    return file.getvalue()


def imported(data):
    return import_campaign(io.BytesIO(data), lambda sit: sit(UserFactory()))


def records_in(data):
    return [json.loads(line) for line in gzip.decompress(data).split(b"\n") if line]


def file_of(records):
    return gzip.compress("".join(f"{json.dumps(each)}\n" for each in records).encode(), 1)


def assert_survives_export(seat):
    """Export, import and export again, expecting equal records. Return the copy's Dean."""
    data = exported(seat)
    copy = imported(data)
    assert records_in(exported(copy)) == records_in(data)
    return copy

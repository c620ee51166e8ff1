"""The log formatter. It shows where something failed, and hides what anyone sent or stored."""

import logging
import re
import sqlite3
import traceback
from typing import Any

from django.conf import settings
from django.db import OperationalError

from bloodink_site.hosting.sqlite_file import is_corruption_error

KEY_IN_A_PATH = re.compile(r"/(join|tv|seat|device)/[^/\s]+")
# These messages describe the machine. Any other may quote user data, such as sealed text.
SAFE_TO_QUOTE = (OperationalError, sqlite3.OperationalError, OSError, ImportError)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # Another formatter may have cached the unredacted exception.
        record.exc_text = None
        return KEY_IN_A_PATH.sub(r"/\1/…", super().format(record))

    def formatException(self, info: Any) -> str:
        if settings.DEBUG:
            return super().formatException(info)
        chain, error = [], info[1]
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\nwhich led to\n".join(map(_safe_traceback, reversed(chain)))


def _safe_traceback(error: BaseException) -> str:
    is_safe = isinstance(error, SAFE_TO_QUOTE) or is_corruption_error(error)
    message = f": {error}" if is_safe else ""
    return f"{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}{message}"

"""The name under which `sheets.apps` connects Blood & Ink's rename receiver."""

from sheets.ink.sheet.actions import _log_rename

log_rename = _log_rename

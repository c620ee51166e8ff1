"""The URL converter for uids."""

from django.urls.converters import StringConverter

from rules.models import UID_LENGTH


class UidConverter(StringConverter):
    regex = f"[a-z0-9]{{{UID_LENGTH}}}"

"""The two file formats and their versions, and reading one record of either."""

import base64
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from campaigns.files.records.fields import Record
from rules.engine.refusal import Refusal

Values = dict[str, Any]


@dataclass(frozen=True)
class FileFormat:
    name: str
    # Raise it in any release that changes a record, so that older servers refuse the file clearly.
    version: int
    # Keyed by the version that each upgrades from. One is needed only to rename or reshape a field:
    # a new field needs only a default.
    upgraders: dict[int, Callable[[Values], Values]] = field(default_factory=dict)

    def check_version(self, version: object) -> int:
        if type(version) is not int or version < 1:
            raise Refusal("This file does not say which version of the format it is in.", "file")
        if version > self.version:
            raise Refusal(
                f"This file is in format version {version}, and this server reads up to "
                f"{self.version}. Upgrade the server first.",
                "file",
            )
        return version

    def read(
        self, raw: object, version: int, types: Mapping[str, type[Record]], place: str
    ) -> Record:
        """Upgrade a record to the newest version, and validate it."""
        if not (isinstance(raw, dict) and isinstance(raw.get("type"), str)):
            raise Refusal(f"{place}: it is not a record with a type.", "file")
        values = dict(raw)
        try:
            for step in range(version, self.version):
                if step in self.upgraders:
                    values = self.upgraders[step](values)
        except (LookupError, TypeError, ValueError) as error:
            raise Refusal(f"{place}: it is not a record of version {version}.", "file") from error
        name = values.pop("type")
        if name not in types:
            raise Refusal(f"{place}: there is no type “{name[:40]}”.", "file")
        # Only in JSON does strict mode accept text for a time, or a list for a tuple.
        text = json.dumps(values)
        refuse_nul(text, place)
        try:
            return types[name].model_validate_json(text)
        except ValidationError as error:
            raise validation_refusal(error, f"{place} › {name}") from error


def _several_confidants(values: Values) -> Values:
    if values["type"] == "card":
        values["confidants"] = values.pop("confidant") or ""
    return values


CAMPAIGN = FileFormat("bloodink-campaign", version=5, upgraders={3: _several_confidants})
CHARACTER = FileFormat("bloodink-character", version=1)


def validation_refusal(error: ValidationError, place: str) -> Refusal:
    first = error.errors()[0]
    where = " › ".join(map(str, (place, *first["loc"])))
    cause = first["msg"].removeprefix("Value error, ")
    return Refusal(f"{where[:200]}: {cause[0].lower()}{cause[1:300]}.", "file")


def refuse_nul(text: str, place: str) -> None:
    """PostgreSQL cannot store a null character."""
    if "\\u0000" in text.replace("\\\\", ""):
        raise Refusal(f"{place} holds a null character, which no text may.", "file")


def as_json(value: Any) -> Any:
    """For `json.dumps`, the values that JSON has no form for."""
    return value.isoformat() if hasattr(value, "isoformat") else base64.b64encode(value).decode()

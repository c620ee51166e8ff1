"""An enum whose members have a permanent key and a label that may be reworded."""

from enum import StrEnum
from typing import Self


class LabelledKey(StrEnum):
    """Values are stored and posted, so never change one. Show `label`, which starts as the value.

    To reword a member, put its label second: `HEAVY = "Heavy", "Laden"`.
    """

    label: str

    def __new__(cls, key: str, label: str = "") -> Self:
        member = str.__new__(cls, key)
        member._value_ = key
        member.label = label or key
        return member

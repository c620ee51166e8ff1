"""The exception for an action that is not allowed, with a reason that a player can read."""


class Refusal(Exception):
    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.field = field

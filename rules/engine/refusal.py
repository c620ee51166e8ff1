class Refusal(Exception):
    """An action that cannot be taken, with a reason that a player can read."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.field = field

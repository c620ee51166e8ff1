"""A card as plain words, for somewhere that cannot draw it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ChatText:
    title: str
    verdict: str = ""
    lines: tuple[str, ...] = ()
    # A reveal belongs to the story, and is deleted by an undo. Any other is struck out.
    is_reveal: bool = False

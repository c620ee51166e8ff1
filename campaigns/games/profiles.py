"""What a game tells the book about one of its characters."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Profile:
    # How their story ended, if it has, as a heading for their memorial.
    fate: str = ""
    concept: str = ""
    # A few words under their name.
    about: str = ""
    # Each has a label and its words.
    facts: tuple[tuple[str, str], ...] = ()

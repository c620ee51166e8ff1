"""Choosing a silhouette from a name. Its parts are drawn in static/art/faces.svg."""

import hashlib

from rules.log.search_index import name_key, normalize_for_search

PROFILES, COLLARS, BEASTS = 8, 6, 6
HEADS = {"ink": 16, "salt": 12}
MAX_STAIN = 8
# The name decides, and never a Foe's figures, which may be hidden.
_BEAST_WORDS = """
    ape bat bear beast blot boar cat crab creature crow demon devil dog dragon eel gargoyle horror
    hound kraken leviathan mastiff monster moth ooze owl rat raven serpent shark snake spider swarm
    thing toad whale wolf wolves worm wyrm
"""
_BEASTS = {f"{word}{ending}" for word in _BEAST_WORDS.split() for ending in ("", "s")}


def silhouette_parts(name: str, game: str, *, is_character: bool = False) -> tuple[str, ...]:
    profile, head, collar = hashlib.sha256(name_key(name).encode()).digest()[:3]
    if not is_character and _BEASTS.intersection(normalize_for_search(name).split()):
        return (f"beast-{profile % BEASTS}",)
    return (
        f"profile-{profile % PROFILES}",
        f"{game}-head-{head % HEADS[game]}",
        f"collar-{collar % COLLARS}",
    )

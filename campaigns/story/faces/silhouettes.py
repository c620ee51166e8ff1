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
# The first of the beasts is drawn as one of these.
_HOUNDS = {"dog", "dogs", "hound", "hounds", "mastiff", "mastiffs", "wolf", "wolves"}
# "Dr Crow" is no bird.
_TITLES = {"captain", "dame", "dr", "lady", "lord", "miss", "mr", "mrs", "professor", "sir"}


def silhouette_parts(name: str, game: str, *, is_character: bool = False) -> tuple[str, ...]:
    profile, head, collar = hashlib.sha256(name_key(name).encode()).digest()[:3]
    words = set(normalize_for_search(name).replace(".", " ").split())
    if not is_character and words & _BEASTS and not words & _TITLES:
        return (f"beast-{0 if words & _HOUNDS else 1 + profile % (BEASTS - 1)}",)
    return (
        f"profile-{profile % PROFILES}",
        f"{game}-head-{head % HEADS[game]}",
        f"collar-{collar % COLLARS}",
    )

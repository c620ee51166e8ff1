"""Each game's drawn backdrops, and suggesting one for a scene that has none."""

import zlib

from rules.log.search_index import normalize_for_search

# By game, each backdrop's key and the words that suggest it. The first word of a title that is
# listed decides. The first backdrop of a game is shown before any scene begins.
_SUGGESTED_BY = {
    "ink": {
        "quad": "quad quadrangle court courtyard cloister college gate lawn tower roof",
        "library": "library archive stacks book shelf shelves reading scriptorium",
        "study": "study office room chamber lodge lodging desk bursary attic",
        "chapel": "chapel church cathedral altar shrine temple vestry belfry funeral",
        "crypt": "crypt cellar tomb vault ossuary grave catacomb dungeon tunnel cave cell sewer",
        "street": "street lane alley town market bridge rain city dock river chase",
        "tavern": "tavern inn pub bar buttery kitchen alehouse supper club",
        "hall": "hall senate lecture trial exam examination council feast dinner ball theatre",
        "laboratory": "laboratory lab workshop infirmary anatomy experiment ritual observatory",
        "forest": "forest wood garden tree moor marsh fen road hill orchard",
    },
    "salt": {
        "deck": "deck ship sea becalmed helm mast rigging watch mutiny boarding",
        "harbour": "harbour harbor port dock quay town tavern market fort",
        "storm": "storm gale squall wave tempest wreck maelstrom kraken",
        "hold": "hold brig bilge cargo below cellar cave galley",
        "island": "island isle beach shore reef lagoon cove ashore jungle treasure",
        "cabin": "cabin captain chart door quarters room",
    },
}
BACKDROPS = {game: tuple(backdrops) for game, backdrops in _SUGGESTED_BY.items()}
_BY_WORD = {
    game: {
        f"{word}{ending}": key
        for key, words in backdrops.items()
        for word in words.split()
        for ending in ("", "s")
    }
    for game, backdrops in _SUGGESTED_BY.items()
}


def backdrop_path(game: str, key: str) -> str:
    return f"art/backdrops/{game}/{key}.svg"


def backdrop_choices(game: str) -> list[tuple[str, str]]:
    return [(key, backdrop_path(game, key)) for key in BACKDROPS[game]]


def suggested_backdrop(game: str, title: str, place: str) -> str:
    """With no word to go by, a title still always gets the same one."""
    words = normalize_for_search(f"{place} {title}")
    for word in words.split():
        if word in _BY_WORD[game]:
            return _BY_WORD[game][word]
    return BACKDROPS[game][zlib.crc32(words.encode()) % len(BACKDROPS[game])]

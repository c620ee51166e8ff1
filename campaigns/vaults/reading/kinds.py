"""Suggesting a page's kind from a note's properties, tags and folders."""

import re

from campaigns.models import Page
from campaigns.vaults.reading.notes import Note
from rules.log.search_index import normalize_for_search

Kind = Page.Kind
_WORDS = {
    Kind.PERSON: "person people npc pc character cast villain ally allies patron suspect "
    "personae figure deity deities god contact",
    Kind.BEAST: "beast bestiary monster creature enemy enemies foe",
    Kind.PLACE: "place location city cities town village settlement region dungeon map room "
    "building site district country countries geography atlas tavern shop landmark",
    Kind.CLUE: "clue evidence lead rumour rumor",
    Kind.HANDOUT: "handout letter prop",
    Kind.NOTE: "note session template faction organization organisation quest item rule",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}


def suggest_kind(note: Note, vault_name: str) -> Page.Kind:
    # A recap, the premise and the house rules belong to one table's play, and so become notes.
    if note.exported:
        return next((each for each in _WORDS if each == note.exported.kind), Kind.NOTE)
    folders = reversed([vault_name, *note.folder.split("/")])
    if re.search(r"templat", note.folder, re.IGNORECASE):
        return Kind.NOTE
    for words in (note.kind_words, *note.tags, *folders):
        # The last word is the noun, as in "City NPCs".
        for word in reversed(normalize_for_search(words).split()):
            if kind := _KINDS.get(word) or _KINDS.get(word.removesuffix("s")):
                return kind
    return Kind.NOTE

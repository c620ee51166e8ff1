"""Reading a tree entry's prerequisites from a pasted line."""

import re
from collections.abc import Iterable

from rules.packs.normalizing import slug
from rules.packs.outline.names import SENTENCE_END

_REQUIRES = re.compile(
    r"(?i)(?:^|[;,] |(?<=[.!?] )|(?<=[\t\n]))(?:needs|requires|prerequisites?):? "
    rf"([^\t\n]+?)(?:{SENTENCE_END.pattern}|(?=[\t\n])|$)"
)
# The most times that one name holds an "and" or a comma.
_MAX_SEPARATORS_IN_NAME = 3


class TreeNames:
    def __init__(self, names: Iterable[str]) -> None:
        self._slugs = set(map(slug, names))

    def __contains__(self, name: str) -> bool:
        return slug(name) in self._slugs

    def listed_in(self, text: str) -> list[str]:
        """Split "A, B and C" into names, preferring the longest known: one may contain "and"."""
        parts = re.split(r"(?i)(,? and |,? & |, )", re.sub(r"(?i)^and ", "", text))
        found = []
        while parts:
            runs = range(min(len(parts), 2 * _MAX_SEPARATORS_IN_NAME + 1), 0, -2)
            length = next((each for each in runs if "".join(parts[:each]) in self), 1)
            name = "".join(parts[:length]).strip('"“”')
            bare = re.sub(r"(?i)^the ", "", name)
            found.append(bare if name not in self and bare in self else name)
            del parts[: length + 1]
        return found

    def extract_needs(self, description: str) -> tuple[str, list[str], list[str]]:
        """Return the text without "Requires X.", the known Xs, and the unknown Xs (left in it)."""
        needs, unmatched = [], []
        for found in _REQUIRES.finditer(description):
            wanted = self.listed_in(found[1])
            unknown = [each for each in wanted if each not in self and slug(each) != "none"]
            needs += [each for each in wanted if each in self]
            unmatched += unknown
            if not unknown:
                description = description.replace(found[0], ". " if found[0][0] in ";," else "", 1)
        return description.strip(), needs, unmatched

"""The Pigmentations that a pasted line says it needs."""

import re
from collections.abc import Iterable

from rules.packs.outline.lines import Line
from rules.packs.outline.names import stops_in
from rules.packs.spelling import slug

_REQUIRES = re.compile(
    r"(?:^|(?<=[.!?;,] )|(?<=[\t\n]))(?:needs|requires|prerequisites?):? (?=([^\t\n]*))",
    re.IGNORECASE,
)
# The most times that one name holds an "and" or a comma.
_MOST_JOINTS = 3


class TreeNames:
    def __init__(self, names: Iterable[str]) -> None:
        self._slugs = set(map(slug, names))
        self._typos = {typo for each in self._slugs for typo in _shortened(each)}

    def __contains__(self, name: str) -> bool:
        return slug(name) in self._slugs

    def listed_in(self, text: str) -> list[str]:
        """A name may itself hold an "and", so the longest run that is known is taken first."""
        parts = re.split(r"(?i)(,? and |,? & |, )", re.sub(r"(?i)^and ", "", text))
        found = []
        while parts:
            runs = range(min(len(parts), 2 * _MOST_JOINTS + 1), 0, -2)
            length = next((each for each in runs if "".join(parts[:each]) in self), 1)
            name = "".join(parts[:length]).strip('"“”')
            bare = re.sub(r"(?i)^the ", "", name)
            found.append(bare if name not in self and bare in self else name)
            del parts[: length + 1]
        return found

    def take_from(self, line: Line, description: str) -> tuple[str, list[str], tuple[str, ...]]:
        """A book says "Requires First Blot." in the description. "Requires a free hand." stays.

        Returns what is left of the description, the names that it needs, and what matched none.
        """
        needs, unmatched, kept, position = [], [], "", 0
        for found in _REQUIRES.finditer(description):
            if found.start() < position:
                continue
            stop = next(stops_in(found[1]), None)
            wanted = self.listed_in(
                (found[1][: stop.start() + 1] if stop else found[1]).rstrip(".")
            )
            unknown = [each for each in wanted if each not in self and slug(each) != "none"]
            for each in filter(self._is_near, unknown):
                raise line.refusal(
                    f"it requires “{each[:60]}”, and no Pigmentation in this tree is called that. "
                    "Mend the name, or reword the sentence."
                )
            needs += [each for each in wanted if each in self]
            unmatched += unknown
            end = found.end() + (stop.end() if stop else len(found[1]))
            if unknown:
                kept += description[position:end]
            else:
                kept += re.sub("[;,] $", ". ", description[position : found.start()])
            position = end
        return (kept + description[position:]).strip(), needs, tuple(unmatched)

    def _is_near(self, text: str) -> bool:
        """Whether it is a letter away from a name, or offers a choice that includes one."""
        has_choice = any(each in self for each in re.split(r"(?i)^or | or |/", text))
        return has_choice or not self._typos.isdisjoint(_shortened(slug(text)))


def _shortened(word: str) -> set[str]:
    """Two words that are one slip apart have one of these in common. Short ones would by chance."""
    if not 3 < len(word) <= 60:
        return set()
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}

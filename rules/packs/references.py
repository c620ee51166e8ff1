"""Keys for pack entries, and resolving one entry's references to others."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count

from rules.models import NAME_LENGTH
from rules.packs.normalizing import entry_identity, slug

PackPath = tuple[str | int, ...]
# Leaves room in a sheet's key column for a numeric suffix.
KEY_LENGTH = 55


class ValueErrorAtPath(ValueError):
    """A validation error, with the path to the problem inside the value being validated."""

    def __init__(self, cause: str, *place: str | int) -> None:
        super().__init__(cause)
        self.place = place


def require_distinct(names: Sequence[str], what: str = "name") -> None:
    seen = set()
    for at, name in enumerate(names):
        identity = entry_identity(name)
        if name and identity in seen:
            raise ValueErrorAtPath(f"the {what} “{name}” is in this list twice", at)
        seen.add(identity)


def keys_for(names: Sequence[str], given: Sequence[str]) -> list[str]:
    """The `given` keys, with each blank one made from the entry's name."""
    keys = [_key(key, NAME_LENGTH) if key else "" for key in given]
    require_distinct(keys, "key")
    taken = set(keys)
    for at, name in enumerate(names):
        if not keys[at]:
            stem = _key(name, KEY_LENGTH)
            tries = chain([stem], (f"{stem}-{number}" for number in count(2)))
            keys[at] = next(key for key in tries if key not in taken)
            taken.add(keys[at])
    return keys


def _key(words: str, length: int) -> str:
    return slug(words)[:length].strip("-") if any(map(str.isalnum, words)) else "entry"


class EntryIndex:
    """Finds an entry by its key or its name."""

    def __init__(self, names: Mapping[str, str], what: str) -> None:
        self.names, self.what = names, what
        self._by_name = {entry_identity(name): key for key, name in names.items()}
        self._by_slug = {key: key for key in names} | {slug(names[key]): key for key in names}

    def key_of(self, word: str, *place: str | int) -> str:
        if word in self.names:
            return word
        if key := self._by_name.get(entry_identity(word)) or self._by_slug.get(slug(word)):
            return key
        raise ValueErrorAtPath(f"there is no {self.what} called “{word}”", *place)

    def keys_of_names(self, names: Iterable[str]) -> list[str]:
        """Match by name first, since a typed name may equal the key of a renamed entry."""
        return [self._by_name.get(entry_identity(each), each) for each in names]


def in_prerequisite_order(
    needs: Mapping[str, Sequence[str]], names: Mapping[str, str]
) -> list[str]:
    """Sort the keys so that each follows its prerequisites, and otherwise keep their order."""
    order: list[str] = []

    def visit(key: str, path: tuple[str, ...]) -> None:
        if key in path:
            circle = " needs ".join(names[each] for each in (*path[path.index(key) :], key))
            raise ValueErrorAtPath(
                f"these go round in a circle: {circle}", list(needs).index(key), "needs"
            )
        if key not in order:
            for each in needs[key]:
                visit(each, (*path, key))
            order.append(key)

    for key in needs:
        visit(key, ())
    return order

"""The tables that a Dean improvises from, which both games' packs have."""

from functools import cache
from importlib import resources

import yaml

from rules.packs.chapters import Chapter, Section
from rules.packs.schema import Description, Entries, PackEntry, PackModel, SentenceEntry


class ImprovPlace(PackEntry):
    text: Description = ""


class ImprovTables(PackModel):
    names: Entries[PackEntry] = ()
    strangers: Entries[SentenceEntry] = ()
    wants: Entries[SentenceEntry] = ()
    secrets: Entries[SentenceEntry] = ()
    places: Entries[ImprovPlace] = ()
    rumours: Entries[SentenceEntry] = ()
    complications: Entries[SentenceEntry] = ()


@cache
def starter_tables(game: str) -> ImprovTables:
    """A pack has these until its Dean changes them, so older packs have them too."""
    text = (resources.files(f"rules.packs.{game}") / "improv.yaml").read_text(encoding="utf-8")
    return ImprovTables.model_validate(yaml.load(text, Loader=yaml.CSafeLoader))


def improv_chapter() -> Chapter:
    tables: tuple[tuple[str, str, type[PackModel], str], ...] = (
        ("names", "Strangers’ names", PackEntry, "a name"),
        ("strangers", "How strangers seem", SentenceEntry, "a description"),
        ("wants", "What strangers want", SentenceEntry, "a want"),
        ("secrets", "Strangers’ secrets", SentenceEntry, "a secret"),
        ("places", "Places", ImprovPlace, "a place"),
        ("rumours", "Rumours", SentenceEntry, "a rumour"),
        ("complications", "Complications", SentenceEntry, "a complication"),
    )
    sections = (
        Section(f"improv-{key}", title, ("improv", key), model, singular)
        for key, title, model, singular in tables
    )
    about = "What Improvise draws on. A line that has come into play is not offered again."
    return Chapter("improv", "Improvise", "In play", about, tuple(sections))

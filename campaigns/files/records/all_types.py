"""Every record type in a campaign's file."""

from functools import cache

from campaigns.files.records import chronicle, story, table
from campaigns.files.records.fields import Record, by_type
from campaigns.games.interface import all_games

_SHARED_RECORDS: tuple[type[Record], ...] = (
    table.TableRecord,
    table.CampaignRecord,
    table.PackVersionRecord,
    table.SeatRecord,
    table.CardRecord,
    table.OfferRecord,
    table.EditConflictRecord,
    story.PortraitRecord,
    chronicle.PersonRecord,
    table.CharacterImportRequestRecord,
    chronicle.PageRecord,
    chronicle.SealedHalfRecord,
    chronicle.PictureRecord,
    chronicle.AttachmentRecord,
    chronicle.PinRecord,
    chronicle.MapOnTvRecord,
    chronicle.VaultImportRecord,
    chronicle.ImportedNoteRecord,
    chronicle.PageVersionRecord,
    chronicle.SessionEndRecord,
    chronicle.BoundaryRecord,
    story.SceneRecord,
    story.ScenePictureRecord,
    story.ClockRecord,
    story.PlanItemRecord,
    story.DeanNotesRecord,
    story.UsedIdeaRecord,
    table.EntryRecord,
    table.ChangeRecord,
)
# The `row` of a Change to the Table itself, since the Table's uid is not exported.
THE_TABLE = "table"


@cache
def record_types() -> dict[str, type[Record]]:
    """In file order, which must not change. Each refers only to earlier types, or to a card."""
    records = []
    for shared in _SHARED_RECORDS:
        records.append(shared)
        for game in all_games().values():
            records += game.campaign_records.get(shared, ())
    return by_type(records)

"""Every record type in a campaign's file, and the columns that are left out of it."""

from functools import cache

from campaigns.files.records import chronicle, table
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
    chronicle.PersonRecord,
    table.CharacterImportRequestRecord,
    chronicle.PageRecord,
    chronicle.SealedHalfRecord,
    chronicle.PictureRecord,
    chronicle.PageVersionRecord,
    chronicle.SessionEndRecord,
    chronicle.BoundaryRecord,
    table.EntryRecord,
    table.ChangeRecord,
)
# The `row` of a Change to the Table itself, since the Table's uid is not exported.
THE_TABLE = "table"

# A test fails if a column is neither in a record nor here.
NOT_EXPORTED = {
    # An import makes new ones.
    "id",
    "table",
    "rules.table.uid",
    "rules.table.made_at",
    "rules.table.model_revisions",
    # Accounts and secret links.
    "accounts.user",
    "accounts.devicelink",
    "rules.seat.user",
    "campaigns.campaign.invite_key",
    "campaigns.campaign.screen_key",
    "campaigns.seatlink",
    "campaigns.rejoinrequest",
    # Rebuilt from the cards.
    "rules.cardsearchentry",
    # Rebuilt from the pages.
    "campaigns.pagelink",
    "campaigns.pagename",
    "campaigns.pagesearchentry",
    "campaigns.pagewords",
    # Of use only to panels that are open.
    "campaigns.page.topic_revisions",
    "campaigns.page.typed_at",
    # Of use only while a request may be repeated.
    "rules.tapreceipt",
    # Of use only to people who are typing.
    "rules.recentedits",
    # The server's rate limits.
    "rules.ratelimitcounter",
}


@cache
def record_types() -> dict[str, type[Record]]:
    """In file order, which old files fix. Each refers only to earlier types, or to a card."""
    records = []
    for shared in _SHARED_RECORDS:
        records.append(shared)
        for game in all_games().values():
            records += game.campaign_records.get(shared, ())
    return by_type(records)

"""Every record type in an exported file. A test fails if a column is in neither list here."""

from campaigns.files.records import chronicle, table
from campaigns.files.records.fields import Record, by_type
from campaigns.games.ink import records
from campaigns.games.salt import records as salt_records

# In file order. Each refers only to earlier types, or to a card.
RECORDS: tuple[type[Record], ...] = (
    table.TableRecord,
    table.CampaignRecord,
    table.PackVersionRecord,
    table.SeatRecord,
    table.CardRecord,
    table.OfferRecord,
    table.EditConflictRecord,
    *records.SCHOLARS,
    chronicle.PersonRecord,
    *records.DEBTS_PRICES_AND_FIGHTS,
    *salt_records.CAMPAIGN_RECORDS,
    table.CharacterImportRequestRecord,
    chronicle.PageRecord,
    chronicle.SealedHalfRecord,
    chronicle.PictureRecord,
    chronicle.PageVersionRecord,
    chronicle.SessionEndRecord,
    chronicle.BoundaryRecord,
    *records.INQUIRIES,
    table.EntryRecord,
    table.ChangeRecord,
)
RECORDS_BY_TYPE = by_type(RECORDS)
# The `row` of a Change to the Table itself, since the Table's uid is not exported.
THE_TABLE = "table"

NOT_EXPORTED = {
    # An import makes new ones.
    "id",
    "table",
    "rules.table.uid",
    "rules.table.made_at",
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
    # Of use only while a request may be repeated.
    "rules.tapreceipt",
    # Of use only to people who are typing.
    "rules.recentedits",
    # The server's rate limits.
    "rules.ratelimitcounter",
}

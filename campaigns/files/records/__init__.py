"""Every record type in an exported file. A test fails if a column is in neither list here."""

from campaigns.files.records import chronicle, ink, salt, table
from campaigns.files.records.fields import Record, by_type

# In file order. Each refers only to earlier types, or to a card.
RECORDS: tuple[type[Record], ...] = (
    table.TableRecord,
    table.CampaignRecord,
    table.PackCopyRecord,
    table.SeatRecord,
    table.CardRecord,
    table.OfferRecord,
    table.RivalRecord,
    *ink.SCHOLARS,
    chronicle.PersonRecord,
    *ink.DEALINGS,
    *salt.IN_CAMPAIGN,
    table.ArrivalRecord,
    chronicle.PageRecord,
    chronicle.SealedHalfRecord,
    chronicle.PictureRecord,
    chronicle.VersionRecord,
    chronicle.SessionEndRecord,
    chronicle.BoundaryRecord,
    *ink.INQUIRIES,
    table.EntryRecord,
    table.ChangeRecord,
)
TYPES = by_type(RECORDS)
# The `row` of a Change to the Table itself, since the Table's uid is not exported.
THE_TABLE = "table"

LEFT_OUT = {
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
    "campaigns.knock",
    # Rebuilt from the cards.
    "rules.indexline",
    # Of use only while a request may be repeated.
    "rules.receipt",
    # Of use only to people who are typing.
    "rules.texttrail",
    # The server's rate limits.
    "rules.pace",
}

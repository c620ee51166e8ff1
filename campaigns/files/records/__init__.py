"""The records that files hold. A test fails on any column that is neither in one nor left out."""

from campaigns.files.records import chronicle, ink, salt, table
from campaigns.files.records.fields import Record, by_type

# In a campaign file's order, in which each points only at what came before, or at a card.
RECORDS: tuple[type[Record], ...] = (
    table.Table,
    table.Campaign,
    table.PackCopy,
    table.Seat,
    table.Card,
    table.Offer,
    table.Rival,
    *ink.SCHOLARS,
    chronicle.Person,
    *ink.DEALINGS,
    *salt.IN_CAMPAIGN,
    table.Arrival,
    chronicle.Page,
    chronicle.SealedHalf,
    chronicle.Picture,
    chronicle.Version,
    chronicle.SessionEnd,
    chronicle.Boundary,
    *ink.INQUIRIES,
    table.Entry,
    table.Change,
)
TYPES = by_type(RECORDS)
# What a Change to the Table calls its row, since the Table's uid does not travel.
THE_TABLE = "table"

LEFT_OUT = {
    # A copy gets its own.
    "id",
    "table",
    "rules.table.uid",
    "rules.table.made_at",
    # Credentials, and ways in.
    "accounts.user",
    "accounts.devicelink",
    "rules.seat.user",
    "campaigns.campaign.invite_key",
    "campaigns.campaign.screen_key",
    "campaigns.seatlink",
    "campaigns.knock",
    # Made again from the cards.
    "rules.indexline",
    # Of use only while a request may be repeated.
    "rules.receipt",
    # Of use only to people who are typing.
    "rules.texttrail",
    # The server's rate limits.
    "rules.pace",
}

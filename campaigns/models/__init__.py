"""The models of campaigns, the Chronicle and inquiries."""

from campaigns.models.campaign import Arrival, Campaign, Knock, SeatLink
from campaigns.models.chronicle import Boundary, Page, Picture, SealedHalf, SessionEnd, Version
from campaigns.models.inquiries import Attempt, Inquiry, Sealed, Slot

__all__ = [
    "Arrival",
    "Attempt",
    "Boundary",
    "Campaign",
    "Inquiry",
    "Knock",
    "Page",
    "Picture",
    "Sealed",
    "SealedHalf",
    "SeatLink",
    "SessionEnd",
    "Slot",
    "Version",
]

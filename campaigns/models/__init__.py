from campaigns.models.campaign import Campaign, Knock, SeatLink
from campaigns.models.inquiries import Attempt, Inquiry, Sealed, Slot

__all__ = ["Attempt", "Campaign", "Inquiry", "Knock", "Sealed", "SeatLink", "Slot"]

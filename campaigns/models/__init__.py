"""The models of campaigns, the story, the Chronicle and inquiries."""

from campaigns.models import inquiries, lesson
from campaigns.models.campaign import Campaign, CharacterImportRequest, RejoinRequest, SeatLink
from campaigns.models.chronicle import (
    Attachment,
    Boundary,
    Page,
    PageVersion,
    Picture,
    SealedHalf,
    SessionEnd,
)
from campaigns.models.discord import DiscordCopy, DiscordMention, DiscordWebhook
from campaigns.models.maps import MapOnTv, Pin
from campaigns.models.outbox import OutboxMessage
from campaigns.models.page_index import PageLink, PageName, PageSearchEntry, PageWords
from campaigns.models.prep import DeanNotes, PlanItem, UsedIdea
from campaigns.models.push import PushSubscription
from campaigns.models.story import Clock, Scene, ScenePicture
from campaigns.models.vaults import ImportedNote, VaultImport

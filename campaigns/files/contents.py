"""What a campaign's file holds. A test fails on any model or field that is not named here."""

from django.db.models import Model

from campaigns import models as campaigns
from rules import models as rules
from sheets import models as sheets

_ROW = "uid removed revision"
_FIGHTER = f"{_ROW} name stress rest states turn"
_TRAIT = f"{_ROW} scholar name key"

# In the file's order, in which each points only at what came before. Cards also point at cards.
EXPORTED: dict[type[Model], str] = {
    rules.Table: """game revision rearranged house_rules paused session in_session day hours scene
        scene_name closed_at on_show shown_at""",
    campaigns.Campaign: "name kind archived",
    rules.PackCopy: "content summary",
    rules.Seat: f"{_ROW} role name",
    rules.Card: f"""{_ROW} kind state position spotlit subject parent sealed confidant words session
        scene_name kept""",
    rules.Offer: f"{_ROW} card subject kind about",
    rules.Rival: f"{_ROW} row field text",
    sheets.Scholar: f"""{_FIGHTER} player borrower concept background background_feature notes
        class_key portrait load passive draft claimable fate max_stress serendipity blood_marks
        blood_stain ink_stain upgrades competence spell_slots xp roaches token token_gifted hormetic
        bank tally harmed_by harmed_at own_dice""",
    sheets.Skill: f"{_TRAIT} origin die tags",
    sheets.Flaw: f"{_TRAIT} note",
    sheets.Talent: f"{_TRAIT} kind note die stored_power used off",
    sheets.Item: f"{_TRAIT} note family damage_dice perfect_in",
    sheets.Spell: f"{_TRAIT} preparation target component effect text harms heals penalty",
    sheets.Advance: f"{_TRAIT} buy",
    sheets.Portrait: f"{_ROW} image",
    sheets.Person: f"{_ROW} name former_names",
    sheets.Debt: f"""{_ROW} debtor_scholar debtor_person creditor_scholar creditor_person cause
        call""",
    sheets.Price: f"{_ROW} name bracket amount",
    sheets.Encounter: f"{_ROW} name stage surprised announced_at",
    sheets.Beast: f"{_ROW} name about stored_figures",
    sheets.Foe: f"{_FIGHTER} about stored_figures encounter kind person shown",
    sheets.Sailor: f"""{_ROW} name player number notes fate list_dice helped_by has_rolled rolled_at
        own_dice""",
    sheets.Pick: f"{_ROW} sailor place title text question answer",
    sheets.Tie: f"{_ROW} sailor other question answer",
    sheets.Truth: f"{_ROW} card session",
    campaigns.Arrival: f"{_ROW} seat content",
    campaigns.Page: f"""{_ROW} kind title former_titles text picture person session author private
        hidden confidants""",
    campaigns.SealedHalf: f"{_ROW} page text",
    campaigns.Picture: f"{_ROW} image",
    campaigns.Version: "row text changed_by at",
    campaigns.SessionEnd: f"{_ROW} number tracks",
    campaigns.Boundary: f"{_ROW} kind text",
    campaigns.Inquiry: f"{_ROW} kind title scholar key hidden woven paid spell closed",
    campaigns.Slot: f"{_ROW} inquiry number fill text finder session rolled",
    campaigns.Sealed: f"{_ROW} slot answer false_lead truth notes",
    campaigns.Attempt: f"""{_ROW} slot scholar secret hint currency parts_paid test guess total day
        waived settled""",
    rules.Entry: "revision card seat subject summary payload version undo at undoes",
    rules.Change: "entry kind model row field before after",
}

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
    # The server's rate limits.
    "rules.pace",
}

TYPES = {str(model._meta.model_name): model for model in EXPORTED}
# What a Change to the Table calls its row, since the Table's uid does not travel.
THE_TABLE = "table"


def fields_of(model: type[Model]) -> list[str]:
    return EXPORTED[model].split()

import base64
import gzip
import re

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle.maps import actions as maps
from campaigns.files import character_imports, markdown_export, unpacking
from campaigns.files.records.all_types import record_types
from campaigns.games.interface import all_games
from campaigns.home import actions as home
from campaigns.log.actions import undo_entry
from campaigns.models import Campaign, Page
from campaigns.sessions import actions as sessions
from campaigns.story.posts import actions as posts
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.refusal import Refusal
from rules.log import search_index
from rules.models import Card, Entry, Seat, Table
from sheets.ink.amending import actions as amending
from sheets.ink.house_rules import actions as house_rules
from sheets.ink.making import actions as making
from sheets.ink.pigmentations import actions as pigmentations
from sheets.models import Scholar
from tests.campaigns.games.test_two_games import requests_about_joss
from tests.support.cast import client_for, picture
from tests.support.routes import SECRET, requests_about_corvin
from tests.support.setups.campaign_files import (
    assert_survives_export,
    exported,
    file_of,
    imported,
    records_in,
)

# The models and columns that a campaign's file leaves out.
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
    "campaigns.lesson",
    "campaigns.pushsubscription",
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
    # Outside services belong to the server that they were turned on at.
    "rules.table.uses_outbox",
    "campaigns.discordwebhook",
    "campaigns.discordcopy",
    "campaigns.discordmention",
    "campaigns.outboxmessage",
    # The server's rate limits.
    "rules.ratelimitcounter",
}


def test_every_model_and_field_is_exported_or_listed_as_left_out():
    unlisted, used = [], set()
    exported_fields = {
        (each.stored_in, name) for each in record_types().values() for name in each.model_fields
    }
    for app in ("accounts", "campaigns", "sheets", "rules"):
        for model in apps.get_app_config(app).get_models():
            label = model._meta.label_lower
            for field in (*model._meta.fields, *model._meta.many_to_many):
                excuses = {label, field.name, f"{label}.{field.name}"} & NOT_EXPORTED
                used |= excuses
                if bool(excuses) == ((model, field.name) in exported_fields):
                    unlisted.append(f"{label}.{field.name}")
    assert (unlisted, used) == ([], NOT_EXPORTED)


def test_campaigns_with_every_type_of_row_come_back_equal(cast, ship):
    requests_about_corvin(cast), requests_about_joss(ship)
    sessions.start_session(cast.dean), sessions.end_session(cast.dean)
    cast.set(cast.margot, xp=1)
    making.spend_xp(cast.player, cast.margot, PurchaseKind.COMPETENCE)
    cast.undo(posts.say(cast.player, "Line\u2028break 図書 \\u0000"))
    data = client_for(cast.player).get(cast.url("character_file", cast.margot)).content
    character_imports.import_character(cast.player, data)
    demo = all_games()["salt"].build_demo()
    Campaign.objects.filter(table=demo.table).update(kind=Campaign.Kind.TABLE)
    town = Page.objects.get(table=cast.table, title="The town")
    maps.leave_on_tv(cast.dean, town.uid, town.picture)
    types = set()
    for dean in (cast.dean, ship.dean, demo):
        types |= {each.get("type") for each in records_in(exported(assert_survives_export(dean)))}
    assert types == {None, *record_types()}


def test_two_imports_are_independent_and_their_logs_still_search_and_undo(cast):
    card = cast.roll(2, 1, push=True)
    house_rules.set_switch(cast.dean, "helpers", "any")
    switched = Card.objects.latest("pk")
    data = exported(cast.dean)
    one, other = imported(data), imported(data)
    for each in (card, switched):
        undo_entry(one, each.uid, each.position)
    tables = Table.objects.filter(pk__in=[cast.table.pk, one.table_id, other.table_id]).order_by(
        "pk"
    )
    assert [Scholar.objects.get(table=each, uid=cast.margot).stress for each in tables] == [1, 0, 1]
    assert [bool(each.house_rules) for each in tables] == [True, False, True]
    assert [search_index.search_log(each).filter(kind="test").count() for each in tables] == [
        1,
        0,
        1,
    ]


def test_players_reclaim_their_seats_by_link(cast):
    dean = Client()
    file = SimpleUploadedFile(
        "ours.bloodink", client_for(cast.dean).get(cast.url("export_whole")).getvalue()
    )
    page = dean.post("/import/", {"file": file}, follow=True)
    assert "These wait for their players: Pat, Oli." in page.text
    links = page.request["PATH_INFO"].replace("keeping/", "seats/links/")
    sent, spare = (re.search(r"/seat/[\w-]+/", dean.post(links).text)[0] for _ in range(2))
    sheet = Client().post(sent, follow=True)
    assert Client().post(spare).status_code == 404
    assert ("Too Proud to Beg" in sheet.text, cast.table.uid in sheet.text) == (True, False)


def test_the_file_has_the_seals_but_no_credentials_or_others_private_notes(cast):
    for seat, words in ((cast.player, SECRET), (cast.dean, "My own diary")):
        note = chronicle.get_or_create_page(seat, Page.Kind.NOTE, words, private=True)
        for text in (words, "", words):
            autosave.save_text(seat, note.uid, "text", text, seen="something else")
    note = Page.objects.get(title=SECRET)
    chronicle.set_picture(cast.player, note.uid, picture((9, 9)))
    posts.whisper(cast.other_player, "A whisper")
    text = gzip.decompress(exported(cast.dean)).decode()
    assert all(each in text for each in ("My own diary", "A whisper"))
    withheld = (SECRET, '"image"', cast.campaign.invite_key, cast.campaign.screen_key, '"user"')
    assert [each for each in (*withheld, cast.table.uid) if each in text] == []
    with pytest.raises(Refusal, match="Only the Dean"):
        exported(cast.player)


def first(records, kind, /, **having):
    return next(r for r in records if r.get("type") == kind and having.items() <= r.items())


def without(kind):
    return lambda records: records.__setitem__(
        slice(None), [each for each in records if each.get("type") != kind]
    )


def spoil(kind, having=None, /, **values):
    return lambda records: first(records, kind, **having or {}).update(values)


HUGE_PICTURE = base64.b64encode(picture((4097, 2), "WEBP").read()).decode()
A_SET = {"kind": "set"}


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda records: records[0].update(version=99), "format version 99.*Upgrade"),
        (lambda records: records[0].update(format="other"), "not a campaign’s file"),
        (lambda records: records[0].update(seat="nobody"), "lacks the seat"),
        (lambda records: records.insert(9, records[1]), "Line 10: a table is out of order"),
        (lambda records: records.insert(5, records[4]), "there twice"),
        (lambda records: records.insert(-1, {"type": "user"}), "there is no type “user”"),
        (lambda records: records.pop(), "cut off"),
        (lambda records: records.append(records[-2]), "ends the file, but more follows"),
        (spoil("table", session=20_000), "table › session"),
        (spoil("card", position=999), "its position is past the table’s revision"),
        (spoil("foe", stored_figures={"max_stress": 50_000}), "stored_figures"),
        (spoil("card", state={"sides": 10**9}), "no die has 1000000000 sides"),
        (spoil("change", {"field": "state"}, before={}), "not a card of version 1"),
        (without("packcopy"), "lacks its pack"),
        (without("scholar"), r"Line \d+: the file has no scholar"),
        (spoil("table", revision=1), "Line 2: its setup_revision is past"),
        (spoil("table", house_rules={"helpers": "legion"}), "no house rule helpers: legion"),
        (spoil("seat", user=1), "Line 5 › seat › user: extra inputs"),
        (spoil("scholar", max_stress=30000), "scholar › max_stress: input should be less"),
        (spoil("scholar", name="a\0"), "null character"),
        (spoil("scholar", bank=[1]), "scholar › bank"),
        (spoil("skill", die=0), "skill › die"),
        (spoil("card", kind="poem"), "no kind of card “poem”"),
        (spoil("card", state={}), r"Line \d+ › icon: field required"),
        (spoil("packcopy", content="{}"), "Line 4"),
        (spoil("picture", image=HUGE_PICTURE), "at most 4,096 pixels"),
        (spoil("picture", image="AAAA"), "not a whole WebP"),
        (spoil("offer", kind="poem", subject="dean", removed=False), "do not fit together"),
        (spoil("change", A_SET, field="table_id"), "“table_id” is not a field that changes"),
        (spoil("change", A_SET, model="seatlink"), "nothing of the type"),
        (spoil("change", A_SET, before="many"), "valid integer"),
    ],
)
def test_a_wrong_file_is_named_and_leaves_nothing(cast, damage, message):
    cast.set(cast.margot, stress=1)
    cast.foe()
    amending.spend_serendipity(cast.other_player, cast.corvin_rolls(2).uid)
    cast.roll(10, 1)
    premise = Page.objects.get(table=cast.table, kind="premise")
    chronicle.set_picture(cast.dean, premise.uid, picture((9, 9)))
    records = records_in(exported(cast.dean))
    damage(records)
    before = [model.objects.count() for model in (Table, Campaign, Seat, Card, Entry)]
    with pytest.raises(Refusal, match=message):
        imported(file_of(records))
    assert [model.objects.count() for model in (Table, Campaign, Seat, Card, Entry)] == before


def test_a_file_that_is_cut_damaged_or_something_else_says_so(cast):
    data = exported(cast.dean)
    header = gzip.decompress(data).partition(b"\n")[0]
    for file, message in (
        (data[:-1], "cut off"),
        (data[: len(data) // 2], "cut off"),
        (data[:-8] + bytes(8), "damaged"),
        (data + b"more", "damaged"),
        (b"# A Markdown export", "not a campaign’s file"),
        (b"", "not a campaign’s file"),
        (gzip.compress(header + b"\n" + b"[" * 100_000), "Line 2: invalid JSON: recursion"),
        (gzip.compress(header + b"\n" + b" " * 49 * 2**20), "Line 2 is over the limit of 48 MB"),
        (gzip.compress(b"\n" * 5 * 2**20), "over the limit of 3,000 MB or 5,000,000 lines"),
    ):
        with pytest.raises(Refusal, match=message):
            imported(file)


def test_a_file_that_unpacks_past_the_limit_is_refused_before_it_is_parsed(db, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 2 * 2**20)
    with pytest.raises(Refusal, match="over the limit of 2 MB"):
        imported(gzip.compress(bytes(2**20)) * 3)


def test_a_file_whose_tv_was_removed_gets_a_new_one(cast):
    Seat.objects.filter(pk=cast.screen.pk).update(removed=True)
    copy = imported(exported(cast.dean))
    assert Client().get(f"/tv/{copy.table.campaign.screen_key}/").status_code == 200


def test_a_demo_is_imported_as_a_real_table_whose_chairs_are_not_free(db):
    copy = imported(exported(all_games()["ink"].build_demo()))
    assert copy.table.campaign.kind == Campaign.Kind.TABLE


def test_what_a_crash_left_of_an_import_is_erased_the_next_day(cast):
    Table.objects.create()
    Table.objects.update(made_at="2020-01-01T00:00Z")
    going_on = Table.objects.create()
    home.delete_orphaned_tables()
    assert set(Table.objects.all()) == {cast.table, cast.stranger.table, going_on}


def test_a_session_exports_as_markdown_with_its_recap_and_no_seal(cast):
    posts.say(cast.player, "Before it began")
    sessions.start_session(cast.dean)
    posts.say(cast.player, "*During* it <b>")
    posts.whisper(cast.player, SECRET)
    autosave.save_text(cast.dean, sessions.end_session(cast.dean).uid, "text", "We met.", seen="")
    dean = client_for(cast.dean)
    session, log = (
        dean.get(cast.url("export_log"), {"session": n}).getvalue().decode() for n in (1, "")
    )
    assert all(each in session for each in ("We met.", "During it \\<b\\>"))
    assert ("Before it began" in session, "Before it began" in log) == (False, True)
    assert SECRET not in session + log


def test_the_deans_copy_of_the_log_says_no_more_than_a_players(cast):
    cast.attack(cast.foe(), 9)
    ours, theirs = ("".join(markdown_export.log_for(each)) for each in (cast.dean, cast.player))
    assert (ours, "Corvin attacks Ink Hound" in ours) == (theirs, True)


def test_the_readable_copy_has_pigmentations_and_a_pages_own_marks_but_no_markup(cast):
    cast.choose("class", "occultist")
    pigmentations.take_pigmentation(cast.dean, cast.margot, "marginalia", ruling=True)
    page = chronicle.get_or_create_page(cast.player, Page.Kind.NOTE, "Suspects")
    words = "- **Ask** [[the Bursar]] of \\*it\n```\n<img src=x> ![a](//b)"
    autosave.save_text(cast.player, page.uid, "text", words, seen="")
    file = client_for(cast.dean).get(cast.url("export"))
    text = file.getvalue().decode()
    assert "- **Ask** the Bursar of \\*it\n\\`\\`\\`\n\\<img src=x\\> !\\[a\\](//b)" in text
    assert "**Pigmentations**\n\n- Marginalia" in text
    assert "the-drowned-provost-sealed.md" in file["Content-Disposition"]

"""Fills a database for the benchmark. One table is played into being, and SQL copies it."""

from dataclasses import replace

from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection
from django.utils import timezone

from bloodink_site.accounts.models import User
from campaigns.access import actions as access
from campaigns.games.ink import demo
from campaigns.home import actions as home
from campaigns.models import Campaign
from campaigns.sessions import actions as sessions
from rules.db.transactions import write_transaction
from rules.engine.dice import ScriptedDice
from rules.models import Card, CardSearchEntry, Change, Entry, Seat, Table
from sheets.ink.deal import actions as deal
from sheets.ink.debts import actions as debts
from sheets.ink.magic import actions as magic
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import RollChoices
from sheets.models import Skill
from tests.support.cast import client_for

ENTRIES = 100
# Between the primary keys of one copy and the next.
STEP = 1000
SKETCHES = (demo.YSOLDE, demo.CORVIN, demo.TOBIAS)
SKETCHES += (replace(demo.YSOLDE, name="Isaut"), replace(demo.CORVIN, name="Crispin"))
MODELS = [
    model
    for app in ("accounts", "rules", "sheets", "campaigns")
    for model in apps.get_app_config(app).get_models(include_auto_created=True)
]


def first_table():
    """A Dean and five players, whose Scholars are finished and have Debts, Spells and Stain."""
    call_command("migrate", verbosity=0)
    with write_transaction():
        dean = home.start_campaign(User.objects.create(name="Dee"), "Dee", "The benchmark")
        party = []
        for sketch in SKETCHES:
            seat = access.take_seat(dean.table, User.objects.create(name="Pat"), f"{sketch.name}’s")
            party.append(demo.make_demo_scholar(seat, sketch))
        sessions.start_session(dean)
        for one, other in zip(party, party[1:] + party[:1], strict=True):
            debts.record_debt(dean, one.uid, other.uid, "A door left unlocked", owes=True)
            magic.grant_spell(dean, one.uid, key="cutting-remark")
            deal.deal_stain(dean, one.uid, "ink_stain", 3, "The ossuary")
        while True:
            card = rolling.roll_test(one.seat, one.uid, RollChoices(), ScriptedDice(4))
            if card.position >= ENTRIES:
                return


def more_tables(count):
    def serial(field):
        return f"substr({field}, 1, 5) || CAST(1000000 + n AS TEXT)"

    fresh = {Table: ("uid",), Campaign: ("invite_key", "screen_key")}
    with write_transaction():
        for model in MODELS:
            keys = (f for f in model._meta.fields if f.is_relation or f.name == "id")
            columns = {key.column: f"{key.column} + n * {STEP}" for key in keys}
            _copy(model, count, "TRUE", **columns, **{f: serial(f) for f in fresh.get(model, ())})
        _reset_sequences()


def long_log(entries):
    """The newest roll again and again, each with its entry, changes and line in the index."""
    table, card = Table.objects.get(), Card.objects.latest("pk")
    entry, more = Entry.objects.get(card=card), entries - table.revision
    later = {name: f"{name} + n" for name in ("id", "revision", "position", "spotlit")}
    with write_transaction():
        uid = "substr(uid, 1, 5) || CAST(1000000 + n AS TEXT)"
        _copy(Card, more, f"id = {card.pk}", **later, uid=uid)
        _copy(Entry, more, f"id = {entry.pk}", **later, card_id="card_id + n")
        _copy(CardSearchEntry, more, f"card_id = {card.pk}", **later, card_id="card_id + n")
        moved = {"id": f"id + n * {STEP}", "entry_id": "entry_id + n"}
        _copy(Change, more, f"entry_id = {entry.pk}", **moved)
        Table.objects.update(revision=entries)


def seats():
    """For each Table: its uid, its revision, and each Seat's session, Scholar and Skill."""
    first = Seat.objects.exclude(user=None).filter(table=Table.objects.earliest("pk"))
    signed_in = {seat.uid: dict(client_for(seat).session) for seat in first}
    skills = Skill.objects.filter(table=first[0].table, removed=False).order_by("-pk")
    plays = {each.scholar.player.uid: (each.scholar.uid, each.uid) for each in skills}
    tables = {each.pk: (each.uid, each.revision, []) for each in Table.objects.order_by("pk")}
    with write_transaction():
        for seat in Seat.objects.exclude(user=None):
            session = SessionStore()
            session.update(signed_in[seat.uid] | {"_auth_user_id": str(seat.user_id)})
            session["played"] = timezone.now().date().isoformat()
            session.create()
            tables[seat.table_id][2].append((session.session_key, *plays.get(seat.uid, ("", ""))))
    return list(tables.values())


def _copy(model, times, where, **changed):
    table, quote = model._meta.db_table, connection.ops.quote_name
    columns = [field.column for field in model._meta.fields]
    with connection.cursor() as cursor:
        cursor.execute(f"""
            WITH RECURSIVE copies(n) AS (
                SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {times}
            )
            INSERT INTO {table} ({", ".join(map(quote, columns))})
            SELECT {", ".join(changed.get(each, quote(each)) for each in columns)}
            FROM copies, {table} WHERE {where}
        """)


def _reset_sequences():
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), MODELS):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")

"""Makes the benchmark's table, fights and pages through the product's own write path."""

import random
from dataclasses import replace
from itertools import cycle

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from bloodink_site.accounts.models import User
from campaigns.access import actions as access
from campaigns.games.ink import demo
from campaigns.home import actions as home
from campaigns.models import Page, SealedHalf
from campaigns.sessions import actions as sessions
from rules.db.transactions import write_transaction
from rules.engine.dice import ScriptedDice
from rules.engine.ink.combat.foe_figures import Figures
from rules.log.recording import recording
from rules.models import Card, Entry, Seat, Table
from sheets.ink.deal import actions as deal
from sheets.ink.debts import actions as debts
from sheets.ink.fights import encounters
from sheets.ink.magic import actions as magic
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.timekeeping import actions as timekeeping
from sheets.models import Person, Skill
from tests.bench import words
from tests.support.cast import client_for

ENTRIES = 100
SKETCHES = (demo.YSOLDE, demo.CORVIN, demo.TOBIAS)
SKETCHES += (replace(demo.YSOLDE, name="Isaut"), replace(demo.CORVIN, name="Crispin"))
PAGE_KINDS = (Page.Kind.NOTE, Page.Kind.PERSON, Page.Kind.PLACE, Page.Kind.CLUE, Page.Kind.HANDOUT)
LINKS_ON_A_PAGE = 3
PAGES_WITH_THE_RARE_WORD = 3


def first_table(scholars=5):
    """A Dean and players, whose Scholars are finished and have Debts, Spells and Stain."""
    names = words.titles(random.Random(1), scholars - len(SKETCHES))
    more = (replace(sketch, name=name) for sketch, name in zip(cycle(SKETCHES), names))
    with write_transaction():
        dean = home.start_campaign(User.objects.create(name="Dee"), "Dee", "The benchmark")
        party = []
        for sketch in (*SKETCHES, *more):
            # The Dean is a member too, so at a full table the last player has two Scholars.
            if len(party) + 1 < access.MAX_MEMBERS:
                user = User.objects.create(name="Pat")
                seat = access.take_seat(dean.table, user, f"{sketch.name}’s")
            party.append(demo.make_demo_scholar(seat, sketch))
        sessions.start_session(dean)
        for one, other in zip(party, party[1:] + party[:1], strict=True):
            debts.record_debt(dean, one.uid, other.uid, "A door left unlocked", owes=True)
            magic.grant_spell(dean, one.uid, key="cutting-remark")
            deal.deal_stain(dean, one.uid, "ink_stain", 3, "The ossuary")
        while True:
            card = rolling.roll_test(one.seat, one.uid, RollChoices(), ScriptedDice(4))
            if card.position >= ENTRIES:
                return dean.table


def dean_of(table):
    return Seat.objects.get(table=table, role=Seat.Role.DEAN)


def start_fight(table, foes):
    """Return the Foes' uids. They have enough Stress slots to stay in the fight."""
    made = encounters.add_foes(dean_of(table), "Ink Hound", foes, Figures(max_stress=20))
    return [foe.uid for foe in made]


def fill_chronicle(table, total):
    """Add ordinary pages until it has that many. Return a public note and a public person."""
    chance, pages = random.Random(1), []
    titles = words.titles(chance, total - Page.objects.filter(table=table).count())
    # Adding a page in the usual way checks its name against every other. These are all different.
    with recording(dean_of(table)) as action:
        for number, (title, kind) in enumerate(zip(titles, cycle(PAGE_KINDS))):
            phrases = [f"[[{each}]]" for each in chance.sample(titles, LINKS_ON_A_PAGE)]
            if number < PAGES_WITH_THE_RARE_WORD:
                phrases.append(words.RARE_WORD)
            page = Page(kind=kind, title=title, author=action.seat, hidden=number % 7 == 6)
            page.text = words.prose(chance, words.PAGE_LENGTH, phrases)
            page.named_at, page.session = {title: [action.revision]}, action.table.session
            if kind == Page.Kind.PERSON and not page.hidden:
                page.person = action.create_unlogged(Person(name=title))
            pages.append(action.create_unlogged(page))
            sealed = words.prose(chance, 300) if number % 6 == 5 else ""
            action.create_unlogged(SealedHalf(page=page, text=sealed))
    note, person, *_ = pages
    return {"note": (note.uid, note.text), "person": person.uid}


def entries_to_undo(table, count):
    """Awards of XP to the newest roll's Scholar, as each one's card and revision."""
    dean, roll = dean_of(table), Card.objects.filter(table=table).latest("position")
    with write_transaction():
        for _ in range(count):
            timekeeping.award_xp(dean, 1, [roll.subject])
    awards = Entry.objects.filter(table=table, revision__gt=roll.position).order_by("revision")
    return list(awards.values_list("card__uid", "revision"))


def signed_in_tables(seeded):
    """The arguments of each `playing.Table`. A Seat is its session, its Scholar and its Skill."""
    first = Seat.objects.exclude(user=None).filter(table=Table.objects.earliest("pk"))
    signed_in = {seat.uid: dict(client_for(seat).session) for seat in first}
    skills = Skill.objects.filter(table=first[0].table, removed=False).order_by("-pk")
    plays = {each.scholar.player.uid: (each.scholar.uid, each.uid) for each in skills}
    tables = {
        each.pk: {
            "uid": each.uid,
            "revision": each.revision,
            "screen_key": each.campaign.screen_key,
            "seats": [],
            "seeded": seeded.get(each.pk, {}),
        }
        for each in Table.objects.select_related("campaign").order_by("pk")
    }
    with write_transaction():
        for seat in Seat.objects.exclude(user=None):
            session = SessionStore()
            session.update(signed_in[seat.uid] | {"_auth_user_id": str(seat.user_id)})
            session["played"] = timezone.now().date().isoformat()
            session.create()
            scholar, skill = plays.get(seat.uid, ("", ""))
            tables[seat.table_id]["seats"].append((session.session_key, scholar, skill))
    return list(tables.values())

"""Lists every route with a request that works on it, so that a new route is tested unasked."""

from django.urls import URLResolver, get_resolver

from campaigns.access import actions as access
from campaigns.autosave import actions as autosave
from campaigns.chronicle import actions as chronicle
from campaigns.chronicle import reveals
from campaigns.chronicle.labels.actions import LabelKind, set_label
from campaigns.chronicle.maps import actions as maps
from campaigns.chronicle.markdown.task_lines import tasks_in
from campaigns.editor import actions as editor
from campaigns.files import character_imports
from campaigns.files.characters import write_character
from campaigns.games.interface import game_of
from campaigns.improvise.actions import bring_in
from campaigns.improvise.ideas import Idea, IdeaKind
from campaigns.inquiries import actions as inquiries
from campaigns.inquiries import searches, slot_answers
from campaigns.log import actions as log
from campaigns.models import Boundary, CharacterImportRequest, Page, PageVersion, Scene, VaultImport
from campaigns.notify.discord.actions import set_webhook
from campaigns.plan.actions import prepare_scene
from campaigns.sessions import actions as sessions
from campaigns.story.clocks import actions as clocks
from campaigns.story.faces.actions import set_portrait
from campaigns.story.posts import actions as posts
from campaigns.story.scenes import actions as scenes
from campaigns.story.scenes import cutting
from rules.engine.dice import ScriptedDice, TypedDice
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.inquiries import InquiryKind
from rules.engine.ink.rolls.spec import Bracket, MuleItem, SpecialRoll
from rules.models import Card, EditConflict
from rules.packs.ink.loading import starter
from sheets.ink.abilities import actions as abilities
from sheets.ink.belongings import actions as belongings
from sheets.ink.deal import actions as deal
from sheets.ink.debts import actions as debts
from sheets.ink.fights import encounters
from sheets.ink.fights.bestiary import save_to_bestiary
from sheets.ink.house_rules.actions import set_switch
from sheets.ink.magic import actions as magic
from sheets.ink.making import actions as making
from sheets.ink.pigmentations import actions as pigmentations
from sheets.ink.requests import actions as requests_actions
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import actions as sheet
from sheets.ink.tokens import actions as tokens
from sheets.models import BestiaryFoe, Portrait, Price, Scholar, Talent
from tests.support.cast import UserFactory, character_state, picture
from tests.support.setups.plan import add_item, write_notes
from tests.support.setups.vaults import import_notes
from tests.support.stand_ins import discord

# Too long for a random uid or token to contain by chance.
SECRET = "zqxsecret"
# What any player may do in their own name. Every other route must refuse them Corvin's things.
OPEN_TO_ANY_PLAYER = {
    "say",
    "free_dice",
    "x_card",
    "new_scholar",
    "jot",
    "add_people",
    "keep",
    "session_zero",
    "leave",
    "point_at",
}


def routes(patterns=None, prefix="", game=""):
    """Yield each route's game, if it has one, with its name and pattern."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, pattern, each.default_kwargs.get("game", game))
        else:
            yield game, each.name, pattern


def campaign_routes(games=("", "ink")):
    return {name: path for game, name, path in routes() if path.startswith("c/") and game in games}


class PendingFight:
    """A fight that waits for one answer of each kind."""

    def __init__(self, cast):
        dean, corvin = cast.dean, cast.corvin
        wings = cast.learn(corvin, "Blood Clot", "Holy Wings")
        abilities.use_ability(dean, wings)
        self.hound, self.proctor = cast.foe(max_stress=1), cast.foe("The Proctor", defends=True)
        staged = encounters.stage_encounter(dean, SECRET).uid
        encounters.add_foes(dean, SECRET, staged_in=staged)
        save_to_bestiary(dean, SECRET, Figures())
        cast.attack(self.hound, 7)
        ward = deal.deal_stress(dean, corvin, 5, also=[cast.margot])
        self.cards = {
            **dict.fromkeys(("react", "waive_resist"), ward),
            "say_fate": cast.attack(self.hound, 7),
            "foe_defends": cast.attack(self.proctor, 7),
            "take_hit": cast.foe_attacks(self.hound, corvin, 7),
        }
        self.uids = {
            **dict.fromkeys(("reveal_encounter", "discard_encounter"), staged),
            "ability": cast.learn(corvin, "Wake"),
            "switch_ability": cast.learn(corvin, "Savant"),
            "strike_beast": BestiaryFoe.objects.get(table=cast.table).uid,
        }
        self.extra = {
            **{name: {"how": "Fled"} for name in ("say_fate", "take_out")},
            "react": {"key": cast.reactions(ward)["Blood Clot"]},
            "end_state": {"key": character_state(corvin).statuses[0].key},
            "foe_attacks": {"target": corvin},
            "magic": {"damage_dice": "d6"},
        }


class InquiriesAndSpells:
    """Corvin's Spells and inquiries, at every stage."""

    def __init__(self, cast):
        self.cast, dean, corvin = cast, cast.dean, cast.corvin
        cast.learn(corvin, "Spellweaver")
        cast.set(corvin, spell_slots=2)
        set_switch(dean, "passives", "every")
        spell = magic.grant_spell(dean, corvin, "Inkfall").uid
        (begun, open_slots), (known, _) = (
            self.open(InquiryKind.SPELL),
            self.open(InquiryKind.SPELL, 4),
        )
        _, mystery = self.open(InquiryKind.MYSTERY, 3)
        hidden = inquiries.open_inquiry(dean, InquiryKind.MYSTERY, SECRET, hidden=True)
        autosave.save_text(dean, mystery[5].sealed.uid, "answer", SECRET, seen="")
        missed, rolled = (
            searches.roll_search(
                dean,
                open_slots[number].uid,
                corvin,
                RollChoices(),
                ScriptedDice(3, house=ScriptedDice(50)),
            ).uid
            for number in (2, 3)
        )
        searches.lock_guess(dean, missed, 1)
        tolled = cast.corvin_rolls(8, spell=spell)
        magic.misspell(dean, tolled.uid, ScriptedDice(), "Glimpse")
        self.cards = dict.fromkeys(("after_casting", "misspell"), cast.corvin_rolls(8, spell=spell))
        self.cards["deal_misspell"] = tolled
        self.slots = {"slot": open_slots[4].uid, "conclude": mystery[5].uid}
        self.uids = {
            **dict.fromkeys(("peek_inquiry", "publish_inquiry"), hidden.uid),
            **dict.fromkeys(("settle", "waive_wait"), missed),
            **{"spell": spell, "close_inquiry": begun, "learn": known, "guess": rolled},
        }
        self.extra = {
            **{name: {"scholar": corvin} for name in ("new_inquiry", "conclude", "slot")},
            **{"passive": {"family": "Glam"}, "after_casting": {"glamour": "Concealing"}},
            **{"hint": {"hint": "1-hours"}, "guess": {"guess": 9}, "slot_truth": {"truth": "true"}},
            **{name: {"effect": "Moving"} for name in ("spell", "grant_spell")},
        }
        self.extra["new_inquiry"] |= {"title": "Why?", "kind": "research"}

    def open(self, kind, filled=0):
        dean = self.cast.dean
        inquiry = inquiries.open_inquiry(dean, kind, "Corvin’s", scholar_uid=self.cast.corvin)
        slots = {slot.number: slot for slot in inquiry.slots.all()}
        for number in range(2, 2 + filled):
            slot_answers.answer_slot(dean, slots[number].uid, "Known")
        return inquiry.uid, slots


class Story:
    """A paused scene and one on screen, with a picture, a person, a sealed clock and a post."""

    def __init__(self, cast):
        dean = cast.dean
        cutting.begin_scene(dean, "The porch")
        cutting.begin_scene(dean, "The stair", keep_open=True)
        paused, shown = Scene.objects.filter(table=cast.table).values_list("uid", flat=True)
        scenes.add_person(dean, shown, "The Porter")
        scenes.set_scene_picture(dean, shown, picture((30, 20)))
        scene, post = Scene.objects.get(uid=shown), posts.say(cast.dean, "It is late.")
        self.values = {
            "<uid:clock>": clocks.start_clock(dean, SECRET, 4, sealed=True).uid,
            "<uid:person>": scene.people[0],
        }
        self.cards = dict.fromkeys(("correct_post", "withdraw_post"), post)
        self.uids = {"scene_picture": scene.picture}
        self.extra = {
            **{name: {"scene": shown} for name in ("change_scene", "scene_presence")},
            **{name: {"scene": paused} for name in ("cut_to_scene", "end_scene")},
            **{name: {"name": "Dawn", "segments": 6} for name in ("new_clock", "clock")},
            "set_scene_picture": {"scene": shown, "remove": "on"},
            "tick_clock": {"by": 1},
            "follow_link": {"name": "The Porter", "at": post.position},
            "complete_link": {"q": SECRET[:5]},
            "unread": {"position": post.position},
        }


class Plan:
    """Two prepared scenes, something ready in the scene on screen, and an idea that was used."""

    def __init__(self, cast, character):
        dean = cast.dean
        first, _ = (prepare_scene(dean, SECRET).uid for _ in range(2))
        for subject in (first, character):
            write_notes(dean, subject, SECRET)
        bring_in(dean, Idea(IdeaKind.RUMOUR, "The well is dry."))
        shown = Scene.objects.get(table=cast.table, stage=Scene.Stage.ON_SCREEN).uid
        clock = add_item(dean, shown, "clock", name=SECRET, segments=4, sealed="on")
        self.values = {"<uid:scene>": first, "<uid:item>": clock}
        self.extra = {
            "move_planned": {"by": 1},
            "add_plan_item": {"kind": "clock", "segments": 4},
            "improvise": {"kind": "someone", "want": "A drink", "secret": "In debt"},
        }


TASK = "- [ ] Oil the lock"


class Maps:
    """A public handout, which only the Dean writes, with a pin for a hidden place."""

    def __init__(self, cast):
        page = chronicle.get_or_create_page(cast.dean, Page.Kind.HANDOUT, "The town")
        chronicle.set_picture(cast.dean, page.uid, picture((30, 20)))
        page = reveals.reveal_page(cast.dean, page.uid)
        pin = maps.add_pin(cast.dean, page.uid, page.picture, 1, 2, f"{SECRET} lane", hidden=True)
        names = ("map", "add_pin", "move_pin", "remove_pin", "point_at", "tv_map")
        self.pages = dict.fromkeys(names, page.uid)
        self.extra = {name: {"x": 5, "y": 6, "pin": pin.uid, "peek": "on"} for name in names}


def write_pages(cast):
    """The Dean's prep, of which the other player has been shown a handout."""
    dean, kinds = cast.dean, Page.Kind
    prep, handout, gone = (
        chronicle.get_or_create_page(dean, kind, SECRET)
        for kind in (kinds.NOTE, kinds.HANDOUT, kinds.PLACE)
    )
    for row, text, seen in ((prep.sealed, SECRET, ""), (prep, SECRET, ""), (prep, "", SECRET)):
        autosave.save_text(dean, row.uid, "text", text, seen=seen)
    for _ in range(2):
        chronicle.set_picture(dean, prep.uid, picture((30, 20)))
    chronicle.delete_page(dean, gone.uid)
    reveals.reveal_page(dean, handout.uid, cast.other_player.uid)
    sessions.add_boundary(cast.other_player, Boundary.Kind.VEIL, "Spiders")
    set_label(dean, prep.uid, LabelKind.TAG, "villain", shown=False)
    deleted = dict.fromkeys(("restore_page", "erase_page"), gone.uid)
    person = chronicle.get_or_create_page(dean, kinds.PERSON, f"Dr {SECRET}")
    tasks = chronicle.get_or_create_page(dean, kinds.CLUE, f"{SECRET} tasks")
    autosave.save_text(dean, tasks.uid, "text", TASK, seen="")
    deleted["tick_task"] = tasks.uid
    return {"page": prep.uid, "read_page": handout.uid, "person_figures": person.uid, **deleted}


def requests_about_corvin(cast):
    """For each route, a path and a body that would work for the Dean. Some secrets are planted."""
    dean, oli = cast.dean, cast.other_player
    story, plan = Story(cast), Plan(cast, cast.corvin)
    fight, study, pages = PendingFight(cast), InquiriesAndSpells(cast), write_pages(cast)
    town = Maps(cast)
    pages |= town.pages
    secret = log.roll_dice(dean, "d1000", ScriptedDice(777), purpose=SECRET, secret=True)
    whisper = posts.whisper(oli, SECRET)
    asked = requests_actions.ask_for_test(dean, [cast.corvin])
    autosave.save_text(dean, cast.corvin, "notes", f"{SECRET} one", seen="")
    autosave.save_text(oli, cast.corvin, "notes", f"{SECRET} two", seen="unseen")
    triumph = cast.corvin_rolls(10, 1)
    failure = rolling.roll_test(oli, cast.corvin, RollChoices(), TypedDice(3))
    advantage = requests_actions.ask_for_advantage(cast.player, cast.margot, cast.corvin)
    mule = cast.corvin_rolls(8, special_roll=SpecialRoll.MULE, item="Rope")
    debt = debts.record_debt(oli, cast.corvin, cast.margot, "A loan", owes=False)
    item = sheet.add_item(oli, cast.corvin, "A sabre")
    making.choose(oli, cast.corvin, "class", "occultist")
    pigmentations.take_pigmentation(dean, cast.corvin, "palimpsest", ruling=True)
    set_portrait(oli, cast.corvin, picture())
    belongings.set_price(dean, MuleItem("Candles", Bracket.Cheap, 2))
    clue = tokens.pay_dean(cast.player, cast.margot, "a clue")
    ghost = roster.make_scholar(oli, "Corvin’s ghost")
    roster.set_scholar_fate(dean, ghost.uid, Scholar.Fate.DEAD)
    knock = access.request_rejoin(oli, UserFactory())
    rival = EditConflict.objects.get(table=cast.table)

    cards = {
        "effect": triumph,
        "grant": advantage,
        "decline": advantage,
        "hear": whisper,
        "close_ask": asked,
        "answer_request": clue,
    }
    cards |= {"answer": mule, "spend_token": mule}
    cards |= dict.fromkeys(("card", "peek", "reveal"), secret)
    uids = {"rival": rival.uid, "answer_knock": knock.uid}
    uids |= dict.fromkeys(("skill", "remove_trait"), cast.duelling)
    uids |= {"call_in": debt.uid, "clear_debt": debt.uid, "item": item.uid}
    uids |= {"magic": item.uid, "use": Talent.objects.get(key="palimpsest", table=cast.table).uid}
    for name, model in (("portrait", Portrait), ("strike_price", Price)):
        uids[name] = model.objects.get(table=cast.table).uid
    body = {
        **{"choice": "background", "key": "old-money", "buy": "Competence", "answer": "any"},
        **{"load": "Heavy", "item": "Chalk", "bracket": 5, "xp": 1, "hours": 2},
        **{"fate": "retired", "family": "Blades", "taker": cast.margot},
        **{"name": "Mallory", "text": "Words", "to": oli.uid, "expression": "d6", "amount": 2},
        **{"source": "Luck", "track": "stress", "value": 3, "effect": "Aegis", "ruling": ""},
        **{"row": cast.corvin, "field": "concept", "revision": failure.position, "die": 8},
        **{"switch": "helpers", "co_dean": "on", "approve": "on"},
        **{"seat": cast.player.uid, "background": "on", "page": "table", "since": 0},
    }
    extra = {
        "correct": {"die": "d10-d10-1", "typed": "on", "faces": 9},
        "free_dice": {"die": ""},
        "answer": {"answer": "take"},
        "pigmentation": {"key": "marginalia", "ruling": "on"},
        "sit_for_portrait": {"remove": "on"},
    }
    uids["remove_boundary"] = Boundary.objects.get(table=cast.table).uid
    extra |= {
        "jot": {"q": "The lodge", "kind": "place"},
        "find": {"q": SECRET[:5], "peek": "on"},
        "session_zero": {"kind": "line"},
        "versions": {"version": PageVersion.objects.filter(table=cast.table).latest("pk").pk},
        "version_picture": {"version": PageVersion.objects.exclude(picture="").latest("pk").pk},
        "set_picture": {"remove": "on"},
        "labels": {"kind": "tags"},
        "returning": {"asking": knock.uid},
        "show_label": {"by": "tag", "tag": "villain", "do": "show"},
        "add_people": {"name-1": "The verger"},
        "tick_task": {"task": tasks_in(TASK)[0].key, "done": "on"},
        "show_on_tv": {"to": ""},
        "rule": {"id": "T1", "word": "Skill"},
        "help": {"q": "stress"},
        "discord": {"address": discord.ADDRESS},
        "discord_topic": {"topic": "story"},
        "discord_mentions": {"stop": "on"},
        "odds": {"background": 4},
        "condition": {"bonus": -1, "ends": "day"},
        "delete_campaign": {"name": cast.campaign.name},
    }
    flaw = {"section": "flaws", "entry": starter().flaws[0].name}
    extra |= dict.fromkeys(("content", "write_entry", "hide_entry", "remove_entry"), flaw)
    extra["paste_outline"] = {"section": "occultist-tree", "outline": "Squint"}
    editor.write_entry(dean, "foes", "", {"name": SECRET})
    luggage = game_of(cast.table).export_character(oli, cast.corvin)
    character_imports.import_character(oli, write_character(cast.table, luggage))
    uids["arrival"] = CharacterImportRequest.objects.get(table=cast.table).uid
    import_notes(dean, {f"Notes on {SECRET}.md": "![[a.png]]", "a.png": picture().read()})
    uids["take_back_notes"] = VaultImport.objects.get(table=cast.table).uid
    set_webhook(dean, discord.ADDRESS, ["story", "rolls"])
    uids |= fight.uids | study.uids | story.uids
    cards |= fight.cards | study.cards | story.cards
    extra |= fight.extra | study.extra | story.extra | plan.extra | town.extra
    requests = {}
    for name, pattern in campaign_routes().items():
        values = {
            "<uid:table>": cast.table.uid,
            "<uid:scholar>": ghost.uid if name in ("memorial", "recall") else cast.corvin,
            "<uid:who>": fight.hound if name == "say_fate" else cast.corvin,
            "<uid:foe>": fight.proctor,
            "<uid:slot>": study.slots.get(name, study.slots["slot"]),
            "<uid:page>": pages.get(name, pages["page"]),
            "<uid:picture>": Page.objects.get(uid=town.pages.get(name, pages["page"])).picture,
            "<uid:other>": cast.margot,
            "<uid:card>": cards.get(name, failure).uid,
            "<uid:uid>": uids.get(name, oli.uid),
            "<int:before>": str(Card.objects.latest("pk").position + 1),
            **story.values,
            **plan.values,
        }
        for placeholder, value in values.items():
            pattern = pattern.replace(placeholder, value)
        assert "<" not in pattern, f"Teach tests/support/routes.py how to fill {pattern}"
        requests[name] = (f"/{pattern}", body | extra.get(name, {}))
    return requests

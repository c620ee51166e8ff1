"""The story's verbs and invariants for generated play, in either game."""

import random

from campaigns.games.interface import game_of
from campaigns.improvise.actions import bring_in
from campaigns.improvise.ideas import Idea, IdeaKind
from campaigns.models import Clock, PlanItem, Scene
from campaigns.plan import actions as plan
from campaigns.sessions import actions as sessions
from campaigns.story.clocks import actions as clocks
from campaigns.story.posts import actions as posts
from campaigns.story.posts.cards import Post
from campaigns.story.scenes import actions as scenes
from campaigns.story.scenes import cutting
from rules.engine.ink.character.status_effects import Expiry
from rules.engine.refusal import Refusal
from rules.models import Card, Table
from sheets.ink.conditions.actions import give_condition
from sheets.ink.fights import encounters
from sheets.models import Encounter
from sheets.salt.sailors import conditions as salt_conditions
from tests.support.setups.plan import add_item

# Few, and one of them blank, since equal values log no Change for an undo to notice.
TITLES = ("", "The crypt", "The quad")


def _characters(cast):
    return [each.uid for each in game_of(cast.table).characters_in_play(cast.table)]


def _any_uid(rng, rows):
    uids = rows.filter(removed=False).order_by("-pk").values_list("uid", flat=True)
    return rng.choice(list(uids[:3]) or [""])


def _any_scene(cast, rng, stages=(Scene.Stage.ON_SCREEN, Scene.Stage.PAUSED)):
    return _any_uid(rng, Scene.objects.filter(table=cast.table, stage__in=stages))


def scene_verbs(cast, rng):
    dean = cast.dean

    def begin():
        absent = rng.choice([None, None, [], [rng.choice(_characters(cast))]])
        cutting.begin_scene(dean, rng.choice(TITLES), absent=absent, keep_open=rng.random() < 0.3)

    def move():
        who, is_here = rng.choice(_characters(cast)), rng.random() < 0.6
        scenes.move_character(dean, _any_scene(cast, rng), who, is_here=is_here)

    return {
        "begin a scene": begin,
        "cut": lambda: cutting.cut_to(dean, _any_scene(cast, rng, [Scene.Stage.PAUSED])),
        "end a scene": lambda: cutting.end_scene(dean, _any_scene(cast, rng), with_fight=True),
        "move a character": move,
    }


def plan_verbs(cast, rng):
    """People and handouts are left out, since no undo takes back a reveal."""
    dean, pick = cast.dean, rng.choice

    def prepared():
        return _any_scene(cast, rng, [Scene.Stage.PREPARED])

    def item(**filters):
        return _any_uid(rng, PlanItem.objects.filter(table=cast.table, **filters))

    def add():
        scene = _any_scene(cast, rng, [Scene.Stage.PREPARED, Scene.Stage.ON_SCREEN])
        kind = pick(["clock", "test", "encounter"])
        add_item(dean, scene, kind, name="Rats", purpose="Run", segments=4)

    def begin():
        if not (uid := prepared()):
            raise Refusal("Nothing is prepared.")
        cutting.begin_scene(dean, prepared=uid)

    def improvise():
        bring_in(dean, Idea(pick(list(IdeaKind)), "Damp.", f"Number {cast.revision}", "Gin", "No"))

    def condition():
        who, for_scene = pick(_characters(cast)), rng.random() < 0.5
        if cast.table.game == "ink":
            give_condition(dean, who, "Soaked", bonus=-1, ends=Expiry.SCENE if for_scene else None)
        else:
            salt_conditions.give_condition(dean, who, "Soaked", for_scene)

    return {
        "prepare a scene": lambda: plan.prepare_scene(dean, pick(TITLES[1:])),
        "reword the plan": lambda: plan.change_prepared(dean, prepared(), title=pick(TITLES[1:])),
        "reorder the plan": lambda: plan.move_prepared(dean, prepared(), pick([-1, 1])),
        "drop a scene": lambda: plan.drop_prepared(dean, prepared()),
        "begin a prepared scene": begin,
        "have something ready": add,
        "use it": lambda: plan.use_item(dean, item(scene__stage=Scene.Stage.ON_SCREEN)),
        "take it out": lambda: plan.remove_item(dean, item()),
        "improvise": improvise,
        "give a condition": condition,
    }


def check_story(cast):
    table = Table.objects.get(pk=cast.table.pk)
    standing = {"table": table, "removed": False}
    stages = {each: each.stage for each in Scene.objects.filter(**standing)}
    on_screen = [each for each, stage in stages.items() if stage == Scene.Stage.ON_SCREEN]
    paused = {each.uid for each, stage in stages.items() if stage == Scene.Stage.PAUSED}
    assert len(on_screen) == 1 or not (on_screen or paused)
    for scene in on_screen:
        assert (table.scene_name, table.elsewhere) == (scene.title, scene.absent)
    fights = Encounter.objects.filter(**standing)
    assert fights.filter(stage=Encounter.Stage.RUNNING).count() <= 1
    waiting = [each.scene for each in fights.filter(stage=Encounter.Stage.PAUSED)]
    assert sorted(waiting) == sorted(paused.intersection(waiting))
    for clock in Clock.objects.filter(**standing):
        assert 0 <= clock.filled <= clock.segments
        assert clock.scene is None or stages[clock.scene] != Scene.Stage.PREPARED
    prepared = [each for each, stage in stages.items() if stage == Scene.Stage.PREPARED]
    assert not any(each.people or each.absent for each in prepared)
    assert len({each.order for each in prepared}) == len(prepared)


class Storytelling:
    def __init__(self, cast, seed):
        self.cast, self.rng = cast, random.Random(seed)

    def verbs(self):
        cast, rng = self.cast, self.rng
        pick, dean, seat = rng.choice, cast.dean, rng.choice([cast.dean, cast.player])

        def coin():
            return rng.random() < 0.5

        def scene():
            return _any_scene(cast, rng)

        def clock():
            return _any_uid(rng, Clock.objects.filter(table=cast.table))

        def post():
            # A withdrawn whisper stops waiting to be read, and no undo asks for that again.
            return _any_uid(
                rng, Card.objects.filter(table=cast.table, kind=Post.kind, sealed=False)
            )

        def remove_person():
            if not (found := Scene.objects.filter(uid=scene()).first()):
                raise Refusal("Nobody is there.")
            scenes.remove_person(dean, found.uid, pick(found.people or [""]))

        def say():
            voice = pick([posts.ASIDE, posts.SOMEONE, *_characters(cast)])
            posts.say(seat, pick(["Well met, [[The Porter]].", "Run!\n/r d6"]), voice, "A ghost")

        verbs = {
            "retitle": lambda: scenes.change_scene(dean, scene(), title=pick(TITLES)),
            "read aloud": lambda: scenes.change_scene(dean, scene(), words=pick(["Rain.", "Fog."])),
            "bring in": lambda: scenes.add_person(dean, scene(), pick(["The Porter", "A cat"])),
            "send out": remove_person,
            "start a clock": lambda: clocks.start_clock(
                dean, "Dawn", pick([2, 4]), sealed=coin(), in_scene=coin()
            ),
            "tick": lambda: clocks.tick_clock(dean, clock(), pick([1, 1, 1, -1])),
            "change a clock": lambda: clocks.change_clock(
                dean, clock(), pick(["Dawn", "Dusk"]), pick([2, 6]), in_scene=coin()
            ),
            "reveal a clock": lambda: clocks.reveal_clock(dean, clock()),
            "put a clock away": lambda: clocks.put_away_clock(dean, clock()),
            "post": say,
            "whisper": lambda: posts.whisper(seat, "Psst", cast.player.uid, cast.other_player.uid),
            "correct a post": lambda: posts.correct_post(seat, post(), pick(["Yes.", "No."])),
            "withdraw a post": lambda: posts.withdraw_post(seat, post()),
            "start a session": lambda: sessions.start_session(dean),
            **scene_verbs(cast, rng),
            **plan_verbs(cast, rng),
        }
        if cast.table.game == "ink":
            verbs["add a Foe"] = cast.foe
            verbs["end the fight"] = lambda: encounters.end_encounter(dean)
        common = ("tick", "post", "prepare a scene", "have something ready")
        return {name: (2 if name in common else 1, act) for name, act in verbs.items()}

    def check(self):
        check_story(self.cast)

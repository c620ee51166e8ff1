"""The steps from inviting players to ending session one, ticked from the Table's state."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.games.interface import characters_in_play, game_of
from campaigns.live.pages import Region, Viewer
from campaigns.live.snapshot import TableSnapshot, depends_on
from campaigns.models import Boundary, Campaign, Page, Scene
from campaigns.plan.actions import prepared_scenes
from rules.db.prepared_queries import prepared
from rules.models import Card, Row, Seat, Table
from rules.templatetags.fragments import NOTHING, url


@dataclass(frozen=True)
class Step:
    name: str
    is_done: bool
    # Shown only while it is the next step.
    advice: str
    button: str
    # The route's name, and its arguments after the Table's.
    route: tuple[str, ...]
    # Whether the button posts an action. If not, it opens a tray or a panel.
    acts: bool = False
    # It is no longer offered as the next step once the session has started without it.
    is_before_play: bool = False


@dataclass(frozen=True)
class _Story:
    is_agreed: bool
    has_begun: bool
    # The uid of the first scene in the Dean's plan, if there is one.
    prepared: str


def is_first_evening(table: Table) -> bool:
    sessions_ended = table.session - 1 if table.in_session else table.session
    return sessions_ended == 0 and table.campaign.kind == Campaign.Kind.TABLE


def steps_at(snapshot: TableSnapshot) -> tuple[Step, ...]:
    table, roll = snapshot.table, game_of(snapshot.table).basic_roll
    players = {pk for pk, seat in snapshot.seats.items() if seat.role == Seat.Role.PLAYER}
    ready = {each.player_id for each in characters_in_play(snapshot) if not each.draft}
    story = snapshot.load(_story_so_far)

    return (
        Step(
            "Invite your players",
            bool(players),
            "They scan a code and type a name.",
            "Invite players",
            ("seats",),
            is_before_play=True,
        ),
        Step(
            f"Each makes a {table.terms.scholar}",
            bool(players) and players <= ready,
            f"They do it on their own phones. Ready: {len(players & ready)} of {len(players)}.",
            "See who is ready",
            ("session_zero",),
            is_before_play=True,
        ),
        Step(
            "Session zero",
            story.is_agreed,
            "Write down what the story is about, or anything to leave out of it.",
            "Agree the story",
            ("session_zero",),
            is_before_play=True,
        ),
        Step(
            "Start the session",
            table.in_session,
            "A session is one evening of play.",
            "Start playing",
            ("start_session",),
            acts=True,
        ),
        Step(
            "A first scene",
            story.has_begun,
            "Say where they are and what is wrong, then ask what they do.",
            "Begin the scene" if story.prepared else "Set the scene",
            ("begin_planned", story.prepared) if story.prepared else ("new_scene",),
            acts=bool(story.prepared),
        ),
        Step(
            f"A first {roll.name}",
            _has_rolled(snapshot),
            "When someone tries a thing that could go badly, the dice decide.",
            f"Ask for a {roll.name}",
            (roll.ask_route,),
        ),
        Step(
            "End the session",
            False,
            "Play on for as long as you like. When you stop, a recap is drafted for you.",
            "Finish for tonight",
            ("end_session",),
        ),
    )


def next_step(table: Table, steps: tuple[Step, ...]) -> Step:
    open_steps = (each for each in steps if not each.is_done)
    return next(each for each in open_steps if not (each.is_before_play and table.in_session))


def first_evening_region(character: type[Row]) -> Region:
    models = (character, Page, Boundary, Scene, Card)
    return Region(_draw, models, is_story=True, is_in_use=_is_in_use)


def _is_in_use(table: Table, since: int) -> bool:
    """The end of a session draws it once more, to empty it."""
    has_just_ended = table.closed_at > since and table.campaign.kind == Campaign.Kind.TABLE
    return has_just_ended or is_first_evening(table)


def _draw(viewer: Viewer) -> SafeString:
    table = viewer.table
    if not is_first_evening(table):
        return NOTHING
    steps = steps_at(viewer.snapshot)
    step = next_step(table, steps)
    route, *uids = step.route
    return viewer.render(
        "campaigns/first_evening/guide.html#steps",
        terms=table.terms,
        steps=steps,
        next=step,
        address=url(f"campaigns:{route}", table.uid, *uids),
        done=sum(each.is_done for each in steps),
        running=table.in_session,
        has_plan=bool(viewer.snapshot.load(_story_so_far).prepared),
    )


@prepared
def _written_premise(table: int) -> QuerySet[Page]:
    premises = Page.objects.filter(table=table, removed=False, kind=Page.Kind.PREMISE)
    return premises.exclude(text="").only("pk")[:1]


@prepared
def _any_boundary(table: int) -> QuerySet[Boundary]:
    return Boundary.objects.filter(table=table, removed=False).only("pk")[:1]


@prepared
def _any_begun_scene(table: int) -> QuerySet[Scene]:
    return Scene.objects.filter(table=table, removed=False, announced_at__gt=0).only("pk")[:1]


@prepared
def _next_prepared_scene(table: int) -> QuerySet[Scene]:
    return prepared_scenes(table).only("uid")[:1]


@depends_on(Page, Boundary, Scene)
def _story_so_far(table: Table) -> _Story:
    is_agreed = bool(_written_premise(table.pk) or _any_boundary(table.pk))
    scene = _next_prepared_scene.first(table.pk)
    return _Story(is_agreed, bool(_any_begun_scene(table.pk)), scene.uid if scene else "")


def _has_rolled(snapshot: TableSnapshot) -> bool:
    """The newest roll is loaded anyway, and usually answers this with no query."""
    newest, kind = snapshot.newest_roll, game_of(snapshot.table).basic_roll.card_kind
    return newest is not None and (newest.kind == kind or snapshot.load(_has_card, kind))


def _has_card(table: Table, kind: str) -> bool:
    return Card.objects.filter(table=table, kind=kind, removed=False).exists()

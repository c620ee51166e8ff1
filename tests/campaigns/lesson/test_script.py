"""Every branch of the lesson can be played, and no play can strand it."""

import random
import re
from statistics import fmean

import pytest
from django.db import transaction
from pydantic import ValidationError

from campaigns.lesson.script import NAME, Script, script
from rules.models import Offer
from sheets.ink.party import Party
from tests.support import dice
from tests.support.setups.lesson import Learner

pytestmark = pytest.mark.django_db
LAST = list(script().beats)[-1]


@pytest.mark.slow
def test_every_line_and_branch_is_reached():
    learner, walked, shown = Learner(name="Odile"), set(), []

    def walk():
        key, beat = learner.lesson.beat, learner.beat
        shown.append(learner.panel())
        for way in beat.results or range(len(beat.choices)):
            if (key, way) in walked:
                continue
            walked.add((key, way))
            with transaction.atomic():
                if beat.task:
                    learner.reach(way)
                    shown.append(learner.panel())
                    assert beat.results[way].line in shown[-1]
                dice.load(7, 1)
                learner.go_on(0 if beat.task else way)
                assert learner.lesson.beat == (beat.results or beat.choices)[way].to
                walk()
                transaction.set_rollback(True)

    walk()

    beats, seen = script().beats, re.sub("<.*?>", "", "".join(shown))
    assert len(walked) == sum(len(beat.exits) for beat in beats.values())
    written = [line.text for beat in beats.values() for line in beat.lines]
    written += [each.label for beat in beats.values() for each in beat.exits]
    written += script().words.values()
    assert [each for each in written if each.replace(NAME, "Odile") not in seen] == []


WORDS_A_MINUTE = 200
SECONDS_A_TAP = 4
# To open the tray, roll, close the card and go on. A Search adds its guess, and Defend has no tray.
TAPS = {"test": 4, "recover": 4, "attack": 4, "search": 5, "defend": 3}


def minutes(words, taps):
    return words / WORDS_A_MINUTE + taps * SECONDS_A_TAP / 60


def length_of_lesson(combine):
    """Its words and taps. `combine` makes one pair of them from those of a beat's ways on."""
    meanings, onward = script().words, {}
    for key, beat in reversed(script().beats.items()):
        read = [f"{line.speaker} {line.text}" for line in beat.lines]
        read += [meanings.get(beat.word, ""), beat.task.label if beat.task else ""]
        read += [each.label for each in beat.choices]
        ways = [onward[each.to] for each in beat.choices]
        for each in beat.results.values():
            words, taps = onward[each.to]
            told = f"{each.line} {meanings.get(each.word, '')} {each.label}"
            ways.append((words + len(told.split()), taps))
        words, taps = combine(ways) if ways else (0, 0)
        own_taps = TAPS[beat.task.kind] if beat.task else 1
        onward[key] = (words + len(" ".join(read).split()), taps + own_taps)
    return onward[script().first]


@pytest.mark.parametrize(
    ("path", "combine"),
    [
        ("Shortest", lambda ways: min(ways, key=lambda way: minutes(*way))),
        ("Typical", lambda ways: [fmean(each) for each in zip(*ways, strict=True)]),
        ("Longest", lambda ways: max(ways, key=lambda way: minutes(*way))),
    ],
)
def test_it_takes_about_a_quarter_of_an_hour(path, combine):
    words, taps = length_of_lesson(combine)
    print(f"{path}: {words:.0f} words, {taps:.0f} taps, {minutes(words, taps):.1f} minutes")
    assert 12 <= minutes(words, taps) <= 18


class SeededDice(dice.LoadedDice):
    rng = random.Random()

    def roll(self, sides, label):
        return self.rng.randint(1, sides)


def wander(learner, rng):
    """Something that the lesson did not ask for. It may be refused."""
    uid, table = learner.uid, learner.lesson.table
    track = rng.choice(["stress", "rest"])
    cards = re.findall(r'id="beat-card-(\w+)"', learner.panel()) or ["a" * 12]
    foes = [foe.uid for foe in Party(table).foes]
    route, about, data = rng.choice(
        [
            ("number", uid, {"track": track, "value": rng.choice([0, 10])}),
            ("roll", uid, {"skill": rng.choice(["", "push"]), "background": "on"}),
            ("roll", uid, {"trial": "Recovery"}),
            ("roll", uid, {"attack": "on", "targets": foes or "nobody"}),
            ("serendipity", cards[0], {}),
            ("effect", cards[0], {"effect": "Aegis"}),
        ]
    )
    assert learner.post(route, about, **data).status_code in (200, 422)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_random_play_reaches_the_end_alive(seed, settings):
    settings.DICE = f"{__name__}.SeededDice"
    SeededDice.rng.seed(seed)
    rng = random.Random(seed)
    learner = Learner(ready_made=script().scholars[seed % 3].key)
    for _ in range(150):
        if learner.lesson.beat == LAST:
            break
        if rng.random() < seed / 3:
            wander(learner, rng)
        panel = learner.panel()
        if 'class="go-on"' in panel:
            learner.go_on(rng.randrange(len(learner.beat.choices) or 1))
            assert not learner.scholar.stats.maxed
        elif "beat-defend" in panel:
            learner.tap(rng.choice(["beat-defend", "beat-take-hit"]))
        elif learner.beat.task.kind == "attack":
            learner.attack()
        else:
            learner.tap("beat-task", guess=rng.randint(1, 100), skill=rng.choice(["", "push"]))

    assert learner.lesson.beat == LAST
    assert not learner.scholar.fate
    assert not Party(learner.lesson.table).encounter
    assert not Offer.objects.filter(subject=Offer.DEAN, removed=False)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"choices": [{"to": "arrival"}]}, "missing or earlier"),
        ({"choices": []}, "leads nowhere"),
        ({"word": "Zeugma"}, "Zeugma"),
        ({"choices": [], "task": {"kind": "recover"}}, "results must be exactly"),
    ],
)
def test_a_broken_script_is_refused(change, problem):
    written = dict(script())
    first = {"step": 1, "lines": ["Rain."], "choices": [{"to": LAST}]} | change
    with pytest.raises(ValidationError, match=problem):
        Script.model_validate(written | {"beats": written["beats"] | {"arrival": first}})

"""A learner who plays the first lesson by tapping what its panel shows."""

import html
import json
import re
from urllib.parse import parse_qsl

from django.test import Client
from django.urls import reverse

from campaigns.lesson.script import script
from campaigns.models.lesson import Lesson
from rules.models import Seat
from sheets.ink.party import Party
from tests.support import dice


class Learner:
    def __init__(self, client=None, ready_made="orator", name="", query=""):
        self.client = client or Client()
        started = self.client.post(f"/learn/{query}", {"ready_made": ready_made, "name": name})
        assert started.status_code == 302, started.text
        self.page = started.url
        self.table, self.uid = self.page.strip("/").split("/")[1::2]

    @property
    def lesson(self):
        return Lesson.objects.get(table__uid=self.table)

    @property
    def beat(self):
        return script().beats[self.lesson.beat]

    @property
    def seat(self):
        return Seat.objects.get(table__uid=self.table, role=Seat.Role.PLAYER)

    @property
    def scholar(self):
        return Party(self.lesson.table).scholar(self.uid)

    def url(self, route, *args):
        return reverse(f"campaigns:{route}", args=[self.table, *args])

    def post(self, route, *args, **data):
        return self.client.post(self.url(route, *args), data)

    def panel(self):
        page = self.client.get(self.page, follow=True).text
        return html.unescape(re.search(r'<section id="lesson".*?</section>', page, re.S)[0])

    def go_on(self, choice=0):
        reply = self.post("lesson_go_on", beat=self.lesson.beat, choice=choice)
        assert reply.status_code == 200, reply.text

    def tap(self, button, *faces, **more):
        """Tap a button of the panel and, if it opens a tray, send that tray's form."""
        tag = re.search(f'<button id="{button}"[^>]*>', self.panel())[0]
        method, address = re.search(r'hx-(get|post)="(.*?)"', tag).groups()
        path, _, query = address.partition("?")
        values = re.search(r"hx-vals='(.*?)'", tag)
        if method == "get":
            assert "<hx-tray>" in self.client.get(address).text
        dice.load(*faces)
        data = dict(parse_qsl(query)) | (json.loads(values[1]) if values else {})
        return self.client.post(path, data | more)

    def attack(self, *faces):
        return self.tap("beat-task", *faces, targets=Party(self.lesson.table).foes[0].uid)

    def reach(self, outcome):
        """Do the task with dice that give this outcome. Each further die shows a 2."""
        kind = self.beat.task.kind
        if kind == "search":
            self.tap("beat-task", 5, 2, 50)
            reply = self.tap("beat-task", guess=50 if outcome == "found" else 99)
        elif kind == "attack":
            reply = self.attack(
                *{"miss": (1, 1), "hit": (7, 1, 1), "won": (7, 1, 4, 4, 1)}[outcome]
            )
        elif kind == "defend" and outcome == "hurt":
            reply = self.tap("beat-take-hit")
        elif kind == "defend":
            reply = self.tap("beat-defend", 10, 9)
        else:
            d10 = {"failure": (1,), "success": (7,), "triumph": (10, 1), "rested": (1,)}
            reply = self.tap("beat-task", *d10.get(outcome, (9,)))
        assert reply.status_code == 200, reply.text

    def play_to(self, key):
        """By the first result or choice of each beat, which is the worst."""
        while self.lesson.beat != key:
            if self.beat.task:
                self.reach(next(iter(self.beat.results)))
            dice.load(7, 1)
            self.go_on()
        return self

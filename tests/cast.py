"""A Dean, two players with a Scholar each, a TV and a stranger with a table of their own."""

import io

import factory
from django.test import Client
from django.urls import reverse
from PIL import Image

from bloodink_site.accounts.models import User
from campaigns.actions import founding, seating
from campaigns.models import Campaign
from rules.engine.claims import Tag
from rules.engine.dice import ScriptedDice
from rules.models import Card, Seat, Table
from sheets.actions import editing, log, making, numbers, rolling, scholars
from sheets.cards import Tested
from sheets.choices import Choices
from sheets.models import Scholar


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    name = factory.Sequence("Guest {}".format)


class Cast:
    def __init__(self):
        self.dean = founding.start_campaign(UserFactory(), "Dee", "The Drowned Provost")
        self.table = self.dean.table
        self.screen = Seat.objects.get(table=self.table, role=Seat.Role.SCREEN)
        self.player = self.seat("Pat")
        self.other_player = self.seat("Oli")
        self.stranger = founding.start_campaign(UserFactory(), "Stan", "Elsewhere")

        self.margot = scholars.make_scholar(self.player, "Margot").uid
        editing.rewrite(self.player, self.margot, "background", "Old Money", seen="")
        self.rhetoric = editing.add_skill(self.dean, self.margot, "Rhetoric", 4, (Tag.SOCIAL,)).uid
        self.pride = editing.add_flaw(self.player, self.margot, "Too Proud to Beg").uid
        self.corvin = scholars.make_scholar(self.other_player, "Corvin").uid
        self.duelling = editing.add_skill(self.dean, self.corvin, "Duelling", 6).uid

    def seat(self, name):
        return seating.take_seat(self.table, UserFactory(name=name), name)

    def roll(self, *faces, seat=None, dice=None, **choices):
        """Margot's test."""
        dice = dice or ScriptedDice(*faces)
        return rolling.roll_test(seat or self.player, self.margot, Choices(**choices), dice)

    def corvin_rolls(self, *faces, **choices):
        dice = ScriptedDice(*faces)
        return rolling.roll_test(self.other_player, self.corvin, Choices(**choices), dice)

    def set(self, scholar, **tracks):
        for track, value in tracks.items():
            card = numbers.set_number(self.dean, scholar, track, value)
        return card

    def choose(self, choice, *keys):
        for key in keys:
            making.choose(self.player, self.margot, choice, key)

    def undo(self, card, seat=None, revision=None):
        return log.undo_entry(seat or self.dean, card.uid, revision or card.position)

    @property
    def revision(self):
        return Table.objects.get(pk=self.table.pk).revision

    @property
    def campaign(self):
        return Campaign.objects.get(table=self.table)

    def url(self, name, *args):
        return reverse(f"campaigns:{name}", args=[self.table.uid, *args])


def standing(uid):
    return Scholar.objects.get(uid=uid).standing


def state_of(card):
    return Tested.of(Card.objects.get(pk=card.pk))


def browser_of(seat):
    client = Client()
    client.force_login(seat.user, "django.contrib.auth.backends.ModelBackend")
    return client


def picture(size=(900, 600), kind="JPEG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, "red").save(file, kind, **options)
    file.seek(0)
    return file

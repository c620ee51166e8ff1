"""A Dean, two players with a Scholar each, a TV and a stranger with a table of their own."""

import io

import factory
from django.test import Client
from django.urls import reverse
from PIL import Image

from bloodink_site.accounts.models import User
from campaigns.actions import founding, seating, writing
from campaigns.actions.undoing import undo_entry
from campaigns.models import Campaign
from rules.engine.abilities import ABILITIES, AFFINITY
from rules.engine.advancing import Buy
from rules.engine.claims import Tag
from rules.engine.dice import ScriptedDice
from rules.engine.figures import Figures
from rules.models import Card, Offer, Seat, Table
from sheets.actions import (
    abilities,
    attacking,
    editing,
    encounters,
    making,
    numbers,
    rolling,
    scholars,
)
from sheets.cards import Tested, harmful
from sheets.choices import Choices
from sheets.models import Foe, Scholar, Talent
from sheets.openings import openings_on
from sheets.party import Party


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
        writing.rewrite(self.player, self.margot, "background", "Old Money", seen="")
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

    def learn(self, scholar, *names):
        return learn(self.dean, scholar, *names)

    def foe(self, name="Ink Hound", **figures):
        return encounters.add_foes(self.dean, name, 1, Figures(**figures))[0].uid

    def attack(self, target, *faces, **choices):
        """Corvin's Attack."""
        return self.corvin_rolls(*faces, attack=True, targets=(target,), **choices)

    def foe_attacks(self, foe, target, *faces):
        return attacking.foe_attacks(self.dean, foe, target, ScriptedDice(*faces))

    def hit(self, foe, target, *faces):
        """A Foe's Attack that shows a 7, and is not Defended. The faces are those that follow."""
        card = self.foe_attacks(foe, target, 7)
        dice = ScriptedDice(*faces)
        attacking.take_hit(self.dean, card.uid, target, dice)
        assert not dice.unused
        return card

    def openings(self, card, seat=None):
        """The abilities on offer on a card, by name."""
        seat, card = seat or self.dean, Card.objects.get(pk=card.pk)
        seat.table.refresh_from_db()
        found = openings_on(seat, Party(seat.table), card, harmful(card))
        return {each.reaction.ability: each.reaction.key for each in found}

    def react(self, card, ability, *faces, seat=None):
        key = self.openings(card, seat)[ability]
        return abilities.react(seat or self.dean, card.uid, key, ScriptedDice(*faces))

    def set(self, scholar, **tracks):
        for track, value in tracks.items():
            card = numbers.set_number(self.dean, scholar, track, value)
        return card

    def choose(self, choice, *keys):
        for key in keys:
            making.choose(self.player, self.margot, choice, key)

    def undo(self, card, seat=None, revision=None):
        return undo_entry(seat or self.dean, card.uid, revision or card.position)

    @property
    def revision(self):
        return Table.objects.get(pk=self.table.pk).revision

    @property
    def campaign(self):
        return Campaign.objects.get(table=self.table)

    def url(self, name, *args):
        return reverse(f"campaigns:{name}", args=[self.table.uid, *args])


def learn(dean, scholar, *names):
    """Grant these abilities, and return the uid of the last."""
    for name in names:
        buy = Buy.AFFINITY if ABILITIES[name].family == AFFINITY else Buy.SYNTHESIS
        making.spend_xp(dean, scholar, buy, name, ruling=True)
    return Talent.objects.get(scholar__uid=scholar, key=name, removed=False).uid


def standing(uid):
    return (Scholar.objects.filter(uid=uid).first() or Foe.objects.get(uid=uid)).standing


def states(uid):
    return [state.name for state in standing(uid).states]


def owed(card):
    return sorted(Offer.objects.filter(card=card, removed=False).values_list("kind", flat=True))


def terms(card, target=0):
    """F7's working, as each line's source and amount."""
    harm = harmful(Card.objects.get(pk=card.pk)).target_results[target].harm
    return [(term.source, term.amount) for term in harm.terms]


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


def master_blades(cast):
    making.spend_xp(cast.dean, cast.corvin, Buy.MASTERY, "blades", ruling=True)


def defend(cast, attack, *faces, **choices):
    """Margot's Defense. Return its own card."""
    cast.roll(*faces, defends=attack.uid, **choices)
    return Card.objects.get(parent=attack, subject=cast.margot)

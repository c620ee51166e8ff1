"""A Dean, two players with a Scholar each, a TV and a stranger with a table of their own."""

import io
from copy import copy

import factory
from django.test import Client
from django.urls import reverse
from PIL import Image

from bloodink_site.accounts.models import User
from campaigns.access import actions as access
from campaigns.access.gate import PRIVATE_SCREEN_COOKIE
from campaigns.autosave import actions as autosave
from campaigns.home import actions as home
from campaigns.log.actions import undo_entry
from campaigns.models import Campaign
from rules.engine.dice import ScriptedDice
from rules.engine.ink.abilities import ABILITIES
from rules.engine.ink.character.advancement import PurchaseKind
from rules.engine.ink.combat.foe_figures import Figures
from rules.engine.ink.magic.spells import Family
from rules.engine.ink.rolls.spec import Tag
from rules.models import Card, Offer, Seat, Table
from sheets.ink.abilities import actions as abilities
from sheets.ink.abilities.available_reactions import reactions_on
from sheets.ink.fights import attacks, encounters
from sheets.ink.log.cards import RollCard, roll_or_deal_of
from sheets.ink.making import actions as making
from sheets.ink.party import Party
from sheets.ink.rolling import actions as rolling
from sheets.ink.rolling.choices import RollChoices
from sheets.ink.roster import actions as roster
from sheets.ink.sheet import actions as sheet
from sheets.ink.sheet import tracks as sheet_tracks
from sheets.models import Foe, Scholar, Talent


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    name = factory.Sequence("Guest {}".format)


class Cast:
    def __init__(self):
        self.dean = home.start_campaign(UserFactory(), "Dee", "The Drowned Provost")
        self.table = self.dean.table
        self.screen = Seat.objects.get(table=self.table, role=Seat.Role.SCREEN)
        self.player = self.seat("Pat")
        self.other_player = self.seat("Oli")
        self.stranger = home.start_campaign(UserFactory(), "Stan", "Elsewhere")

        self.margot = roster.make_scholar(self.player, "Margot").uid
        autosave.save_text(self.player, self.margot, "background", "Old Money", seen="")
        self.rhetoric = sheet.add_skill(self.dean, self.margot, "Rhetoric", 4, (Tag.SOCIAL,)).uid
        self.pride = sheet.add_flaw(self.player, self.margot, "Too Proud to Beg").uid
        self.corvin = roster.make_scholar(self.other_player, "Corvin").uid
        self.duelling = sheet.add_skill(self.dean, self.corvin, "Duelling", 6).uid

    def seat(self, name):
        return access.take_seat(self.table, UserFactory(name=name), name)

    def roll(self, *faces, seat=None, dice=None, **choices):
        """Margot's test."""
        dice = dice or ScriptedDice(*faces)
        return rolling.roll_test(seat or self.player, self.margot, RollChoices(**choices), dice)

    def corvin_rolls(self, *faces, **choices):
        dice = ScriptedDice(*faces)
        return rolling.roll_test(self.other_player, self.corvin, RollChoices(**choices), dice)

    def learn(self, scholar, *names):
        return learn(self.dean, scholar, *names)

    def foe(self, name="Ink Hound", **figures):
        return encounters.add_foes(self.dean, name, 1, Figures(**figures))[0].uid

    def attack(self, target, *faces, **choices):
        """Corvin's Attack."""
        return self.corvin_rolls(*faces, attack=True, targets=(target,), **choices)

    def foe_attacks(self, foe, target, *faces):
        return attacks.foe_attacks(self.dean, foe, target, ScriptedDice(*faces))

    def hit(self, foe, target, *faces):
        """A Foe's Attack that shows a 7, and is not Defended. The faces are those that follow."""
        card = self.foe_attacks(foe, target, 7)
        dice = ScriptedDice(*faces)
        attacks.take_hit(self.dean, card.uid, target, dice)
        assert not dice.unused
        return card

    def reactions(self, card, seat=None):
        """The abilities on offer on a card, by name."""
        seat, card = seat or self.dean, Card.objects.get(pk=card.pk)
        seat.table.refresh_from_db()
        found = reactions_on(seat, Party(seat.table), card, roll_or_deal_of(card))
        return {each.reaction.ability: each.reaction.key for each in found}

    def react(self, card, ability, *faces, seat=None):
        key = self.reactions(card, seat)[ability]
        return abilities.react(seat or self.dean, card.uid, key, ScriptedDice(*faces))

    def set(self, scholar, **tracks):
        for track, value in tracks.items():
            card = sheet_tracks.set_track(self.dean, scholar, track, value)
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
        buy = (
            PurchaseKind.AFFINITY
            if ABILITIES[name].family == Family.AFFINITY
            else PurchaseKind.SYNTHESIS
        )
        making.spend_xp(dean, scholar, buy, name, ruling=True)
    return Talent.objects.get(scholar__uid=scholar, key=name, removed=False).uid


def character_state(uid):
    return (Scholar.objects.filter(uid=uid).first() or Foe.objects.get(uid=uid)).stats


def states(uid):
    return [state.name for state in character_state(uid).statuses]


def owed(card):
    return sorted(Offer.objects.filter(card=card, removed=False).values_list("kind", flat=True))


def harm_terms(card, target=0):
    """F7's working, as each line's source and amount."""
    harm = roll_or_deal_of(Card.objects.get(pk=card.pk)).target_results[target].harm
    return [(term.source, term.amount) for term in harm.terms]


def state_of(card):
    return RollCard.of(Card.objects.get(pk=card.pk))


def client_for(seat):
    client = Client()
    client.force_login(seat.user, "django.contrib.auth.backends.ModelBackend")
    if seat.sees_sealed:
        client.cookies[PRIVATE_SCREEN_COOKIE] = seat.uid
    return client


def in_private(seat):
    """The same Seat, in a browser that has "Only I see this screen" on."""
    seat = copy(seat)
    seat.sees_sealed = True
    return seat


def picture(size=(900, 600), kind="JPEG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, "red").save(file, kind, **options)
    file.seek(0)
    return file


def master_blades(cast):
    making.spend_xp(cast.dean, cast.corvin, PurchaseKind.MASTERY, "blades", ruling=True)


def defend(cast, attack, *faces, **choices):
    """Margot's Defense. Return its own card."""
    cast.roll(*faces, defends=attack.uid, **choices)
    return Card.objects.get(parent=attack, subject=cast.margot)


def unmarked(shown):
    """A search's marks would split a planted secret, and so hide it from a test."""
    return shown.replace("<mark>", "").replace("</mark>", "")

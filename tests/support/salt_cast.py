"""A GM, two players with a sailor each, and a TV, at a table of Blood & Salt."""

from campaigns.home import actions as home
from rules.engine.dice import ScriptedDice
from rules.engine.salt import Approach, SaltPool
from rules.models import Card, Seat
from sheets.models.salt import Sailor
from sheets.salt.cards import SaltRollCard
from sheets.salt.rolling import actions as rolling
from sheets.salt.sailors import making
from tests.support.cast import Cast, UserFactory

BLOOD, SALT = Approach.BLOOD, Approach.SALT


class Ship(Cast):
    def __init__(self):
        self.dean = home.start_campaign(UserFactory(), "Gil", "The Mite", game="salt")
        self.table = self.dean.table
        self.screen = Seat.objects.get(table=self.table, role=Seat.Role.SCREEN)
        self.player, self.other_player = self.seat("Pat"), self.seat("Oli")
        self.maren = self.sign_on(self.player, "Maren", 4)
        self.joss = self.sign_on(self.other_player, "Joss", 2)

    def sign_on(self, seat, name, number):
        uid = making.make_sailor(seat, name).uid
        making.roll_for_lists(seat, uid, ScriptedDice(1, 2, 3, 4))
        making.choose_number(seat, uid, number)
        return uid

    def roll(self, *faces, hand=None, dice=None, **occasion):
        """Maren's roll: for BLOOD, unless the hand says otherwise."""
        dice = dice or ScriptedDice(*faces)
        card = rolling.roll(self.player, self.maren, hand or SaltPool(BLOOD), dice, **occasion)
        assert not dice.unused
        return card

    def joss_helps(self, face):
        dice = ScriptedDice(face)
        return rolling.roll(self.other_player, self.joss, SaltPool(SALT), dice, helps=self.maren)


def sailor(uid):
    return Sailor.objects.get(uid=uid)


def rolled(card):
    return SaltRollCard.of(Card.objects.get(pk=card.pk))

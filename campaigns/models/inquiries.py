"""Inquiries, their slots, and Scholars' attempts to search them."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django.db import models

from rules.engine.dice import Dice
from rules.engine.ink.inquiries import (
    CONCLUSION_REST,
    CRUX,
    HINTS,
    SLOTS,
    Currency,
    InquiryKind,
    NumberRange,
    SlotStatus,
)
from rules.engine.ink.magic.spells import Elements
from rules.models import NAME_LENGTH, UID_LENGTH, Card, Change, Row
from sheets.models import Scholar

CLUE_LENGTH = 300
TITLE_LENGTH = 120


class Inquiry(Row):
    autosaved_fields = ("title",)

    kind = models.CharField(max_length=10)
    title = models.CharField(max_length=TITLE_LENGTH)
    # Whoever opened it, if not the Dean. A Spell is theirs to learn.
    scholar = models.ForeignKey(Scholar, models.CASCADE, null=True, blank=True, related_name="+")
    # The key of the pack's mystery that it was copied from, if any.
    key = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Still in the Dean's prep.
    hidden = models.BooleanField(default=False)
    # Whether an ability such as Spellweaver has filled one of its elements.
    woven = models.BooleanField(default=False)
    # Whether the Rest for its Conclusion, or for learning its Spell, has been paid.
    paid = models.BooleanField(default=False)
    # The uid of the Spell that was learned from it.
    spell = models.CharField(max_length=UID_LENGTH, blank=True)
    closed = models.BooleanField(default=False)

    class Meta(Row.Meta):
        verbose_name_plural = "inquiries"
        indexes = [models.Index(fields=["table", "revision"])]

    @property
    def rest_to_learn(self) -> int:
        return 0 if self.paid else CONCLUSION_REST


class Slot(Row):
    autosaved_fields = ("text",)

    inquiry = models.ForeignKey(Inquiry, models.CASCADE, related_name="slots")
    number = models.PositiveSmallIntegerField()
    fill = models.CharField(max_length=10, default=SlotStatus.EMPTY.value)
    # What the table has been told. A filled slot without it waits for its answer.
    text = models.CharField(max_length=CLUE_LENGTH, blank=True)
    finder = models.CharField(max_length=NAME_LENGTH, blank=True)
    session = models.PositiveIntegerField(default=0)
    # Whether a Spell's element is rolled on the pack's table, and not chosen (rule G2).
    rolled = models.BooleanField(default=False)

    class Meta(Row.Meta):
        ordering = ["number"]

    @property
    def label(self) -> str:
        return SLOTS[InquiryKind(self.inquiry.kind)][self.number - 1]

    @property
    def element(self) -> str:
        """The field of Elements that a Spell's slot fills. They follow the Crux, in order."""
        return fields(Elements)[self.number - CRUX - 1].name

    def shown_on(self) -> Sequence[Row]:
        return (self.inquiry,)


class SlotSecret(Row):
    """What only the Dean knows of a Slot. A separate row, so that edits to it push nothing."""

    autosaved_fields = ("answer", "false_lead", "notes")

    slot = models.OneToOneField(Slot, models.CASCADE, related_name="sealed")
    answer = models.CharField(max_length=CLUE_LENGTH, blank=True)
    false_lead = models.CharField(max_length=CLUE_LENGTH, blank=True)
    # Whether an unverified answer is true (rule C4).
    truth = models.BooleanField(null=True, blank=True)
    # Notes on the whole inquiry are kept in its Crux slot.
    notes = models.TextField(max_length=20_000, blank=True)


class SearchAttempt(Row):
    """One Scholar's search of one Slot, from its first hint or roll to its guess."""

    slot = models.ForeignKey(Slot, models.CASCADE, related_name="attempts")
    scholar = models.ForeignKey(Scholar, models.CASCADE, related_name="+")
    secret = models.PositiveSmallIntegerField()
    hint = models.PositiveSmallIntegerField(default=0)
    currency = models.CharField(max_length=10, blank=True)
    parts_paid = models.PositiveSmallIntegerField(default=0)
    test = models.ForeignKey(Card, models.CASCADE, null=True, blank=True, related_name="+")
    # These three are set when the guess is locked.
    guess = models.PositiveSmallIntegerField(default=0)
    total = models.IntegerField(default=0)
    day = models.PositiveIntegerField(default=0)
    # After a miss: whether the Dean waived the wait, or the Scholar took an unverified answer.
    waived = models.BooleanField(default=False)
    settled = models.BooleanField(default=False)

    @property
    def parts_owed(self) -> int:
        return HINTS[self.hint].parts(Currency(self.currency)) - self.parts_paid if self.hint else 0

    @property
    def left(self) -> NumberRange:
        """The numbers that a hint has not ruled out."""
        if self.hint and not self.parts_owed:
            return HINTS[self.hint].about(self.secret)
        return NumberRange()

    @property
    def hint_price(self) -> str:
        return HINTS[self.hint].price(Currency(self.currency)) if self.hint else ""

    def shown_on(self) -> Sequence[Row]:
        return (self.slot,)

    def rerolled_secrets(self, undone: list[Change], dice: Dice) -> dict[str, Any]:
        """Undoing a guess or hint rerolls the secret, within any hint that remains."""
        if not any(each.field in ("guess", "parts_paid") for each in undone):
            return {}
        left = self.left
        return {"secret": left.low - 1 + dice.roll(len(left), "The secret")}

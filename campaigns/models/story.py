"""Scenes, their uploaded pictures, and clocks."""

from django.db import models

from rules.models import NAME_LENGTH, UID_LENGTH, Row

WORDS_LENGTH = 5000
SEGMENTS = range(2, 13)


class Scene(Row):
    class Stage(models.TextChoices):
        # It has not begun, and only the Dean knows of it.
        PREPARED = "prepared"
        # At most one scene is on screen. Its title is copied to the Table's `scene_name`.
        ON_SCREEN = "on screen"
        PAUSED = "paused"
        OVER = "over"

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ON_SCREEN)
    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    place = models.CharField(max_length=NAME_LENGTH, blank=True)
    # The key of one of the game's backdrops. If it is blank, the title and the place suggest one.
    backdrop = models.CharField(max_length=20, blank=True)
    # The uid of a ScenePicture, which is shown instead of the backdrop.
    picture = models.CharField(max_length=UID_LENGTH, blank=True)
    # Markdown, to be read aloud.
    words = models.TextField(max_length=WORDS_LENGTH, blank=True)
    # The uids of the People who are present.
    people = models.JSONField(default=list)
    # The uids of the characters who are not in it, so that a new character is in every scene.
    absent = models.JSONField(default=list)
    # The position of its heading in the log, on which changes to it are logged. 0 if it has none.
    announced_at = models.PositiveBigIntegerField(default=0)
    # The revision at which it last came on screen, or its words changed. Later posts replace them.
    shown_at = models.PositiveBigIntegerField(default=0)
    # Its place in the Dean's plan, from 1. 0 if it was not prepared.
    order = models.PositiveBigIntegerField(default=0)

    class Meta(Row.Meta):
        indexes = [models.Index(fields=["table", "stage"])]


class ScenePicture(Row):
    image = models.BinaryField()


class Clock(Row):
    name = models.CharField(max_length=NAME_LENGTH)
    segments = models.PositiveSmallIntegerField()
    filled = models.PositiveSmallIntegerField(default=0)
    sealed = models.BooleanField(default=False)
    # With no scene, it runs across the campaign.
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, blank=True, related_name="+")

"""How far a learner has got in the first lesson."""

from django.db import models

from rules.models import UID_LENGTH, Table


class Lesson(models.Model):
    """It is outside the log, so that no undo can move it."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    # Keys in the script.
    ready_made = models.CharField(max_length=20)
    beat = models.CharField(max_length=40)
    # The Table's revision when this beat began. Only a later roll can be its outcome.
    began_at = models.PositiveBigIntegerField(default=0)
    scholar = models.CharField(max_length=UID_LENGTH)
    # The Scholar's character file from before play, which is what goes to a real table.
    as_new = models.TextField()
    # The uid of the Table whose "Learn to play" was last tapped, if any.
    came_from = models.CharField(max_length=UID_LENGTH, blank=True)

    def __str__(self) -> str:
        return self.beat

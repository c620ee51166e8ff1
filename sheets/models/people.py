"""People and the portraits of characters, which both games and the Chronicle share."""

from django.db import models

from rules.models import NAME_LENGTH, Row


class Person(Row):
    """A named non-player character."""

    name = models.CharField(max_length=NAME_LENGTH)
    former_names = models.JSONField(default=list)
    # A kind of Foe that is not Folk. It is filed apart, and nobody owes it anything.
    is_beast = models.BooleanField(default=False)

    class Meta(Row.Meta):
        verbose_name_plural = "people"


class Portrait(Row):
    image = models.BinaryField()

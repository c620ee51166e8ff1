"""The base model of single-use sign-in links."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any, ClassVar, Self

from django.db import models
from django.utils import timezone

LIFETIME = timedelta(minutes=30)
# For a Seat at which nobody sits yet.
LONG_LIFETIME = timedelta(days=7)


def new_key() -> str:
    return secrets.token_urlsafe(16)


def digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


class SingleUseLink(models.Model):
    """Only a hash of the key is stored, so a copy of the database opens nothing."""

    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    objects: ClassVar[models.Manager[Any]]

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"A link that expires at {self.expires}"

    @classmethod
    def issue(cls, lifetime: timedelta = LIFETIME, **target: models.Model) -> str:
        """Return the key of a new link. Any earlier link to the same place stops working."""
        cls.objects.filter(**target).delete()
        return cls.issue_another(lifetime, **target)

    @classmethod
    def issue_another(cls, lifetime: timedelta, **target: models.Model) -> str:
        key = new_key()
        cls.objects.create(digest=digest(key), expires=timezone.now() + lifetime, **target)
        return key

    @classmethod
    def find(cls, key: str) -> Self | None:
        return cls.objects.filter(digest=digest(key), expires__gt=timezone.now()).first()

    def consume(self) -> bool:
        """Use up the link. False if another request used it first."""
        return bool(type(self).objects.filter(pk=self.pk).delete()[0])

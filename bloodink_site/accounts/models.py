"""The User, and the link that signs them in on another device."""

import base64
from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.crypto import salted_hmac

from campaigns.access.single_use_links import SingleUseLink, digest, new_key
from rules.models import NAME_LENGTH


class User(AbstractBaseUser):
    name = models.CharField(max_length=NAME_LENGTH)
    username = models.CharField(max_length=40, unique=True, null=True, blank=True)
    # Sessions and the recovery code are derived from this, not from the password, so that adding a
    # password signs nobody out.
    salt = models.CharField(max_length=32, default=new_key)
    recovery_digest = models.CharField(max_length=64, blank=True, db_index=True)

    USERNAME_FIELD = "username"

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.recovery_digest = "" if self.username else digest(normalize_code(self.recovery_code))
        super().save(*args, **kwargs)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Ignore case, since phones capitalise the first letter."""
        return super().normalize_username(username).casefold() if username else username

    @classmethod
    def find_by_recovery_code(cls, code: str) -> "User | None":
        return cls.objects.filter(recovery_digest=digest(normalize_code(code))).first()

    @property
    def recovery_code(self) -> str:
        """Derived with the server's key, so it can be shown again without being stored."""
        mac = salted_hmac("recovery code", self.salt, algorithm="sha256").digest()
        letters = base64.b32encode(mac).decode()
        return "-".join(letters[start : start + 4] for start in range(0, 20, 4))

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        return salted_hmac("session", self.salt, secret=secret, algorithm="sha256").hexdigest()


class DeviceLink(SingleUseLink):
    user = models.ForeignKey(User, models.CASCADE, related_name="+")


def normalize_code(code: str) -> str:
    """Ignore case and punctuation. Base 32 has no 0, 1 or 8, so read them as O, I and B."""
    return "".join(filter(str.isalnum, code)).upper().translate(str.maketrans("018", "OIB"))

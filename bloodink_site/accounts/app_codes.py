"""Short codes that sign in a home-screen app, which has no address bar and its own cookies."""

import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from bloodink_site.accounts.models import DeviceLink, User, normalize_code
from campaigns.access.single_use_links import digest
from rules.rate_limits import RateLimit

LIFETIME = timedelta(minutes=10)
LETTERS, LENGTH = "ABCDEFGHJKLMNPQRSTUVWXYZ", 9
# By IP address. There are 2.6 million million codes.
TRY_LIMIT = RateLimit("app code", 30, 600)


def issue_code(user: User) -> str:
    """It is stored as a DeviceLink, and replaces the user's earlier code or link."""
    code = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
    DeviceLink.objects.filter(user=user).delete()
    expires = timezone.now() + LIFETIME
    DeviceLink.objects.create(user=user, digest=digest(_link_key(code)), expires=expires)
    return "-".join(code[start : start + 3] for start in range(0, LENGTH, 3))


def use_code(code: str) -> User | None:
    link = DeviceLink.find(_link_key(code))
    return link.user if link and link.consume() else None


def _link_key(code: str) -> str:
    """Keyed, so that a code can be guessed neither at a link's address nor from the database."""
    return salted_hmac("app code", normalize_code(code), algorithm="sha256").hexdigest()

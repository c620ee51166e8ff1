"""The secret that opens the host's page. It is new on each run."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.crypto import constant_time_compare

from campaigns.access import reach
from campaigns.access.single_use_links import digest


def is_page_allowed(bind: str | None, workers: int) -> bool:
    """Each of these means a server for others, where a proxy may make anyone look local."""
    return not (bind or workers > 1 or settings.HOST_NAMES or settings.HTTPS)


def new_key() -> str:
    return secrets.token_urlsafe(24)


def turn_on(key: str, port: int) -> str:
    """Return the address that opens the page, and keep it for a second start to find."""
    # Browsers share cookies between ports.
    reach.present.host_cookie = reach.HostCookie(f"bloodink_host_{port}", digest(key))
    address = f"http://localhost:{port}/host/?key={key}"
    forget_address()
    # On a full disk, the page still opens from the printed address.
    with suppress(OSError):
        opened = os.open(_address_file(), os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(opened, "w", encoding="ascii") as file:
            file.write(f"{address}\n")
    return address


def is_right(key: str) -> bool:
    cookie = reach.present.host_cookie
    return bool(cookie and constant_time_compare(digest(key), cookie.value))


def stored_address() -> str:
    with suppress(OSError, ValueError):
        text = _address_file().read_text(encoding="ascii")
        if text.startswith("http://localhost:") and text.endswith("\n"):
            return text.strip()
    return ""


def forget_address() -> None:
    with suppress(OSError):
        _address_file().unlink()


def _address_file() -> Path:
    return Path(settings.DATA, "host-page")

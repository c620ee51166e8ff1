"""Signing in as a guest, for which a name is enough."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.contrib.auth import get_user_model, login
from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest

from rules.db.transactions import write_transaction

T = TypeVar("T")


def as_user_or_new_guest(
    request: HttpRequest, name: str, act: Callable[[AbstractBaseUser], T]
) -> T:
    """Call `act` with the signed-in user, or else with a new guest, who is kept only on success."""
    if request.user.is_authenticated:
        return act(request.user)
    with write_transaction():
        guest = get_user_model().objects.create(name=name)
        result = act(guest)
    sign_in(request, guest)
    return result


def sign_in(request: HttpRequest, user: AbstractBaseUser) -> None:
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[-1])  # type: ignore[arg-type]
